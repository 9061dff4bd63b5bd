//! The fast paths for rows with nothing but white space and bars between their cells.

use ninefold_core::Candidates;

use super::row::Row;
use crate::parse::notation::{Notation, WIDEST};

/// A row of digits and dots, in a grid so small that two digits side by side are no number.
pub(super) fn of_digits(line: &str, notation: &Notation) -> Option<Row> {
    let (values, mut count) = (&mut [0; 9], 0);
    for byte in line.bytes().filter(|byte| !matches!(byte, b' ' | b'|')) {
        let is_plain = byte == b'.' || byte.is_ascii_digit();
        *values.get_mut(count).filter(|_| is_plain)? = notation.value(byte.into())?;
        count += 1;
    }
    (count == notation.size()).then(|| Row::new(values, None))
}

/// The words of a line, if each is short enough to be one cell.
pub(super) struct Words {
    /// A word of one byte has a zero before it.
    words: [[u8; 2]; WIDEST],
    count: usize,
}

impl Words {
    pub(super) fn of(line: &str) -> Option<Words> {
        let (mut words, mut count, mut rest) = ([[0; 2]; WIDEST], 0, line.as_bytes());
        loop {
            let word;
            (word, rest) = match rest {
                [] => return Some(Words { words, count }),
                // Between two tabs there is an empty cell.
                [b'\t', b'\t', ..] | [_, b'\t', b'\t', ..] => return None,
                [b' ' | b'\t' | b'|', after @ ..] => {
                    rest = after;
                    continue;
                }
                [only, b' ' | b'\t' | b'|', after @ ..] => ([0, *only], after),
                [only] => ([0, *only], &[][..]),
                [first @ 1..=127, second] | [first @ 1..=127, second, b' ' | b'\t' | b'|', ..] => {
                    ([*first, *second], &rest[2..])
                }
                _ => return None,
            };
            *words.get_mut(count)? = word;
            count += 1;
        }
    }

    pub(super) fn row(&self, notation: &Notation) -> Option<Row> {
        let words = Some(&self.words[..self.count]).filter(|it| it.len() == notation.size())?;
        let mut row = Row::default();
        for (cell, word) in row.cells.iter_mut().zip(words) {
            let value = match *word {
                [0, symbol] => notation.value(symbol.into()).filter(|_| symbol.is_ascii())?,
                [tens @ b'1'..=b'2', ones @ b'0'..=b'9'] => {
                    notation.whole((tens - b'0') * 10 + (ones - b'0'))?
                }
                [b'-', b'1'] => 0,
                _ => return None,
            };
            *cell = Candidates::of_value(value);
            if value == 0 && word[0] == 0 {
                row.blank.get_or_insert(word[1].into());
            }
        }
        Some(row)
    }

    /// The size of the grid that it is a row of, if that is far too large for `notation`.
    pub(super) fn larger_size(&self, notation: &Notation) -> Option<usize> {
        let is_larger = matches!(self.count, 16 | 25) && (6..=9).contains(&notation.size());
        let words = Some(&self.words[..self.count]).filter(|_| is_larger)?;
        let is_cell =
            |word: &[u8; 2]| matches!(word, [0, b'*'..=b'_'] | [b'1' | b'2' | b'-', b'0'..=b'9']);
        let has_digit = words.iter().any(|word| word[1].is_ascii_digit());
        (has_digit && words.iter().all(is_cell)).then_some(self.count)
    }
}
