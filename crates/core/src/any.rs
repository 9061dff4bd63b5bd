//! Classic grids or boards, for the layers that serve both.

use std::borrow::Cow;
use std::ops::Range;

use crate::{Board, Candidates, Grid, Shape, Solution};

/// Some puzzles: all classic grids, or all boards. It converts from a slice of either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Puzzles<'a> {
    /// 9×9 digits.
    Classic(&'a [Grid]),
    /// Any size, or pencil marks.
    Boards(&'a [Board]),
}

/// A classic grid or a board, borrowed. It displays as a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GridRef<'a> {
    /// 9×9 digits.
    Classic(&'a Grid),
    /// Any size, or pencil marks.
    Board(&'a Board),
}

/// A classic grid or a board. It displays as a line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
// A wide tag puts the cells where a board's words are, so that a move does not stall on its own stores.
#[repr(u64)]
pub enum AnyGrid {
    /// 9×9 digits.
    Classic(Grid),
    /// Any size, or pencil marks.
    Board(Board),
}

impl<'a> Puzzles<'a> {
    /// How many there are.
    #[inline]
    pub const fn len(self) -> usize {
        match self {
            Puzzles::Classic(grids) => grids.len(),
            Puzzles::Boards(boards) => boards.len(),
        }
    }

    /// Whether there are none.
    pub const fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Each puzzle in turn.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = GridRef<'a>> + Clone {
        (0..self.len()).map(move |index| self.at(index))
    }

    /// The puzzle at `index`, which must be in range.
    #[inline]
    pub fn at(self, index: usize) -> GridRef<'a> {
        match self {
            Puzzles::Classic(grids) => GridRef::Classic(&grids[index]),
            Puzzles::Boards(boards) => GridRef::Board(&boards[index]),
        }
    }

    /// The puzzles in `range`, which must be in range.
    #[must_use]
    pub fn slice(self, range: Range<usize>) -> Puzzles<'a> {
        match self {
            Puzzles::Classic(grids) => Puzzles::Classic(&grids[range]),
            Puzzles::Boards(boards) => Puzzles::Boards(&boards[range]),
        }
    }
}

impl<'a> GridRef<'a> {
    /// Its size, and that of its boxes.
    #[inline]
    pub fn shape(self) -> Shape {
        match self {
            GridRef::Classic(_) => Shape::CLASSIC,
            GridRef::Board(board) => board.shape(),
        }
    }

    /// The values in reading order, where 0 is a blank.
    #[inline]
    pub fn values(self) -> &'a [u8] {
        match self {
            GridRef::Classic(grid) => grid.values(),
            GridRef::Board(board) => board.values(),
        }
    }

    /// The pencil marks, if it is a pencil-mark puzzle.
    #[inline]
    pub fn marks(self) -> Option<&'a [Candidates]> {
        match self {
            GridRef::Classic(_) => None,
            GridRef::Board(board) => board.marks(),
        }
    }

    /// How many cells are filled.
    #[inline]
    pub fn clue_count(self) -> usize {
        match self {
            GridRef::Classic(grid) => grid.clue_count(),
            GridRef::Board(board) => board.clue_count(),
        }
    }

    /// The classic grid, if it is 9×9 digits, with no marks and the plain rules.
    #[inline]
    pub fn classic(self) -> Option<Grid> {
        match self {
            GridRef::Classic(grid) => Some(*grid),
            GridRef::Board(board) => {
                board.to_grid().filter(|_| board.marks().is_none() && board.rules().is_classic())
            }
        }
    }

    /// `board`, which came of this one, packed as a classic grid if this one is.
    pub fn like(self, board: Board) -> AnyGrid {
        let grid = board.to_grid().filter(|_| matches!(self, GridRef::Classic(_)));
        grid.map_or(AnyGrid::Board(board), AnyGrid::Classic)
    }

    /// It as a board, which a classic grid can be too.
    pub fn to_board(self) -> Cow<'a, Board> {
        match self {
            GridRef::Classic(grid) => Cow::Owned(grid.into()),
            GridRef::Board(board) => Cow::Borrowed(board),
        }
    }
}

impl AnyGrid {
    /// Borrows it.
    #[inline]
    pub const fn as_ref(&self) -> GridRef<'_> {
        match self {
            AnyGrid::Classic(grid) => GridRef::Classic(grid),
            AnyGrid::Board(board) => GridRef::Board(board),
        }
    }
}

conversions! {
    grids: &'a [Grid] => Puzzles<'a> = Puzzles::Classic(grids);
    grids: &'a Vec<Grid> => Puzzles<'a> = Puzzles::Classic(grids);
    boards: &'a [Board] => Puzzles<'a> = Puzzles::Boards(boards);
    boards: &'a Vec<Board> => Puzzles<'a> = Puzzles::Boards(boards);
    one: GridRef<'a> => Puzzles<'a> = match one {
        GridRef::Classic(grid) => Puzzles::Classic(std::slice::from_ref(grid)),
        GridRef::Board(board) => Puzzles::Boards(std::slice::from_ref(board)),
    };
    grid: &'a Grid => GridRef<'a> = GridRef::Classic(grid);
    solution: &'a Solution => GridRef<'a> = GridRef::Classic(solution.grid());
    board: &'a Board => GridRef<'a> = GridRef::Board(board);
    any: &'a AnyGrid => GridRef<'a> = any.as_ref();
    grid: Grid => AnyGrid = AnyGrid::Classic(grid);
    solution: Solution => Grid = *solution.grid();
    solution: Solution => AnyGrid = AnyGrid::Classic(solution.into());
    board: Board => AnyGrid = AnyGrid::Board(board);
    borrowed: GridRef<'a> => AnyGrid = match borrowed {
        GridRef::Classic(grid) => AnyGrid::Classic(*grid),
        GridRef::Board(board) => AnyGrid::Board(board.clone()),
    };
}

impl_display!(GridRef<'_>, |it, f| match it {
    GridRef::Classic(grid) => grid.fmt(f),
    GridRef::Board(board) => board.fmt(f),
});

impl_display!(AnyGrid, |grid, f| grid.as_ref().fmt(f));
