//! Which characters are cells, and runs of 81 of them.

use ninefold_core::Grid;

use super::refusal;
use crate::fault::{Cause, Flaw};

/// The shortest run of characters that is taken for an attempt at a puzzle.
pub(super) const SHORTEST_RUN: usize = 40;

/// The symbols that are cells: digits, the usual blanks, and one more blank.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symbols {
    pub(super) blank: char,
}

impl Default for Symbols {
    fn default() -> Symbols {
        Symbols { blank: '.' }
    }
}

impl Symbols {
    /// The digit that `symbol` stands for, or 0 for a blank.
    #[inline]
    pub(super) fn value(self, symbol: char) -> Option<u8> {
        match symbol {
            '0'..='9' => Some(symbol as u8 - b'0'),
            '.' | '_' | '-' | '*' | 'x' | 'X' | '·' => Some(0),
            _ => (symbol == self.blank).then_some(0),
        }
    }

    pub(super) fn is_cell(self, symbol: char) -> bool {
        self.value(symbol).is_some()
    }

    /// Whether a line of nothing but `symbol` may be a rule, rather than blanks.
    pub(super) fn may_rule(self, symbol: char) -> bool {
        matches!(symbol, '-' | '_' | '*') && symbol != self.blank
    }

    /// The fast path: 81 bytes that are digits, `.` or the chosen blank.
    #[inline]
    pub(super) fn plain(self, bytes: &[u8]) -> Option<Grid> {
        let bytes: &[u8; 81] = bytes.try_into().ok()?;
        let is_usable = self.blank.is_ascii_graphic() && !self.blank.is_ascii_digit();
        let blank = if is_usable { self.blank as u8 } else { b'.' };
        // There is no branch, so this compiles to a few vector instructions. Any other byte
        // comes out above 9.
        let mut values = [0; 81];
        for (value, &byte) in values.iter_mut().zip(bytes) {
            *value = if (byte == b'.') | (byte == blank) { 0 } else { byte.wrapping_sub(b'0') };
        }
        Grid::from_values(values).ok()
    }

    /// Reads a run of 81 cells. A `+` may stand before a digit that a player placed.
    pub(super) fn run(self, text: &str) -> Result<Grid, Flaw> {
        if let Some(grid) = self.plain(text.as_bytes()) {
            return Ok(grid);
        }
        let explained = |flaw| refusal::explain(text).map_or(flaw, |cause| cause.at(0..text.len()));
        let mut cells = Cells::new();
        for (index, symbol) in text.char_indices() {
            let is_placed = || text[index + 1..].starts_with(|next| matches!(next, '1'..='9'));
            match self.value(symbol) {
                Some(value) => cells.push(value),
                None if symbol == '+' && is_placed() => {}
                None => return Err(explained(foreign(text, index, symbol))),
            }
        }
        cells.grid().ok_or_else(|| explained(Cause::Length(cells.count).at(0..text.len())))
    }

    /// Whether `field` is meant as a puzzle, though it may have typos or an unknown blank.
    pub(super) fn resembles_run(self, field: &str) -> bool {
        if field.len() < SHORTEST_RUN {
            return false;
        }
        if field.len() == 81
            && field.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.')
        {
            return true;
        }
        if !field.contains(|symbol: char| symbol.is_ascii_digit()) {
            let is_other = |&symbol: &char| !self.is_cell(symbol) || self.may_rule(symbol);
            return field.chars().filter(is_other).count() * 20 <= field.len();
        }
        let letters =
            || field.chars().filter(|&symbol| symbol.is_alphabetic() && !self.is_cell(symbol));
        let (count, first) = (letters().count(), letters().next());
        count * 10 <= field.len() || letters().all(|letter| Some(letter) == first)
    }
}

/// The flaw of a character at `index` that is no cell.
pub(super) fn foreign(text: &str, index: usize, symbol: char) -> Flaw {
    let is_frequent = symbol.is_ascii_graphic() && text.matches(symbol).nth(8).is_some();
    let cause = if is_frequent { Cause::UnknownBlank(symbol) } else { Cause::Character(symbol) };
    cause.at(index..index + symbol.len_utf8())
}

/// Whether `symbol` can stand between a puzzle and other text on its line.
#[inline]
pub(super) fn is_separator(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | ':' | '|' | '#' | '=' | '<' | '>' | '/' | '&' | '`')
        || is_quote(symbol)
        || is_bracket(symbol)
        || symbol.is_whitespace()
}

/// Whether `symbol` can stand between the cells of a drawn grid.
#[inline]
pub(super) fn is_decoration(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | ':' | '+' | '/' | '\u{2500}'..='\u{257f}')
        || is_bar(symbol)
        || is_quote(symbol)
        || is_bracket(symbol)
        || symbol.is_whitespace()
}

pub(super) fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | '│' | '┃' | '║' | '¦')
}

pub(super) fn is_quote(symbol: char) -> bool {
    matches!(symbol, '"' | '\'' | '“' | '”' | '‘' | '’')
}

pub(super) fn is_bracket(symbol: char) -> bool {
    matches!(symbol, '[' | ']' | '(' | ')' | '{' | '}')
}

/// Counts any number of values, and keeps the first 81.
pub(super) struct Cells {
    values: [u8; 81],
    pub(super) count: usize,
}

impl Cells {
    pub(super) fn new() -> Cells {
        Cells { values: [0; 81], count: 0 }
    }

    #[inline]
    pub(super) fn push(&mut self, value: u8) {
        if let Some(slot) = self.values.get_mut(self.count) {
            *slot = value;
        }
        self.count += 1;
    }

    pub(super) fn grid(&self) -> Option<Grid> {
        Grid::from_values(self.values).ok().filter(|_| self.count == 81)
    }

    pub(super) fn row(&self) -> Option<[u8; 9]> {
        self.values.first_chunk().copied().filter(|_| self.count == 9)
    }
}
