//! What is to be written for one record, in any format.

use ninefold_core::{Board, Grid, GridRef, Shape, Symbols};

use crate::Record;

/// The index by which the comments above a record are one of its fields.
pub(super) const ABOVE: usize = usize::MAX - 1;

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
    /// A grid of any size, as a line.
    Grid(GridRef<'a>),
}

impl<'a> Value<'a> {
    /// The grid, if it is one.
    pub fn grid(self) -> Option<GridRef<'a>> {
        if let Value::Grid(grid) = self { Some(grid) } else { None }
    }
}

ninefold_core::conversions! {
    text: &'a str => Value<'a> = Value::Text(text);
    number: u64 => Value<'a> = Value::Integer(number);
    number: usize => Value<'a> = Value::Integer(number as u64);
    number: f64 => Value<'a> = Value::Number(number);
    truth: bool => Value<'a> = Value::Bool(truth);
    grid: GridRef<'a> => Value<'a> = Value::Grid(grid);
}

impl<'a, T: Into<Value<'a>>> From<Option<T>> for Value<'a> {
    #[inline]
    fn from(value: Option<T>) -> Value<'a> {
        value.map_or(Value::Missing, Into::into)
    }
}

/// One row of output: a record, what has changed in it, and its results.
///
/// Lines and grids have a grid and the note. Tables have the record's fields and the values.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Row<'a> {
    /// The record that it is built on, unless it comes from no input.
    pub record: Option<Record<'a>>,
    /// What takes the place of the record's puzzle.
    pub puzzle: Option<GridRef<'a>>,
    /// The same with the record's [spare marks](Record::with_spare_marks), if they have moved too.
    pub marked: Option<&'a Board>,
    /// The new text of each field that has changed with it, as [`Places`](super::Places) gives them.
    pub edits: &'a [(usize, String)],
    /// What lines and grids show instead of the puzzle.
    pub solution: Option<GridRef<'a>>,
    /// One line of text, after a line or above a grid.
    pub note: &'a str,
    /// The result fields, in the encoder's order. Any that are left over are missing.
    pub values: &'a [Value<'a>],
}

impl<'a> Row<'a> {
    /// The record as it came.
    pub fn of(record: Record<'a>) -> Row<'a> {
        Row { record: Some(record), ..Row::default() }
    }

    #[inline]
    pub(super) fn givens(&self) -> Option<GridRef<'a>> {
        self.puzzle.or_else(|| self.record?.puzzle().ok())
    }

    /// Its puzzle, if that is a classic grid and neither it nor its record has anything else to show.
    #[inline(always)]
    pub(super) fn bare_grid(&self) -> Option<&'a Grid> {
        let record = self.record.filter(|it| it.is_bare() && it.batch.line.names.len() == 1)?;
        let is_bare = self.note.is_empty() && self.solution.is_none() && self.marked.is_none();
        match self.puzzle.or_else(|| record.puzzle().ok()) {
            Some(GridRef::Classic(grid)) if is_bare => Some(grid),
            _ => None,
        }
    }

    /// The text of the record's field `index`, and whether that is new.
    #[inline(always)]
    pub(super) fn field(&self, index: usize) -> Option<(&'a str, bool)> {
        match self.edits.binary_search_by_key(&index, |edit| edit.0) {
            Ok(edit) => Some((&self.edits[edit].1, true)),
            Err(_) if index == ABOVE => Some((self.record?.above()?, false)),
            Err(_) => Some((self.record?.field(index)?, false)),
        }
    }

    pub(super) fn result(&self, index: usize) -> Value<'a> {
        self.values.get(index).copied().unwrap_or(Value::Missing)
    }

    /// Whether the cells of `grid` are all that there is to write of it.
    #[inline]
    pub(super) fn is_plain(&self, grid: GridRef<'_>) -> bool {
        self.marked.is_none() && !is_variant(grid)
    }

    /// Appends those cells. To copy a [`Spelling`] would cost as much as a classic grid does.
    #[inline(always)]
    pub(super) fn write(&self, out: &mut Vec<u8>, grid: GridRef<'_>, blank: char) {
        match grid {
            GridRef::Classic(grid) if blank.is_ascii() => spell(out, grid.values(), blank as u8),
            _ => self.spelling(blank).write(out, grid),
        }
    }

    /// `grid` as a field. The row's own puzzle keeps its marks, and its rules even if it is full.
    pub(super) fn line(&self, grid: GridRef<'_>, blank: char) -> String {
        let is_puzzle = self.givens().is_some_and(|it| std::ptr::eq(it.values(), grid.values()));
        if let Some(marked) = self.marked.filter(|_| is_puzzle) {
            self.spelling(blank).picture(marked.into())
        } else if is_puzzle && is_variant(grid) {
            grid.to_string()
        } else {
            self.spelling(blank).line(grid)
        }
    }

    /// Boards are spelled in the symbols that their record came in.
    #[inline]
    pub(super) fn spelling(&self, blank: char) -> Spelling {
        Spelling { symbols: *self.record.map_or(&Symbols::USUAL, Record::symbols), blank }
    }
}

#[inline]
pub(super) fn is_variant(grid: GridRef<'_>) -> bool {
    matches!(grid, GridRef::Board(board) if !board.rules().is_plain())
}

/// The characters that grids are written in.
#[derive(Clone, Copy, Debug)]
pub struct Spelling {
    /// The digits of a board. Those of a classic grid are always 1 to 9.
    pub symbols: Symbols,
    /// A blank cell, unless that could be taken for one of the symbols.
    pub blank: char,
}

impl Spelling {
    /// The digits `1-9A-P`, and `.` for a blank.
    pub const USUAL: Spelling = Spelling { symbols: Symbols::USUAL, blank: '.' };

    /// Appends `grid` as a line. A variant is in the notation of Interactive Sudoku Solver, unless it
    /// is full, as its solution is.
    pub fn write(self, out: &mut Vec<u8>, grid: GridRef<'_>) {
        let board = match grid {
            GridRef::Classic(grid) if self.blank.is_ascii() => {
                return spell(out, grid.values(), self.blank as u8);
            }
            GridRef::Classic(grid) => return out.extend(grid.line(self.blank).to_string().bytes()),
            GridRef::Board(board) if is_variant(grid) && board.values().contains(&0) => {
                return out.extend(board.to_string().bytes());
            }
            GridRef::Board(board) => board,
        };
        let (symbols, blank) = (self.symbols.as_bytes(), self.free_blank(board));
        if board.marks().is_some() || !blank.is_ascii() {
            return out.extend_from_slice(board.line(&self.symbols, blank).as_bytes());
        }
        let mut table = [blank as u8; 32];
        table[1..=symbols.len()].copy_from_slice(symbols);
        out.extend(board.values().iter().map(|&value| table[usize::from(value) % table.len()]));
    }

    /// `grid` as a line.
    pub fn line(self, grid: GridRef<'_>) -> String {
        let mut line = Vec::with_capacity(grid.values().len());
        self.write(&mut line, grid);
        String::from_utf8(line).expect("cells are characters")
    }

    /// Appends `grid` as a line that says all that it takes to read it: unusual boxes too, and the
    /// rules of a grid that `is_puzzle`, even if it is full.
    #[inline]
    pub fn write_whole(self, out: &mut Vec<u8>, grid: GridRef<'_>, is_puzzle: bool) {
        if is_puzzle && is_variant(grid) {
            return out.extend(grid.to_string().bytes());
        }
        self.write(out, grid);
        unusual_boxes(grid, None).inspect(|boxes| out.extend(format!(" box={boxes}").bytes()));
    }

    /// The same as a string.
    pub fn whole_line(self, grid: GridRef<'_>, is_puzzle: bool) -> String {
        let mut line = Vec::with_capacity(grid.values().len());
        self.write_whole(&mut line, grid, is_puzzle);
        String::from_utf8(line).expect("cells are characters")
    }

    /// `grid` as ruled rows.
    pub(super) fn picture(self, grid: GridRef<'_>) -> String {
        match grid {
            GridRef::Classic(grid) => grid.boxed(self.blank).to_string(),
            GridRef::Board(board) => board.boxed(&self.symbols, self.free_blank(board)),
        }
    }

    fn free_blank(self, board: &Board) -> char {
        let digit = Some(self.blank).filter(|&it| it != '.').and_then(|it| self.symbols.digit(it));
        let is_taken = digit.is_some_and(|digit| usize::from(digit) <= board.shape().size());
        if is_taken { '.' } else { self.blank }
    }
}

/// Appends cells of the digits 1 to 9. Done in place, that is a few vector instructions.
#[inline(always)]
pub(super) fn spell(out: &mut Vec<u8>, values: &[u8], blank: u8) {
    let start = out.len();
    out.extend_from_slice(values);
    for cell in &mut out[start..][..values.len()] {
        *cell = if *cell == 0 { blank } else { b'0' + *cell };
    }
}

/// The boxes of `grid`, such as `3x2`, unless a reader assumes them among lines of this `size`.
#[inline]
pub(super) fn unusual_boxes(grid: GridRef<'_>, size: Option<usize>) -> Option<String> {
    let shape = grid.shape();
    let is_usual = (shape == Shape::CLASSIC || Shape::of_size(shape.size()) == Ok(shape))
        && size.is_none_or(|size| size == shape.size());
    (!is_usual && !is_variant(grid))
        .then(|| format!("{}x{}", shape.box_rows(), shape.box_columns()))
}
