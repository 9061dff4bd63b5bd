use std::sync::Arc;

use crate::{Candidates, Cell, Digit, Grid, Rules, RulesError, Shape};

/// The cells of some [`Rules`], each blank or holding a digit, and perhaps pencil marks.
///
/// Marks are givens: a solution has one of its marks in each cell. A board may break the rules;
/// [`Board::validate`] says whether it does. It parses from a line and displays as one: a symbol
/// for each cell or, if it is a variant or with `{:#}`, the notation of Interactive Sudoku Solver.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    rules: Arc<Rules>,
    values: Box<[u8]>,
    marks: Option<Box<[Candidates]>>,
}

/// Why some text or numbers are not a board, or not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// The number of cells is wrong.
    #[error("{}, but this has {found}", expected(*shape))]
    Length {
        /// The shape that was wanted, if one was.
        shape: Option<Shape>,
        /// How many there are.
        found: usize,
    },
    /// A character is neither a digit nor a blank.
    #[error("{found:?} at column {column} is neither a digit nor a blank")]
    Character {
        /// The character.
        found: char,
        /// Its place in the text, in characters from 1.
        column: usize,
    },
    /// A number is above the size.
    #[error("{found} at {cell} is not from 0 to {}", cell.board_size())]
    Value {
        /// The number.
        found: u8,
        /// Where it is.
        cell: Cell,
    },
    /// The rules of a variant are unknown, or make no sense.
    #[error(transparent)]
    Rules(#[from] RulesError),
}

fn expected(shape: Option<Shape>) -> String {
    match shape {
        Some(shape) => format!("a {shape} board has {} cells", shape.cells()),
        None => "a board has 16, 36, 64, 81, 100, 144, 256 or 625 cells".to_owned(),
    }
}

impl Board {
    /// The board with only blanks, and the plain rules of `shape`.
    pub fn empty(shape: Shape) -> Board {
        Board::under(Rules::of(shape).clone())
    }

    /// The board with only blanks, and these rules.
    pub fn under(rules: Arc<Rules>) -> Board {
        Board { values: vec![0; rules.shape().cells()].into(), rules, marks: None }
    }

    /// The board under `rules` whose cells allow these digits. It has marks only if some cell
    /// allows neither one digit nor all.
    ///
    /// # Panics
    ///
    /// There is not one set for each cell.
    pub fn given(rules: Arc<Rules>, allowed: &[Candidates]) -> Board {
        let has_marks = allowed.iter().any(|&set| set.len() != 1 && set != rules.digits());
        let board = Board::under(rules).with_marks(allowed).expect("there is a set for each cell");
        if has_marks { board } else { Board { marks: None, ..board } }
    }

    /// The same digits and marks, under other rules.
    ///
    /// # Panics
    ///
    /// They are of another size.
    #[must_use]
    pub fn with_rules(self, rules: Arc<Rules>) -> Board {
        assert_eq!(rules.shape().size(), self.shape().size(), "the rules are of another size");
        Board { rules, ..self }
    }

    /// The plain board with these values in reading order, where 0 is a blank.
    ///
    /// # Errors
    ///
    /// There are too many or too few, or one is above the size.
    #[inline]
    pub fn from_values(shape: Shape, values: &[u8]) -> Result<Board, BoardError> {
        Board::checked(Rules::of(shape), values)
    }

    /// The same, under the rules of this board. Its marks are left behind.
    ///
    /// # Errors
    ///
    /// The values do not fit.
    #[inline]
    pub fn with_values(&self, values: &[u8]) -> Result<Board, BoardError> {
        Board::checked(&self.rules, values)
    }

    #[inline]
    fn checked(rules: &Arc<Rules>, values: &[u8]) -> Result<Board, BoardError> {
        let shape = rules.shape();
        if values.len() != shape.cells() {
            return Err(BoardError::Length { shape: Some(shape), found: values.len() });
        }
        match values.iter().position(|&value| usize::from(value) > shape.size()) {
            Some(at) => Err(BoardError::Value { found: values[at], cell: shape.cell(at) }),
            None => Ok(Board { rules: rules.clone(), values: values.into(), marks: None }),
        }
    }

    /// The puzzle under the same rules that has these pencil marks, in reading order. A cell with one
    /// holds it, and the digits of this board are left behind.
    ///
    /// # Errors
    ///
    /// There is not one set for each cell. Digits above the size are ignored.
    pub fn with_marks(&self, marks: &[Candidates]) -> Result<Board, BoardError> {
        let digit = |&set: &Candidates| (set & self.rules.digits()).single().map_or(0, Digit::get);
        Ok(self.with_values(&Vec::from_iter(marks.iter().map(digit)))?.marked(marks))
    }

    /// The same digits, with these pencil marks as givens. There must be a set for each cell.
    #[must_use]
    pub fn marked(self, marks: &[Candidates]) -> Board {
        assert_eq!(marks.len(), self.values.len(), "the marks are of another size");
        Board { marks: Some(marks.iter().map(|&set| set & self.rules.digits()).collect()), ..self }
    }

    /// What makes a solution right.
    pub const fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// Its size, and that of its boxes.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.rules.shape()
    }

    /// The values in reading order, where 0 is a blank.
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The pencil marks in reading order, if it is a pencil-mark puzzle.
    #[inline]
    pub fn marks(&self) -> Option<&[Candidates]> {
        self.marks.as_deref()
    }

    /// The digit in `cell`, unless it is blank.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.values[cell.index()])
    }

    /// Writes `digit` into `cell`, whether or not the rules allow it.
    ///
    /// # Panics
    ///
    /// The digit is above the size.
    #[inline]
    pub fn set(&mut self, cell: Cell, digit: Digit) {
        assert!(digit.index() < self.shape().size(), "the digit is too large for this board");
        self.values[cell.index()] = digit.get();
    }

    /// Makes `cell` blank.
    #[inline]
    pub fn clear(&mut self, cell: Cell) {
        self.values[cell.index()] = 0;
    }

    /// The filled cells with their digits, in reading order.
    pub fn clues(&self) -> impl Iterator<Item = (Cell, Digit)> + '_ {
        self.rules.cells().filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    /// The blank cells, in reading order.
    #[inline]
    pub fn blanks(&self) -> impl DoubleEndedIterator<Item = Cell> + '_ {
        self.rules.cells().filter(|&cell| self.get(cell).is_none())
    }

    /// The digits that `cells` hold.
    #[inline]
    pub fn digits_in(&self, cells: &[Cell]) -> Candidates {
        let values = cells.iter().fold(0, |bits, cell| bits | 1 << self.values[cell.index()]);
        Candidates::from_bits(values >> 1)
    }

    /// How many cells are filled.
    #[inline]
    pub fn clue_count(&self) -> usize {
        self.values.iter().filter(|&&value| value != 0).count()
    }

    /// The digits as a classic grid, if the board is 9×9. Marks and rules are left behind.
    pub fn to_grid(&self) -> Option<Grid> {
        Grid::from_values(self.values().try_into().ok()?).ok()
    }
}

impl From<&Grid> for Board {
    fn from(grid: &Grid) -> Board {
        let rules = Rules::of(Shape::CLASSIC).clone();
        Board { rules, values: grid.values().as_slice().into(), marks: None }
    }
}
