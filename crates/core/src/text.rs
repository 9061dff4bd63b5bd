//! Boards and grids as a line of symbols, and as the boxed display.

use std::fmt;
use std::str::FromStr;

use crate::{Board, BoardError, Candidates, Digit, Grid, Shape, Symbols, iss};

/// Text or a number that is not what it was to be read as. It displays as a sentence on what is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(pub &'static str);

impl Board {
    /// One symbol for each cell. A pencil-mark puzzle has one for each digit of each cell, which is
    /// `blank` where that digit is not allowed. The rules of a variant are left out.
    pub fn line(&self, symbols: &Symbols, blank: char) -> String {
        let symbol = |value| symbols.symbol(value).unwrap_or(blank);
        if self.marks().is_none() {
            return self.values().iter().copied().map(symbol).collect();
        }
        let marks = |cell| {
            let (allowed, digits) = (self.allowed(cell), self.rules().digits().iter());
            digits.map(move |digit| if allowed.contains(digit) { symbols.of(digit) } else { blank })
        };
        self.rules().cells().flat_map(marks).collect()
    }

    /// Rows with rules between the boxes, as in [`Grid::boxed`]. A pencil-mark puzzle shows the
    /// digits that each cell allows.
    pub fn boxed(&self, symbols: &Symbols, blank: char) -> String {
        let shape = self.shape();
        let widest = || shape.all_cells().map(|cell| self.allowed(cell).len()).fold(1, usize::max);
        let width = if self.marks().is_some() { widest() } else { 1 };
        let dashes = "-".repeat(shape.box_columns() * (width + 1) - 1);
        let rule = format!("\n{}\n", vec![dashes; shape.box_rows()].join("-+-"));
        let (size, length) = (shape.size(), shape.box_columns());
        let height = if shape.has_boxes() { shape.box_rows() } else { size };
        let mut text = String::with_capacity(3 * width * shape.cells());
        for row in 0..size {
            for first in (0..size).step_by(length).map(|column| row * size + column) {
                text += match first - row * size {
                    _ if first == 0 => "",
                    0 if row % height == 0 => &rule,
                    0 => "\n",
                    _ => "| ",
                };
                for cell in (first..first + length).map(|index| shape.cell(index)) {
                    let marks = self.marks().map(|_| self.allowed(cell));
                    match marks {
                        None => text.push(self.get(cell).map_or(blank, |digit| symbols.of(digit))),
                        Some(Candidates::NONE) => text.push(blank),
                        Some(marks) => marks.iter().for_each(|digit| text.push(symbols.of(digit))),
                    }
                    (marks.map_or(1, Candidates::len).max(1)..width + 1)
                        .for_each(|_| text.push(' '));
                }
            }
            text.truncate(text.trim_end_matches(' ').len());
        }
        text
    }
}

/// Reads what a board displays as, with `.` or `0` for a blank. The length gives the shape, and
/// 729 characters are the pencil marks of a 9×9 puzzle. A variant is read by [`Board::from_iss`].
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Board, BoardError> {
        if Board::looks_like_iss(text) {
            return Ok(Board::from_iss(text)?);
        }
        let value = |(found, column)| match found {
            '.' | '0' => Ok(0),
            _ => Symbols::USUAL.digit(found).ok_or(BoardError::Character { found, column }),
        };
        let values = text.chars().zip(1..).map(value).collect::<Result<Vec<u8>, _>>()?;
        if values.len() == 729 {
            let set = |nine: &[u8]| nine.iter().copied().filter_map(Digit::new).collect();
            let marks: Vec<Candidates> = values.chunks(9).map(set).collect();
            return Board::empty(Shape::CLASSIC).with_marks(&marks);
        }
        let shape = Shape::of_cells(values.len());
        Board::from_values(shape.ok_or(BoardError::Length { shape, found: values.len() })?, &values)
    }
}

impl_display!(Board, |board, f| match board.rules().is_plain() && !f.alternate() {
    true => f.write_str(&board.line(&Symbols::USUAL, '.')),
    false => iss::write(board, f),
});
impl_debug!(Board, |board, f| write!(f, "Board({board})"));

impl Grid {
    /// Reads 81 characters, where `blank`, `.` and `0` are blanks. A digit is always a digit.
    ///
    /// # Errors
    ///
    /// Another character is among them, or there are more or fewer.
    pub fn parse_with_blank(text: &str, blank: char) -> Result<Grid, BoardError> {
        let mut values = [0; 81];
        let mut length = 0;
        for found in text.chars() {
            let value = match found {
                '0'..='9' => found as u8 - b'0',
                _ if found == '.' || found == blank => 0,
                _ => return Err(BoardError::Character { found, column: length + 1 }),
            };
            if let Some(slot) = values.get_mut(length) {
                *slot = value;
            }
            length += 1;
        }
        if length != 81 {
            return Err(BoardError::Length { shape: Some(Shape::CLASSIC), found: length });
        }
        Grid::from_values(values)
    }

    /// The grid as 81 characters, with `blank` for each blank.
    pub fn line(&self, blank: char) -> String {
        self.values().iter().map(|&value| Symbols::USUAL.symbol(value).unwrap_or(blank)).collect()
    }

    /// Displays the grid as nine rows with rules between the boxes, and no line end after the last.
    ///
    /// ```text
    /// 5 3 . | . 7 . | . . .
    /// 6 . . | 1 9 5 | . . .
    /// . 9 8 | . . . | . 6 .
    /// ------+-------+------
    /// ```
    pub fn boxed(&self, blank: char) -> impl fmt::Display + use<> {
        Board::from(self).boxed(&Symbols::USUAL, blank)
    }
}

impl_from_str!(Grid, BoardError, |text| Grid::parse_with_blank(text, '.'));

impl_display!(Grid, |grid, f| f.write_str(&grid.line('.')));
impl_debug!(Grid, |grid, f| write!(f, "Grid({grid})"));
