//! A grid as a line of 81 characters, and as the boxed display.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::{Cell, Digit, Grid, GridError};

impl Grid {
    /// Reads 81 characters, where `blank`, `.` and `0` are blanks. A digit is always a digit.
    ///
    /// # Errors
    ///
    /// Another character is among them, or there are more or fewer.
    pub fn parse_with_blank(text: &str, blank: char) -> Result<Grid, GridError> {
        let mut values = [0; 81];
        let mut length = 0;
        for found in text.chars() {
            let value = match found {
                '0'..='9' => found as u8 - b'0',
                _ if found == '.' || found == blank => 0,
                _ => return Err(GridError::Character { found, column: length + 1 }),
            };
            if let Some(slot) = values.get_mut(length) {
                *slot = value;
            }
            length += 1;
        }
        if length != 81 {
            return Err(GridError::Length { found: length });
        }
        Grid::from_values(values)
    }

    /// Displays the grid as 81 characters, with `blank` for each blank.
    pub fn line(&self, blank: char) -> impl fmt::Display + use<> {
        Line { grid: *self, blank }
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
        Boxed { grid: *self, blank }
    }
}

fn symbol(digit: Option<Digit>, blank: char) -> char {
    digit.map_or(blank, |digit| char::from(b'0' + digit.get()))
}

struct Line {
    grid: Grid,
    blank: char,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Cell::ALL.iter().try_for_each(|&cell| f.write_char(symbol(self.grid.get(cell), self.blank)))
    }
}

struct Boxed {
    grid: Grid,
    blank: char,
}

impl fmt::Display for Boxed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in Cell::ALL {
            f.write_str(match (cell.row(), cell.column()) {
                (0, 0) => "",
                (3 | 6, 0) => "\n------+-------+------\n",
                (_, 0) => "\n",
                (_, 3 | 6) => " | ",
                _ => " ",
            })?;
            f.write_char(symbol(self.grid.get(cell), self.blank))?;
        }
        Ok(())
    }
}

impl FromStr for Grid {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Grid, GridError> {
        Grid::parse_with_blank(text, '.')
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line('.').fmt(f)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
