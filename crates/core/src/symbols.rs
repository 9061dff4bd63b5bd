use crate::{Digit, ParseError};

/// The characters that stand for the digits, from the smallest. They are read in either case.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbols {
    characters: [u8; 25],
    count: u8,
}

impl Symbols {
    /// `1` to `9`, then `A` to `P`.
    pub const USUAL: Symbols = Symbols { characters: *b"123456789ABCDEFGHIJKLMNOP", count: 25 };
    /// `0` to `9`, then `A` onwards, as in hexadecimal.
    pub const FROM_ZERO: Symbols = Symbols { characters: *b"0123456789ABCDEFGHIJKLMNO", count: 25 };
    /// `A` onwards.
    pub const LETTERS: Symbols = Symbols { characters: *b"ABCDEFGHIJKLMNOPQRSTUVWXY", count: 25 };

    /// The characters in ASCII: that of digit `d` is at `d - 1`.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.characters[..self.count.into()]
    }

    /// The character for `digit`, if it has one. A blank has none.
    #[inline]
    pub fn symbol(&self, digit: u8) -> Option<char> {
        self.as_bytes().get(usize::from(digit).checked_sub(1)?).copied().map(char::from)
    }

    /// The character for `digit`, or its usual one if there are too few.
    #[inline]
    pub fn of(&self, digit: Digit) -> char {
        self.symbol(digit.get()).unwrap_or(Symbols::USUAL.characters[digit.index()].into())
    }

    /// The digit that `symbol` stands for, if any.
    #[inline]
    pub fn digit(&self, symbol: char) -> Option<u8> {
        let is_it = |&known: &u8| char::from(known).eq_ignore_ascii_case(&symbol);
        self.as_bytes().iter().position(is_it).map(|index| index as u8 + 1)
    }

    /// The same symbols, written in lower case.
    #[must_use]
    pub fn to_lowercase(mut self) -> Symbols {
        self.characters.make_ascii_lowercase();
        self
    }
}

impl_default!(Symbols, Symbols::USUAL);

const NOT_SYMBOLS: ParseError =
    ParseError("symbols are 4 to 25 different letters and digits, such as 0123456789ABCDEF");

impl_from_str!(Symbols, ParseError, |text| {
    if !(4..=25).contains(&text.len()) || !text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Err(NOT_SYMBOLS);
    }
    let mut symbols = Symbols { characters: [0; 25], count: text.len() as u8 };
    symbols.characters[..text.len()].copy_from_slice(text.as_bytes());
    let are_distinct = text.chars().zip(1..).all(|(c, digit)| symbols.digit(c) == Some(digit));
    if are_distinct { Ok(symbols) } else { Err(NOT_SYMBOLS) }
});

impl_debug!(Symbols, |symbols, f| write!(f, "Symbols({})", symbols.as_bytes().escape_ascii()));
