use std::borrow::Borrow;

use crate::{Board, Cell, Digit, Grid};

/// A solver's answer: a classic grid with no blank.
///
/// The type promises only that. [`Grid::is_solved_by`] checks an answer against the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(Grid);

impl Solution {
    /// `grid` as a solution, if it is full.
    #[inline]
    pub fn new(grid: Grid) -> Option<Solution> {
        grid.is_full().then_some(Solution(grid))
    }

    /// The solution that a search of a classic grid found, as a board.
    ///
    /// # Panics
    ///
    /// It is not a full 9×9 board.
    pub fn of_board(board: impl Borrow<Board>) -> Solution {
        board.borrow().to_grid().and_then(Solution::new).expect("it is a full grid")
    }

    /// The solution as a grid.
    pub const fn grid(&self) -> &Grid {
        &self.0
    }

    /// Its digits as a line of text.
    #[inline(always)]
    pub fn to_ascii(&self) -> [u8; 81] {
        let mut symbols = *self.0.values();
        symbols.iter_mut().for_each(|symbol| *symbol += b'0');
        symbols
    }

    /// The digit in `cell`.
    #[inline]
    pub const fn get(&self, cell: Cell) -> Digit {
        self.0.get(cell).expect("a solution has no blank")
    }
}

impl_display!(Solution, |solution, f| solution.0.fmt(f));
