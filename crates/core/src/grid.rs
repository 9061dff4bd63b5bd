use crate::{BoardError, Cell, Digit};

/// The classic board, packed into 81 bytes: a puzzle, a game in progress or an answer.
///
/// A grid may break the rules; [`Grid::validate`] says whether it does. Grids are ordered as their
/// lines are, with a blank before every digit.
///
/// It parses from a line of 81 characters and displays as one; see [`Grid::parse_with_blank`],
/// [`Grid::line`] and [`Grid::boxed`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid([u8; 81]);

impl Grid {
    /// The grid with 81 blanks.
    pub const EMPTY: Grid = Grid([0; 81]);

    /// The grid with these values in reading order, where 0 is a blank.
    ///
    /// # Errors
    ///
    /// A value is above 9.
    #[inline]
    pub fn from_values(values: [u8; 81]) -> Result<Grid, BoardError> {
        if holds_for_extreme(&values, u8::max, |value| value <= 9) {
            Ok(Grid(values))
        } else {
            Err(first_bad_value(values))
        }
    }

    /// The grid that a line of digits stands for, in which `0`, `.` and `blank` are blanks.
    #[inline(always)]
    pub fn from_ascii(bytes: &[u8; 81], blank: u8) -> Option<Grid> {
        // With whole blocks and no branch, this compiles to a few vector instructions. Any other
        // byte comes out above 9.
        let value =
            |byte: u8| if (byte == b'.') | (byte == blank) { 0 } else { byte.wrapping_sub(b'0') };
        let mut values = [value(bytes[80]); 81];
        for (values, bytes) in values.as_chunks_mut().0.iter_mut().zip(bytes.as_chunks().0) {
            *values = <[u8; 16]>::map(*bytes, value);
        }
        holds_for_extreme(&values, u8::max, |value| value <= 9).then_some(Grid(values))
    }

    /// The grid with these rows, where 0 is a blank.
    ///
    /// # Errors
    ///
    /// A value is above 9.
    pub fn from_rows(rows: [[u8; 9]; 9]) -> Result<Grid, BoardError> {
        Grid::from_values(Cell::ALL.map(|cell| rows[cell.row()][cell.column()]))
    }

    /// The values in reading order, where 0 is a blank.
    pub const fn values(&self) -> &[u8; 81] {
        &self.0
    }

    /// The rows, where 0 is a blank.
    pub fn to_rows(&self) -> [[u8; 9]; 9] {
        std::array::from_fn(|row| std::array::from_fn(|column| self.0[row * 9 + column]))
    }

    /// The digit in `cell`, unless it is blank.
    #[inline]
    pub const fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.0[cell.index()])
    }

    /// Writes `digit` into `cell`, whether or not the rules allow it.
    ///
    /// # Panics
    ///
    /// The digit is above 9.
    #[inline]
    pub const fn set(&mut self, cell: Cell, digit: Digit) {
        assert!(digit.get() <= 9, "the digit is too large for a classic grid");
        self.0[cell.index()] = digit.get();
    }

    /// Makes `cell` blank.
    #[inline]
    pub const fn clear(&mut self, cell: Cell) {
        self.0[cell.index()] = 0;
    }

    /// The filled cells with their digits, in reading order.
    #[inline]
    pub fn clues(&self) -> impl Iterator<Item = (Cell, Digit)> + '_ {
        Cell::ALL.iter().filter_map(|&cell| Some((cell, self.get(cell)?)))
    }

    /// How many cells are filled.
    #[inline]
    pub fn clue_count(&self) -> usize {
        self.0.iter().map(|&value| value.min(1)).sum::<u8>().into()
    }

    /// Whether no cell is blank.
    #[inline]
    pub fn is_full(&self) -> bool {
        holds_for_extreme(&self.0, u8::min, |value| value != 0)
    }
}

/// Whether `test` holds for the value that `pick` prefers. With sixteen running extremes and no
/// early exit, this compiles to a few vector instructions.
#[inline(always)]
fn holds_for_extreme(
    values: &[u8; 81],
    pick: impl Fn(u8, u8) -> u8,
    test: impl Fn(u8) -> bool,
) -> bool {
    let mut extremes = [values[80]; 16];
    for block in values.as_chunks::<16>().0 {
        for lane in 0..16 {
            extremes[lane] = pick(extremes[lane], block[lane]);
        }
    }
    extremes.iter().fold(true, |holds, &value| holds & test(value))
}

#[cold]
fn first_bad_value(values: [u8; 81]) -> BoardError {
    let index = values.iter().take_while(|&&value| value <= 9).count();
    BoardError::Value { found: values[index], cell: Cell::ALL[index] }
}

impl_default!(Grid, Grid::EMPTY);
