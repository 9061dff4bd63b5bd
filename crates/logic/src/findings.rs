//! What finders report, and where they report it.
//!
//! A finder offers every instance that it sees to a [`Findings`], which keeps the first, the best
//! or all of them. That is how rating, explaining and listing share one set of finders.

use std::ops::ControlFlow;

use hashbrown::HashMap;
use ninefold_core::{Candidates, Unit};

use crate::candidate::{CandidateSet, Effect};
use crate::geometry::Geometry;
use crate::rating::{Cost, score};
use crate::state::State;
use crate::{Cells, Pattern, Score, Technique};

/// Whether a finder should go on looking.
pub(crate) type Flow = ControlFlow<()>;

/// The [`Flow`] of a finder that was not told to stop.
pub(crate) const GO_ON: Flow = ControlFlow::Continue(());

/// Offers the instances that it sees in a position, until it is told to stop.
pub(crate) type Finder<G> = fn(&State<G>, &mut Findings<G>) -> Flow;

/// Where a finder has to look. Any instance depends on a mark in these cells and of these digits.
#[derive(Clone, Copy)]
pub(crate) struct Changes<G: Geometry> {
    pub(crate) cells: Cells<G>,
    pub(crate) digits: Candidates,
}

impl<G: Geometry> Changes<G> {
    #[inline]
    pub(crate) fn all(position: &State<G>) -> Changes<G> {
        Changes { cells: position.all_cells(), digits: position.digits() }
    }

    #[inline]
    pub(crate) fn since(before: &CandidateSet<G>, position: &State<G>) -> Changes<G> {
        let (mut cells, mut digits) = (Cells::NONE, 0);
        for digit in position.each_digit() {
            let changed = before[digit].zip(position.places(digit), |a, b| a ^ b);
            cells |= changed;
            digits |= u32::from(!changed.is_empty()) << digit.index();
        }
        Changes { cells, digits: Candidates::from_bits(digits) }
    }

    /// The units with a changed cell: boxes, then columns, then rows.
    #[inline]
    pub(crate) fn units(self, position: &State<G>) -> impl Iterator<Item = Unit> {
        position.scan.as_ref().iter().filter(move |it| self.cells.meets(it.1)).map(|it| it.0)
    }
}

/// An instance of a technique.
pub(crate) struct Finding<G: Geometry> {
    pub(crate) technique: Technique,
    pub(crate) cost: Cost,
    pub(crate) effect: Effect<G>,
    pub(crate) pattern: Pattern,
}

impl<G: Geometry> Finding<G> {
    pub(crate) fn score(&self) -> Score {
        score(self.technique, self.cost)
    }
}

/// Whose definitions the finders follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Definitions {
    /// Sudoku Explainer's, with its extra conditions and its narrower eliminations.
    Scale,
    /// Those that players learn.
    Players,
}

/// Which instances are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keep {
    First,
    Best,
    /// The best instance for each effect.
    All,
}

/// A set of techniques, a bit for each.
type Techniques = u128;

const _: () = assert!(Technique::ALL.len() <= Techniques::BITS as usize);

/// The instances kept so far.
pub(crate) struct Findings<G: Geometry> {
    definitions: Definitions,
    keep: Keep,
    wanted: Techniques,
    /// A finder may skip whatever these leave untouched. Whoever runs it sets them.
    pub(crate) changes: Changes<G>,
    best: Option<Finding<G>>,
    all: Vec<Finding<G>>,
    /// Where in `all` each technique's finding with each effect is.
    places: Option<HashMap<(Technique, Effect<G>), usize>>,
}

impl<G: Geometry> Findings<G> {
    #[inline]
    pub(crate) fn new(definitions: Definitions, keep: Keep) -> Findings<G> {
        Findings {
            definitions,
            keep,
            wanted: Techniques::MAX,
            changes: Changes { cells: Cells::everywhere(), digits: Candidates::NONE },
            best: None,
            all: Vec::new(),
            places: None,
        }
    }

    /// Ignores every other technique that a finder may offer.
    pub(crate) fn want_only(&mut self, techniques: &[Technique]) {
        self.wanted = techniques.iter().fold(0, |bits, &technique| bits | 1 << technique as u32);
    }

    /// Whether nothing has been kept.
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.best.is_none() && self.all.is_empty()
    }

    /// The first or best instance that was offered.
    #[inline]
    pub(crate) fn into_best(self) -> Option<Finding<G>> {
        self.best
    }

    /// All the instances that were offered, in that order.
    pub(crate) fn into_all(self) -> Vec<Finding<G>> {
        self.all
    }

    /// Whether the scale's own conditions apply.
    #[inline]
    pub(crate) fn on_scale(&self) -> bool {
        self.definitions == Definitions::Scale
    }

    /// Whether every instance is kept, and not just one.
    pub(crate) fn keeps_all(&self) -> bool {
        self.keep == Keep::All
    }

    /// Whether an instance of this size could still be kept. Searches are cut short with this.
    #[inline]
    pub(crate) fn wants(&self, technique: Technique, size: usize) -> bool {
        self.wanted & 1 << technique as u32 != 0
            && self.best.as_ref().is_none_or(|best| {
                self.weight(technique, Cost::of_size(size))
                    <= self.weight(best.technique, best.cost)
            })
    }

    /// Offers an instance. Its pattern is built only if it is kept, and one with no effect never is.
    #[inline]
    pub(crate) fn offer(
        &mut self,
        technique: Technique,
        cost: Cost,
        effect: impl Into<Effect<G>>,
        pattern: impl FnOnce() -> Pattern,
    ) -> Flow {
        let effect = effect.into();
        let is_idle = matches!(&effect, Effect::Remove(candidates) if candidates.is_empty());
        if is_idle || self.wanted & 1 << technique as u32 == 0 {
            return GO_ON;
        }
        let finding = || Finding { technique, cost, effect, pattern: pattern() };
        match self.keep {
            Keep::First => {
                self.best = Some(finding());
                return ControlFlow::Break(());
            }
            Keep::Best if self.beats_best(technique, cost, &effect) => self.best = Some(finding()),
            Keep::Best => {}
            Keep::All => {
                let places = self.places.get_or_insert_default();
                let place = *places.entry((technique, effect)).or_insert(self.all.len());
                match self.all.get_mut(place) {
                    None => self.all.push(finding()),
                    Some(kept) if cost.size < kept.cost.size => *kept = finding(),
                    Some(_) => {}
                }
            }
        }
        GO_ON
    }

    fn beats_best(&self, technique: Technique, cost: Cost, effect: &Effect<G>) -> bool {
        let rank = |technique, cost: Cost, effect: &Effect<G>| {
            let tie = if self.on_scale() { cost.tie } else { usize::MAX - effect.gain() };
            (self.weight(technique, cost), tie)
        };
        self.best.as_ref().is_none_or(|best| {
            rank(technique, cost, effect) < rank(best.technique, best.cost, &best.effect)
        })
    }

    #[inline]
    fn weight(&self, technique: Technique, cost: Cost) -> (u8, usize) {
        match self.definitions {
            Definitions::Scale => (score(technique, cost).tenths(), cost.size),
            Definitions::Players => (cost.surcharge, cost.size),
        }
    }
}
