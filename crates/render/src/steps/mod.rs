//! Human steps in words and pictures, as terminal text and as JSON.
//!
//! ```
//! use ninefold_logic::Position;
//! use ninefold_render::steps::{self, Account};
//!
//! let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
//! let step = Position::new(&puzzle.parse()?)?.next_step().unwrap();
//! assert_eq!(steps::notation(&step), "r1c6=8");
//! assert!(Account::new(&step).sentence.ends_with("so r1c6 is 8."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each kind of pattern has one function, which draws it and returns its sentence. The wording may
//! change between versions.

mod chains;
mod eureka;
mod forcing;
mod json;
mod patterns;
mod sets;
mod text;
mod uniqueness;
mod variants;
pub mod words;

use std::collections::BTreeMap;

use ninefold_core::search::Need;
use ninefold_core::{Candidates, Digit};
use ninefold_logic::Technique::{AlsChain, AlsXyWing, RemotePair};
use ninefold_logic::{Candidate, Cells, Pattern, Position, Step};

pub use self::eureka::notation;
pub use self::forcing::Line;
use self::words::and;
use crate::picture::{Picture, Tone};

const EVERY_DIGIT: Candidates = Candidates::up_to(Digit::MOST);

/// All that there is to say and to draw of a step.
#[derive(Clone, Debug)]
pub struct Account<'a> {
    /// The step.
    pub step: &'a Step,
    position: &'a Position,
    /// Why it is right, in terms of its grid's cells. A forcing chain is only summed up.
    pub sentence: String,
    /// For a forcing chain, the lines of each branch. Their numbers run on from branch to branch.
    pub proof: Vec<Vec<Line>>,
    /// For a chain, its notation: `(5=3)r1c1 - (3)r1c7 = (3-5)r4c7 = ... => r4c1<>5`.
    pub eureka: Option<String>,
    /// The cells of the pattern. For a hidden single, these include the filled cells that block it.
    pub cells: Cells,
    /// The pattern, and what it places or removes.
    pub picture: Picture,
    /// What each kind of mark stands for.
    legend: BTreeMap<Tone, &'static str>,
    /// Where to look: some units, or else some cells.
    pub nudge: Picture,
}

impl<'a> Account<'a> {
    /// That of `step`.
    pub fn new(step: &'a Step) -> Account<'a> {
        let (sentence, proof, eureka, cells, picture, legend, nudge) = Default::default();
        let position = step.position();
        let mut it =
            Account { step, position, sentence, proof, eureka, cells, picture, legend, nudge };
        it.sentence = it.tell(step.pattern());
        it.eureka = it.eureka.take().map(|chain| format!("{chain} => {}", notation(step)));
        for gone in step.eliminations() {
            it.picture.marks.insert(gone, Tone::Bad);
            it.legend.insert(Tone::Bad, "removed");
        }
        if let Some(placed) = step.placement() {
            it.show(placed.cell, placed.digit, Tone::Good, "placed");
        }
        if it.nudge.units.is_empty() && it.nudge.cells.is_empty() {
            it.nudge.units.extend(it.picture.units.iter().filter(|unit| unit.1 == Tone::Primary));
            it.look_at(if it.nudge.units.is_empty() { it.cells } else { Cells::NONE });
        }
        it
    }

    /// Where to look, such as `box 4` or `rows 2 and 7`, giving away no digit.
    pub fn whereabouts(&self) -> String {
        match &Vec::from_iter(self.nudge.units.iter().map(|unit| unit.0))[..] {
            [] => and(self.nudge.cells.keys()),
            units => words::units(units),
        }
    }

    fn tell(&mut self, pattern: &Pattern) -> String {
        let technique = self.step.technique();
        let is_of_sets = matches!(technique, AlsXyWing | AlsChain);
        match *pattern {
            Pattern::Single(Need::Cell(_)) => self.naked_single(),
            Pattern::Single(Need::Unit(unit, digit)) => self.hidden_single(unit, digit),
            Pattern::Intersection { .. } | Pattern::NakedSet(_) | Pattern::HiddenSet(_) => {
                format!("{}, so {}.", self.locked(pattern), self.conclusion())
            }
            Pattern::Direct { ref cause, need } => self.direct(cause, need),
            Pattern::Fish { digit, ref base, ref cover, fins } => {
                self.fish(digit, base, cover, fins)
            }
            Pattern::Wing { pivot, wings, digit } => self.wing(pivot, wings, digit),
            Pattern::EmptyRectangle { digit, square, arms, line, link } => {
                self.empty_rectangle(digit, [square, line], arms, link)
            }
            Pattern::Colouring { digit, ref networks, ref clashes } => match networks[..] {
                [a, b] => self.multi_colouring(digit, [a, b], clashes),
                _ => self.colouring(digit, networks[0], clashes.first().copied()),
            },
            Pattern::UniqueLoop { cells, digits, escape } => {
                self.unique_loop(cells, digits, escape)
            }
            Pattern::Bug { ref extras, escape } => self.bug(extras, escape),
            Pattern::AlignedExclusion { base, excluders } => self.aligned(base, excluders),
            Pattern::SueDeCoq { units, core, ref wings } => self.sue_de_coq(units, core, **wings),
            Pattern::AlmostLockedSets { sets, restricted } => self.two_sets(sets, restricted),
            Pattern::Chain { ref nodes, .. } if technique == RemotePair => self.remote_pair(nodes),
            Pattern::Chain { ref nodes, closed } => self.chain(&self.strong_links(nodes), closed),
            Pattern::GroupedChain { ref links, .. } if is_of_sets => self.sets(links),
            Pattern::GroupedChain { ref links, closed } => self.chain(links, closed),
            Pattern::Forcing { cases, ref branches } => self.forcing(cases, branches),
            Pattern::Rule { index, ref ways, needed } => self.rule(index, ways, needed),
            Pattern::Leftover(ref leftover) => self.leftover(leftover),
            Pattern::Contradiction => self.contradiction(),
        }
    }

    /// Marks the candidates for `digits` in `cells`, and returns the cells that have any.
    fn mark(
        &mut self,
        cells: impl Into<Cells>,
        digits: impl Into<Candidates>,
        tone: Tone,
        meaning: &'static str,
    ) -> Cells {
        let (digits, mut marked) = (digits.into(), Cells::NONE);
        for cell in cells.into() {
            for digit in self.position.candidates(cell) & digits {
                self.picture.marks.insert(Candidate::new(cell, digit), tone);
                self.legend.insert(tone, meaning);
                marked |= cell;
            }
        }
        self.cells |= marked;
        marked
    }

    /// The same, and shades those cells.
    fn show(
        &mut self,
        cells: impl Into<Cells>,
        digits: impl Into<Candidates>,
        tone: Tone,
        meaning: &'static str,
    ) {
        let marked = self.mark(cells, digits, tone, meaning);
        self.picture.shade(marked, tone);
    }

    /// Makes `cells` part of the pattern, even if they are filled.
    fn include(&mut self, cells: Cells, tone: Tone) {
        self.cells |= cells;
        self.picture.shade(cells, tone);
    }

    fn look_at(&mut self, cells: impl Into<Cells>) {
        self.nudge.shade(cells.into(), Tone::Primary);
    }
}
