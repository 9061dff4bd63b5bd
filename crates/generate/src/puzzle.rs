use std::fmt;

use ninefold_core::{Grid, Solution};

/// A grid with its only solution. It displays as the grid's line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(crate) grid: Grid,
    pub(crate) solution: Solution,
}

impl Puzzle {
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
