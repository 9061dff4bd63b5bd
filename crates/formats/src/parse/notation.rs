//! The size of a source's puzzles, and which characters are their cells.

use ninefold_core::{Grid, Shape, Symbols};

use super::position::Position;
use crate::{Cause, Flaw, Options, Solve};

/// The most cells in a row.
pub(crate) const WIDEST: usize = 25;

/// In [`Notation::values`], a character that is no cell.
const NO_CELL: u8 = u8::MAX;

/// How the puzzles of a source or a column are written.
#[derive(Clone, Copy, Debug)]
pub struct Notation {
    /// That of most puzzles.
    pub shape: Shape,
    /// Those of the digits.
    pub symbols: Symbols,
    /// One more blank, beside the usual ones.
    pub(crate) blank: char,
    pub(crate) marks_are_givens: bool,
    /// The kinds of rule that the options add to every puzzle, as bits.
    pub(crate) rules: u32,
    /// Whether the options fix the shape, and the symbols.
    pub(super) has_shape: bool,
    pub(super) has_symbols: bool,
    /// Whether answers are being marked, and whether they count only in tags.
    pub(super) is_marking: bool,
    pub(crate) needs_tags: bool,
    /// Whether a value in an array that is no cell counts as a blank.
    pub(super) is_lenient: bool,
    /// Whether a record has stated the shape itself.
    pub(crate) is_stated: bool,
    pub(crate) solve: Option<Solve>,
    /// The digit that the number 10 stands for, if numbers above 9 are cells.
    ten: Option<u8>,
    /// Whether it is 9×9, in the digits 1 to 9.
    pub(crate) is_classic: bool,
    /// The value of each ASCII character.
    values: [u8; 128],
}

ninefold_core::impl_default!(
    Notation,
    Notation::of(&Options::default()).expect("there is no option")
);

impl Notation {
    /// The notation that the options ask for. It is classic where they are silent.
    pub(crate) fn of(options: &Options) -> Result<Notation, Cause> {
        let symbols = options.symbols.unwrap_or_default();
        let shape = match (options.shape, symbols.as_bytes().len()) {
            (Some(shape), count) if shape.size() > count => {
                return Err(Cause::FewSymbols(shape.size(), count));
            }
            (None, count @ ..WIDEST) => {
                Some(Shape::of_size(count).or(Err(Cause::OddSymbols(count)))?)
            }
            (shape, _) => shape,
        };
        let asked = Notation {
            shape: Shape::CLASSIC,
            symbols,
            blank: options.blank.filter(|blank| !blank.is_ascii_digit()).unwrap_or('.'),
            marks_are_givens: options.marks_as_givens,
            rules: options.rules.iter().fold(0, |bits, rule| bits | 1 << rule.kind as u32),
            has_shape: shape.is_some(),
            has_symbols: options.symbols.is_some(),
            is_stated: false,
            is_marking: options.is_marking,
            needs_tags: options.needs_tags,
            is_lenient: false,
            solve: options.solve,
            ten: None,
            is_classic: false,
            values: [NO_CELL; 128],
        };
        Ok(asked.with(shape.unwrap_or(Shape::CLASSIC), symbols))
    }

    /// The same, but with this shape and these symbols.
    pub fn with(&self, shape: Shape, symbols: Symbols) -> Notation {
        let mut values = [NO_CELL; 128];
        for symbol in ".0_-*xX".chars().chain([self.blank]).filter(char::is_ascii) {
            values[symbol as usize] = 0;
        }
        for (symbol, digit) in symbols.as_bytes().iter().take(shape.size()).zip(1..) {
            values[usize::from(symbol.to_ascii_lowercase())] = digit;
            values[usize::from(symbol.to_ascii_uppercase())] = digit;
        }
        Notation {
            shape,
            symbols,
            ten: symbols.as_bytes().iter().position(|&it| it == b'9').map(|nine| nine as u8 + 2),
            is_classic: shape == Shape::CLASSIC && symbols.as_bytes().starts_with(b"123456789"),
            values,
            ..*self
        }
    }

    /// That of the answers to a puzzle that has stated its own `shape`.
    pub(crate) fn beside(&self, shape: Shape) -> Notation {
        let are_enough = self.has_symbols && self.symbols.as_bytes().len() >= shape.size();
        let symbols = if are_enough { self.symbols } else { Symbols::USUAL };
        Notation { is_stated: true, ..self.with(shape, symbols) }
    }

    /// The same, but in marking a cell may be `?`, and one that is out of range is only wrong.
    pub(super) fn for_answers(mut self) -> Notation {
        if self.is_marking {
            (self.values[usize::from(b'?')], self.is_lenient) = (0, true);
        }
        self
    }

    /// The same for a grid that is not being marked.
    pub fn unmarked(self) -> Notation {
        Notation { is_marking: false, needs_tags: false, ..self }
    }

    /// The same, but no record may have another size.
    pub(crate) fn fixed(self) -> Notation {
        Notation { has_shape: true, ..self }
    }

    /// The same, but with neither capitals nor numbers for the digits above 9.
    pub(crate) fn in_lowercase_only(mut self) -> Notation {
        for symbol in self.symbols.as_bytes().iter().filter(|symbol| symbol.is_ascii_alphabetic()) {
            self.values[usize::from(symbol.to_ascii_uppercase())] = NO_CELL;
        }
        Notation { ten: None, ..self }
    }

    pub(crate) fn size(&self) -> usize {
        self.shape.size()
    }

    pub(crate) fn cells(&self) -> usize {
        self.shape.cells()
    }

    /// The shortest run of characters that is taken for an attempt at a puzzle.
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

    /// The value of a token that is one cell: a symbol, a number, nothing, or a word for nothing.
    #[inline]
    pub(crate) fn token(&self, token: &str) -> Option<u8> {
        let mut characters = token.chars();
        match (characters.next(), characters.next()) {
            (None | Some(' '), None) => Some(0),
            (Some(symbol), None) => self.value(symbol),
            _ if matches!(token, "null" | "None" | "nil" | "nan" | "NaN" | "NA") => Some(0),
            (Some(tens @ '1'..='2'), Some(ones @ '0'..='9'))
                if token.len() == 2 && self.size() > 9 =>
            {
                self.whole((tens as u8 - b'0') * 10 + (ones as u8 - b'0'))
            }
            _ => self.number(token),
        }
    }

    /// The value of a whole number, however it is written: `12`, or `5.0` and `5.000e+00` as data
    /// frames and `NumPy` write them. `-1` is a blank.
    fn number(&self, token: &str) -> Option<u8> {
        let digits = token.strip_prefix('-').unwrap_or(token);
        digits.starts_with(|first: char| first.is_ascii_digit()).then_some(())?;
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
    fn whole(&self, number: u8) -> Option<u8> {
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
        Grid::from_ascii(bytes, blank)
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
