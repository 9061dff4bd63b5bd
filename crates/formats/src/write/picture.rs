//! The `line` and `grid` formats.

use ninefold_core::Grid;

use super::Row;

const BOLD: &str = "\x1b[1m";
const CYAN: &str = "\x1b[36m";
const PLAIN: &str = "\x1b[0m";

#[derive(Clone, Copy, Debug)]
pub(super) struct Pen {
    pub(super) blank: char,
    pub(super) colored: bool,
}

impl Pen {
    pub(super) fn new() -> Pen {
        Pen { blank: '.', colored: false }
    }

    #[inline]
    pub(super) fn line(self, out: &mut Vec<u8>, row: &Row<'_>) {
        match row.solution.or_else(|| row.givens()) {
            Some(grid) if self.colored => self.draw(out, &grid.line(self.blank).to_string(), row),
            Some(grid) => write_cells(out, grid, self.blank),
            None => out.push(b'-'),
        }
        if !row.note.is_empty() {
            out.push(b' ');
            out.extend_from_slice(row.note.as_bytes());
        }
        out.push(b'\n');
    }

    pub(super) fn grid(self, out: &mut Vec<u8>, row: &Row<'_>) {
        if !row.note.is_empty() {
            out.extend_from_slice(format!("# {}\n", row.note).as_bytes());
        }
        if let Some(grid) = row.solution.or_else(|| row.givens()) {
            self.draw(out, &grid.boxed(self.blank).to_string(), row);
            out.push(b'\n');
        }
    }

    /// Writes `picture`, and colours its digits if they are those of a solution.
    fn draw(self, out: &mut Vec<u8>, picture: &str, row: &Row<'_>) {
        let Some(givens) = row.givens().filter(|_| self.colored && row.solution.is_some()) else {
            return out.extend_from_slice(picture.as_bytes());
        };
        let mut givens = givens.values().iter();
        for byte in picture.bytes() {
            if byte.is_ascii_digit() {
                let style = if givens.next() == Some(&0) { CYAN } else { BOLD };
                out.extend(style.bytes().chain([byte]).chain(PLAIN.bytes()));
            } else {
                out.push(byte);
            }
        }
    }
}

/// Writes 81 characters.
#[inline]
pub(super) fn write_cells(out: &mut Vec<u8>, grid: &Grid, blank: char) {
    if blank.is_ascii() {
        // One select for each byte of an array, which compiles to a few vector instructions.
        let mut symbols = [0; 81];
        for (symbol, &value) in symbols.iter_mut().zip(grid.values()) {
            *symbol = if value == 0 { blank as u8 } else { b'0' + value };
        }
        out.extend_from_slice(&symbols);
    } else {
        out.extend_from_slice(grid.line(blank).to_string().as_bytes());
    }
}
