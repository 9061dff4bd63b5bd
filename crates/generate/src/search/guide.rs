//! How near a puzzle is to a wish.

use std::cmp::Reverse;

use ninefold_core::{Cell, Grid, GridRef, Limits, Solver, Status};
use ninefold_logic::{Position, Score, Technique};
use ninefold_simd::Simd;

use crate::Generator;

/// What a search has come to so far, in its user's terms. The better of two is the less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Best {
    /// A puzzle rated this or more.
    Rating(Reverse<Score>),
    /// One with so many clues.
    Clues(usize),
    /// One in the pattern with so many solutions.
    Solutions(u64),
}

ninefold_core::conversions! { score: Score => Best = Best::Rating(Reverse(score)); }
ninefold_core::impl_display!(Best, |best, f| match best {
    Best::Rating(Reverse(score)) => write!(f, "rated {score}"),
    Best::Clues(clues) => write!(f, "{clues} clues"),
    Best::Solutions(1) => f.write_str("one solution"),
    Best::Solutions(solutions) => write!(f, "{solutions} solutions"),
});

/// What leads a search towards a difficulty. It only orders puzzles, and never judges one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guide {
    Probing,
    Technique(Technique),
}

impl Guide {
    /// From this distance on, a puzzle shows no sign of what is wanted.
    pub(super) const LOST: u32 = 1000;

    /// That of `generator`, if digging alone may be too slow.
    pub(crate) fn of(generator: &Generator) -> Option<Guide> {
        match generator.difficulty.technique {
            _ if !generator.is_classic() => None,
            Some(it) if it <= Technique::DynamicForcingChain => Some(Guide::Technique(it)),
            it => (it.is_some() || generator.difficulty.is_very_hard()).then_some(Guide::Probing),
        }
    }

    /// Less is nearer.
    pub(super) fn distance(self, puzzle: GridRef<'_>, lanes: &mut Simd) -> u32 {
        match self {
            Guide::Probing => puzzle.classic().map_or(0, |grid| ease(&grid, lanes)),
            Guide::Technique(wanted) => {
                let mut position = Position::assume_unique(puzzle);
                let hardest = position.advance(wanted);
                if position.is_solved() && hardest.is_some() {
                    return if hardest == Some(wanted) { 0 } else { u32::MAX };
                }
                // Puzzles that get as far as the technique before it are the likeliest to use it.
                let short = wanted as u32 - hardest.map_or(0, |it| it as u32);
                let left = || position.marks().iter().map(|marks| marks.len() as u32).sum();
                if short == 0 { left() } else { Guide::LOST + short }
            }
        }
    }
}

/// How many in a thousand of a puzzle's candidates are settled by assuming them and propagating.
///
/// The hardest puzzles leave next to none to such probing, which takes a thousandth of the time
/// that rating them does. The guesses of a solver are a far worse sign.
pub fn ease(puzzle: &Grid, lanes: &mut Simd) -> u32 {
    let mut probes = Vec::new();
    for cell in Cell::ALL.into_iter().filter(|&cell| puzzle.get(cell).is_none()) {
        for digit in puzzle.candidates(cell) {
            probes.push(*puzzle);
            probes.last_mut().expect("it was just pushed").set(cell, digit);
        }
    }
    let mut reports = Vec::new();
    lanes.solve_batch(&probes, Limits::FIRST.with_max_nodes(0), &mut reports);
    let settled = reports.iter().filter(|report| report.status() != Status::GaveUp).count();
    (1000 * (settled + 1) / (probes.len() + 1)) as u32
}
