//! The `line` and `grid` formats.

use ninefold_core::{Board, Grid, GridRef, Report, Symbols};

use super::Row;
use crate::Record;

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
            Some(grid) if self.colored => self.draw(out, &row.line_of(grid, self.blank), row),
            Some(grid) => row.write_cells(out, grid, self.blank),
            None => out.push(b'-'),
        }
        end_line(out, row.note);
    }

    pub(super) fn grid(self, out: &mut Vec<u8>, row: &Row<'_>) {
        if !row.note.is_empty() {
            out.extend_from_slice(format!("# {}\n", row.note).as_bytes());
        }
        if let Some(grid) = row.solution.or_else(|| row.givens()) {
            self.draw(out, &row.picture_of(grid, self.blank), row);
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
            if byte.is_ascii_alphanumeric() {
                let style = if givens.next() == Some(&0) { CYAN } else { BOLD };
                out.extend(style.bytes().chain([byte]).chain(PLAIN.bytes()));
            } else {
                out.push(byte);
            }
        }
    }
}

/// How a row's grids are spelled: boards in the symbols that its record came in.
impl Row<'_> {
    /// Appends `grid` as a line.
    #[doc(hidden)]
    #[inline]
    pub fn write_cells(&self, out: &mut Vec<u8>, grid: GridRef<'_>, blank: char) {
        match grid {
            GridRef::Classic(grid) => write_classic(out, grid, blank),
            GridRef::Board(board) => write_board(out, board, &self.symbols(), blank),
        }
    }

    pub(super) fn line_of(&self, grid: GridRef<'_>, blank: char) -> String {
        let mut line = Vec::new();
        self.write_cells(&mut line, grid, blank);
        String::from_utf8(line).expect("cells are characters")
    }

    fn picture_of(&self, grid: GridRef<'_>, blank: char) -> String {
        match grid {
            GridRef::Classic(grid) => grid.boxed(blank).to_string(),
            GridRef::Board(board) => {
                let symbols = self.symbols();
                board.boxed(&symbols, free_blank(board, &symbols, blank))
            }
        }
    }

    fn symbols(&self) -> Symbols {
        self.record.map_or(Symbols::USUAL, Record::symbols)
    }
}

/// Appends `grid` as a line, in `symbols` if it is a board.
#[inline]
pub fn write_line(out: &mut Vec<u8>, grid: GridRef<'_>, symbols: &Symbols, blank: char) {
    match grid {
        GridRef::Classic(grid) => write_classic(out, grid, blank),
        GridRef::Board(board) => write_board(out, board, symbols, blank),
    }
}

fn write_board(out: &mut Vec<u8>, board: &Board, symbols: &Symbols, blank: char) {
    let blank = free_blank(board, symbols, blank);
    if board.marks().is_some() || !blank.is_ascii() {
        return out.extend_from_slice(board.line(symbols, blank).as_bytes());
    }
    let mut table = [blank as u8; 32];
    table[1..=symbols.as_bytes().len()].copy_from_slice(symbols.as_bytes());
    out.extend(board.values().iter().map(|&value| table[usize::from(value) % table.len()]));
}

/// `blank`, unless it could be taken for one of the symbols.
fn free_blank(board: &Board, symbols: &Symbols, blank: char) -> char {
    let is_taken = blank != '.'
        && symbols.digit(blank).is_some_and(|digit| usize::from(digit) <= board.shape().size());
    if is_taken { '.' } else { blank }
}

/// Writes a line for each of `reports`, which all have a solution.
pub(super) fn write_solutions(out: &mut Vec<u8>, reports: &[Report], note: &str) {
    let solutions = reports.iter().filter_map(Report::solution);
    if !note.is_empty() {
        return solutions.for_each(|solution| {
            out.extend_from_slice(&spell(solution.grid().values()));
            end_line(out, note);
        });
    }
    // Lines that are laid out first need no check of the capacity, and no second copy.
    let start = out.len();
    out.resize(start + 82 * reports.len(), b'\n');
    for ([cells @ .., _], solution) in
        out[start..].as_chunks_mut::<82>().0.iter_mut().zip(solutions)
    {
        *cells = spell(solution.grid().values());
    }
}

#[inline(always)]
fn spell(digits: &[u8; 81]) -> [u8; 81] {
    let mut symbols = *digits;
    symbols.iter_mut().for_each(|symbol| *symbol += b'0');
    symbols
}

#[inline]
fn end_line(out: &mut Vec<u8>, note: &str) {
    if !note.is_empty() {
        out.push(b' ');
        out.extend_from_slice(note.as_bytes());
    }
    out.push(b'\n');
}

/// Writes 81 characters.
#[inline]
fn write_classic(out: &mut Vec<u8>, grid: &Grid, blank: char) {
    if !blank.is_ascii() {
        return write_with_wide_blank(out, grid, blank);
    }
    // One select for each byte of an array, which compiles to a few vector instructions.
    let mut symbols = [0; 81];
    for (symbol, &value) in symbols.iter_mut().zip(grid.values()) {
        *symbol = if value == 0 { blank as u8 } else { b'0' + value };
    }
    out.extend_from_slice(&symbols);
}

#[cold]
fn write_with_wide_blank(out: &mut Vec<u8>, grid: &Grid, blank: char) {
    out.extend_from_slice(grid.line(blank).to_string().as_bytes());
}
