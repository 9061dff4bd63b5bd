use ninefold_core::{AnyGrid, Grid, GridRef};

/// Some givens of any size, with their only solution. It displays as their line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(crate) givens: AnyGrid,
    pub(crate) solution: AnyGrid,
    /// Whether a given was kept because it was too dear to tell if it is needed, so that the puzzle
    /// may not be minimal. That never happens to a classic grid.
    pub has_unproven_clues: bool,
}

impl Puzzle {
    pub(crate) const fn new(givens: AnyGrid, solution: AnyGrid) -> Puzzle {
        Puzzle { givens, solution, has_unproven_clues: false }
    }

    /// The clues, and any pencil marks.
    pub const fn givens(&self) -> GridRef<'_> {
        self.givens.as_ref()
    }

    /// The clues of a classic puzzle.
    ///
    /// # Panics
    ///
    /// It is a board, for which there is [`Puzzle::givens`].
    pub const fn grid(&self) -> &Grid {
        match &self.givens {
            AnyGrid::Classic(grid) => grid,
            AnyGrid::Board(_) => panic!("the puzzle is not a classic grid"),
        }
    }

    /// The only way to complete it.
    pub const fn solution(&self) -> GridRef<'_> {
        self.solution.as_ref()
    }
}

ninefold_core::impl_display!(Puzzle, |puzzle, f| puzzle.givens.fmt(f));
