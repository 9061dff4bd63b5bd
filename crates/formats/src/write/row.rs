//! What is to be written for one record, in any format.

use ninefold_core::{Board, Grid, GridRef, Solution};

use crate::Record;

/// The value of one result field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// Nothing: an empty field, or `null`.
    Missing,
    /// Text.
    Text(&'a str),
    /// A whole number.
    Integer(u64),
    /// A number with a decimal point. One that is not finite is written as missing.
    Number(f64),
    /// `true` or `false`.
    Bool(bool),
    /// A grid, as 81 characters.
    Grid(&'a Grid),
    /// A board of any size, as a line.
    Board(&'a Board),
}

impl<'a> Value<'a> {
    /// The grid or the board, if it is one.
    #[inline]
    pub fn grid(self) -> Option<GridRef<'a>> {
        match self {
            Value::Grid(grid) => Some(grid.into()),
            Value::Board(board) => Some(board.into()),
            _ => None,
        }
    }
}

macro_rules! value_from {
    ($($name:ident: $type:ty => $value:expr,)*) => {$(
        impl<'a> From<$type> for Value<'a> {
            #[inline]
            fn from($name: $type) -> Value<'a> {
                $value
            }
        }
    )*};
}

value_from! {
    text: &'a str => Value::Text(text),
    number: u64 => Value::Integer(number),
    number: usize => Value::Integer(number as u64),
    number: f64 => Value::Number(number),
    truth: bool => Value::Bool(truth),
    grid: &'a Grid => Value::Grid(grid),
    solution: &'a Solution => Value::Grid(solution.grid()),
    grid: GridRef<'a> => match grid {
        GridRef::Classic(grid) => Value::Grid(grid),
        GridRef::Board(board) => Value::Board(board),
    },
}

impl<'a, T: Into<Value<'a>>> From<Option<T>> for Value<'a> {
    #[inline]
    fn from(value: Option<T>) -> Value<'a> {
        value.map_or(Value::Missing, Into::into)
    }
}

/// One row of output.
///
/// Lines and grids have the grid that is shown and a note. CSV and JSON Lines have the record's
/// columns and the values.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Row<'a> {
    pub(super) record: Option<Record<'a>>,
    pub(super) new_puzzle: Option<GridRef<'a>>,
    pub(super) new_answer: Option<GridRef<'a>>,
    pub(super) solution: Option<GridRef<'a>>,
    pub(crate) note: &'a str,
    pub(super) values: &'a [Value<'a>],
}

impl<'a> Row<'a> {
    /// A row for a puzzle that comes from no input.
    #[inline]
    pub fn new(puzzle: &'a Grid) -> Row<'a> {
        Row::default().puzzle(puzzle)
    }

    /// A row that keeps the record's columns, and shows its puzzle.
    #[inline]
    pub fn of(record: Record<'a>) -> Row<'a> {
        Row { record: Some(record), ..Row::default() }
    }

    /// Puts `puzzle` in the place of the record's own.
    #[inline]
    pub fn puzzle(self, puzzle: &'a Grid) -> Row<'a> {
        self.any_puzzle(puzzle.into())
    }

    /// The same, at any size.
    #[inline]
    pub fn any_puzzle(self, puzzle: GridRef<'a>) -> Row<'a> {
        Row { new_puzzle: Some(puzzle), ..self }
    }

    /// Puts `answer`, if any, in the place of the record's stored answer.
    #[inline]
    pub fn answer(self, answer: Option<&'a Grid>) -> Row<'a> {
        self.any_answer(answer.map(Into::into))
    }

    /// The same, at any size.
    #[inline]
    pub fn any_answer(self, answer: Option<GridRef<'a>>) -> Row<'a> {
        Row { new_answer: answer, ..self }
    }

    /// Shows `solution`, if any, instead of the puzzle in lines and grids.
    #[inline]
    pub fn showing(self, solution: Option<&'a Solution>) -> Row<'a> {
        self.showing_any(solution.map(Into::into))
    }

    /// The same, at any size.
    #[inline]
    pub fn showing_any(self, solution: Option<GridRef<'a>>) -> Row<'a> {
        Row { solution, ..self }
    }

    /// Adds one line of text, after a line or above a grid.
    #[inline]
    pub fn note(self, note: &'a str) -> Row<'a> {
        Row { note, ..self }
    }

    /// Sets the result fields, in the writer's order. Any that are left over are missing.
    #[inline]
    pub fn values(self, values: &'a [Value<'a>]) -> Row<'a> {
        Row { values, ..self }
    }

    #[inline]
    pub(super) fn givens(&self) -> Option<GridRef<'a>> {
        self.new_puzzle.or_else(|| self.record?.any_puzzle().ok())
    }

    /// The record that it is built on.
    #[doc(hidden)]
    #[inline]
    pub fn record(&self) -> Option<Record<'a>> {
        self.record
    }

    /// The value of the result field at `index`.
    #[doc(hidden)]
    #[inline]
    pub fn result(&self, index: usize) -> Value<'a> {
        self.values.get(index).copied().unwrap_or(Value::Missing)
    }
}
