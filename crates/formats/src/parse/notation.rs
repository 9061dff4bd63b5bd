//! The size of a source's puzzles, and which characters are their cells.

use ninefold_core::{Grid, Shape, Symbols};

use super::position::Position;
use crate::cause::Cause;
use crate::fault::Flaw;
use crate::options::Options;

/// The most cells in a row.
pub(crate) const WIDEST: usize = 25;

/// In [`Notation::values`], a character that is no cell.
const NO_CELL: u8 = u8::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Notation {
    pub(crate) shape: Shape,
    pub(crate) symbols: Symbols,
    /// One more blank, beside the usual ones.
    pub(crate) blank: char,
    pub(crate) marks_are_givens: bool,
    /// Whether the source's puzzles are kept as boards rather than as classic grids.
    pub(crate) has_boards: bool,
    /// The digit that the number 10 stands for, if numbers above 9 are cells.
    ten: Option<u8>,
    /// Whether it is 9×9, in the digits 1 to 9.
    is_classic: bool,
    /// The value of each ASCII character.
    values: [u8; 128],
}

impl Default for Notation {
    fn default() -> Notation {
        Notation::classic(&Options::new())
    }
}

impl Notation {
    pub(crate) fn classic(options: &Options) -> Notation {
        Notation::new(Shape::CLASSIC, Symbols::USUAL, options)
    }

    pub(crate) fn new(shape: Shape, symbols: Symbols, options: &Options) -> Notation {
        let blank = options.blank.filter(|blank| !blank.is_ascii_digit()).unwrap_or('.');
        let mut values = [NO_CELL; 128];
        for symbol in ".0_-*xX".chars().chain([blank]).filter(char::is_ascii) {
            values[symbol as usize] = 0;
        }
        for (symbol, digit) in symbols.as_bytes().iter().take(shape.size()).zip(1..) {
            values[usize::from(symbol.to_ascii_lowercase())] = digit;
            values[usize::from(symbol.to_ascii_uppercase())] = digit;
        }
        Notation {
            shape,
            symbols,
            blank,
            marks_are_givens: options.marks_as_givens,
            has_boards: options.marks_as_givens || shape != Shape::CLASSIC,
            ten: symbols.digit('9').map(|nine| nine + 1),
            is_classic: shape == Shape::CLASSIC && symbols.as_bytes().starts_with(b"123456789"),
            values,
        }
    }

    /// The same, but with boards if they are `needed`.
    pub(crate) fn with_boards(self, needed: bool) -> Notation {
        Notation { has_boards: self.has_boards || needed, ..self }
    }

    /// The same, but with neither capitals nor numbers for the digits above 9.
    pub(crate) fn in_lowercase_only(mut self) -> Notation {
        for symbol in self.symbols.as_bytes().iter().filter(|symbol| symbol.is_ascii_alphabetic()) {
            self.values[usize::from(symbol.to_ascii_uppercase())] = NO_CELL;
        }
        Notation { ten: None, ..self }
    }

    #[inline]
    pub(crate) fn size(&self) -> usize {
        self.shape.size()
    }

    #[inline]
    pub(crate) fn cells(&self) -> usize {
        self.shape.cells()
    }

    #[inline]
    pub(crate) fn is_classic(&self) -> bool {
        self.is_classic
    }

    /// The shortest run of characters that is taken for an attempt at a puzzle.
    #[inline]
    pub(crate) fn shortest_run(&self) -> usize {
        (self.cells() / 2).max(12)
    }

    /// The digit that `symbol` stands for, or 0 for a blank.
    #[inline]
    pub(crate) fn value(&self, symbol: char) -> Option<u8> {
        match self.values.get(symbol as usize) {
            Some(&value) => Some(value).filter(|&value| value != NO_CELL),
            None => (symbol == '·' || symbol == self.blank).then_some(0),
        }
    }

    /// The value of a whole number, however it is written: `12`, or `5.0` and `5.000e+00` as data
    /// frames and `NumPy` write them. `-1` is a blank.
    pub(crate) fn number(&self, token: &str) -> Option<u8> {
        let digits = token.strip_prefix('-').unwrap_or(token);
        // Other things would parse too: `.5` and `1E1` are cells side by side.
        let (whole, rest) = digits.split_once(['.', 'e', 'E']).unwrap_or((digits, ""));
        if !(1..=2).contains(&whole.len()) || !whole.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let is_padded = self.size() <= 9 && whole.len() > 1;
        let is_number = rest.contains('+')
            || (rest.bytes().all(|byte| byte == b'0') && !digits.contains(['e', 'E']));
        let number = token.parse::<f32>().ok().filter(|number| number.fract() == 0.0)?;
        match number as i32 {
            _ if is_padded || !is_number => None,
            -1 => Some(0),
            whole @ 0..=25 if number.is_sign_positive() => self.whole(whole as u8),
            _ => None,
        }
    }

    /// The value of the cell that is written as `number`.
    #[inline]
    pub(crate) fn whole(&self, number: u8) -> Option<u8> {
        match number.checked_sub(10) {
            None => self.value((b'0' + number).into()),
            Some(more) => Some(self.ten? + more).filter(|&it| usize::from(it) <= self.size()),
        }
    }

    pub(crate) fn is_cell(&self, symbol: char) -> bool {
        self.value(symbol).is_some()
    }

    pub(crate) fn is_clue(&self, symbol: char) -> bool {
        self.value(symbol).is_some_and(|value| value > 0)
    }

    /// Whether a line of nothing but `symbol` may be a rule, rather than blanks.
    pub(crate) fn may_rule(&self, symbol: char) -> bool {
        matches!(symbol, '-' | '_' | '*') && symbol != self.blank
    }

    /// The fast path for a classic grid: 81 bytes that are digits, `.` or the chosen blank.
    #[inline(always)]
    pub(crate) fn plain_grid(&self, bytes: &[u8]) -> Option<Grid> {
        let bytes: &[u8; 81] = bytes.try_into().ok().filter(|_| self.is_classic)?;
        let blank = if matches!(self.blank, ' '..='~') { self.blank as u8 } else { b'.' };
        // With whole blocks and no branch, this compiles to a few vector instructions. Any other
        // byte comes out above 9.
        let value =
            |byte: u8| if (byte == b'.') | (byte == blank) { 0 } else { byte.wrapping_sub(b'0') };
        let mut values = [value(bytes[80]); 81];
        for (values, bytes) in values.as_chunks_mut().0.iter_mut().zip(bytes.as_chunks().0) {
            *values = <[u8; 16]>::map(*bytes, value);
        }
        Grid::from_values(values).ok()
    }

    /// The fast path for any size: a byte for each cell.
    #[inline]
    pub(crate) fn plain(&self, bytes: &[u8]) -> Option<Position> {
        if self.is_classic {
            self.plain_grid(bytes).map(Position::from)
        } else {
            self.plain_board(bytes)
        }
    }

    fn plain_board(&self, bytes: &[u8]) -> Option<Position> {
        if bytes.len() != self.cells() || !bytes.is_ascii() {
            return None;
        }
        let values = &mut [0; WIDEST * WIDEST][..bytes.len()];
        for (value, &byte) in values.iter_mut().zip(bytes) {
            *value = self.values[usize::from(byte & 0x7f)];
        }
        // With no clue it may be a rule.
        values.iter().any(|&value| value > 0).then(|| Position::of_values(self.shape, values))?
    }

    /// The flaw of a character at `index` that is no cell.
    pub(crate) fn foreign(&self, text: &str, index: usize, symbol: char) -> Flaw {
        let cause = if symbol.is_ascii_digit() && self.symbols == Symbols::USUAL {
            Cause::value(self.size(), &text[index..=index])
        } else if matches!(symbol, ' '..='~') && text.matches(symbol).count() >= self.size() {
            Cause::UnknownBlank(symbol)
        } else {
            Cause::Character(symbol)
        };
        cause.at(index..index + symbol.len_utf8())
    }
}

/// Counts any number of values, and keeps as many as the largest grid has.
pub(crate) struct Cells {
    values: [u8; WIDEST * WIDEST],
    pub(crate) count: usize,
}

impl Cells {
    pub(crate) fn new() -> Cells {
        Cells { values: [0; WIDEST * WIDEST], count: 0 }
    }

    #[inline]
    pub(crate) fn push(&mut self, value: u8) {
        if let Some(slot) = self.values.get_mut(self.count) {
            *slot = value;
        }
        self.count += 1;
    }

    /// The values, if there are just `count`.
    pub(crate) fn exactly(&self, count: usize) -> Option<&[u8]> {
        self.values.get(..count).filter(|_| self.count == count)
    }

    pub(crate) fn position(&self, notation: &Notation) -> Result<Position, Cause> {
        let values = self.exactly(notation.cells());
        let position = values.and_then(|values| Position::of_values(notation.shape, values));
        position.ok_or(Cause::Length(notation.cells(), self.count))
    }
}
