use std::fmt;

use ninefold_core::{Clash, Defect, End, Grid, Limits, Solution, Solver};
use ninefold_simd::Simd;

/// A grid with its only solution. It displays as the grid's line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(crate) grid: Grid,
    pub(crate) solution: Solution,
}

/// Why a grid is not a [`Puzzle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotUnique {
    /// Two clues clash.
    #[error(transparent)]
    Invalid(Clash),
    /// The clues do not clash, but nothing completes them.
    #[error("{}", Defect::Unsolvable)]
    Unsolvable,
    /// There are at least two solutions.
    #[error("{}", Defect::Multiple(None))]
    Multiple,
}

impl From<NotUnique> for Defect {
    fn from(reason: NotUnique) -> Defect {
        match reason {
            NotUnique::Invalid(clash) => Defect::Invalid(clash.into()),
            NotUnique::Unsolvable => Defect::Unsolvable,
            NotUnique::Multiple => Defect::Multiple(None),
        }
    }
}

impl Puzzle {
    /// Each grid with its only solution, or the reason why it has no such thing.
    pub fn from_grids(grids: &[Grid]) -> Vec<Result<Puzzle, NotUnique>> {
        let mut reports = Vec::new();
        Simd::new().solve_batch(grids, Limits::UNIQUE, &mut reports);
        let results = grids.iter().zip(reports).map(|(&grid, report)| {
            match (report.end(), report.solution()) {
                (End::Invalid(clash), _) => Err(NotUnique::Invalid(clash)),
                (_, None) => Err(NotUnique::Unsolvable),
                (_, Some(&solution)) if report.count() == 1 => Ok(Puzzle { grid, solution }),
                _ => Err(NotUnique::Multiple),
            }
        });
        results.collect()
    }

    /// The clues.
    pub const fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The only way to complete them.
    pub const fn solution(&self) -> &Solution {
        &self.solution
    }
}

impl From<Puzzle> for Grid {
    fn from(puzzle: Puzzle) -> Grid {
        puzzle.grid
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.grid.fmt(f)
    }
}
