//! The cells of a row or of a grid, and where each is written.

use std::ops::Range;

use ninefold_core::{Candidates, Digit};

use super::notation::{Notation, WIDEST};
use super::position::Position;
use crate::Cause;

/// The blank of a spreadsheet, where a cell is simply empty.
pub(crate) const EMPTY: char = ' ';

#[derive(Clone, Debug, Default)]
pub(crate) struct Cells {
    /// No digit for a blank, one for a clue, and several for pencil marks.
    pub(super) digits: Vec<Candidates>,
    /// The addresses of each cell's text, which need no mending when a line is cut into slices.
    tokens: Vec<Range<usize>>,
    /// How a blank is written, if there is one.
    pub(super) blank: Option<char>,
    /// How many empty fields follow a row, where empty fields are also blanks.
    pub(super) padding: Option<usize>,
    pub(super) label: Label,
    /// The same row, if its first cell is its number and empty fields are blanks.
    pub(super) if_numbered: Option<Box<Cells>>,
}

/// What stands before a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Label {
    #[default]
    None,
    Words,
    /// This is a cell too many, unless the rows count up.
    Number(u8),
}

impl Cells {
    pub(crate) fn len(&self) -> usize {
        self.digits.len()
    }

    #[inline]
    pub(super) fn push(&mut self, digits: Candidates, token: &str) {
        let start = token.as_ptr().addr();
        if self.digits.capacity() == 0 {
            self.digits.reserve(WIDEST);
            self.tokens.reserve(WIDEST);
        }
        self.digits.push(digits);
        self.tokens.push(start..start + token.len());
    }

    /// Adds the cell that `token` is, unless it is none.
    #[inline]
    pub(super) fn read(&mut self, token: &str, notation: &Notation) -> Option<()> {
        let value = notation.token(token)?;
        if value == 0 && self.blank.is_none() && token.chars().nth(1).is_none() {
            self.blank = token.chars().next().or(Some(EMPTY));
        }
        self.push(Candidates::of_value(value), token);
        Some(())
    }

    pub(super) fn of_rows<'a>(rows: impl Iterator<Item = &'a Cells> + Clone) -> Cells {
        let digits = Vec::from_iter(rows.clone().map(|row| &row.digits[..])).concat();
        let tokens = Vec::from_iter(rows.map(|row| &row.tokens[..])).concat();
        Cells { digits, tokens, ..Cells::default() }
    }

    /// The number before a row, or else one that no row has.
    pub(super) fn number(&self) -> u8 {
        if let Label::Number(number) = self.label { number } else { u8::MAX }
    }

    /// The digit of each cell, or 0.
    pub(super) fn values(&self) -> Vec<u8> {
        self.digits.iter().map(|digits| digits.single().map_or(0, Digit::get)).collect()
    }

    /// Where each cell is in `text`. There are fewer if some were read from a copy.
    pub(super) fn places(&self, text: &str) -> Vec<Range<usize>> {
        let (start, end) = (text.as_ptr().addr(), text.as_ptr().addr() + text.len());
        let inside = self.tokens.iter().filter(|token| start <= token.start && token.end <= end);
        inside.map(|token| token.start - start..token.end - start).collect()
    }

    pub(super) fn is_spaced(&self) -> bool {
        self.tokens.windows(2).all(|pair| pair[0].end < pair[1].start)
    }

    /// Whether they are all blanks that could as well be a rule: `---------` or `,,,,,,,,`.
    pub(crate) fn is_hollow(&self, notation: &Notation) -> bool {
        self.blank.is_some_and(|blank| blank == EMPTY || notation.may_rule(blank))
            && self.digits.iter().all(|digits| digits.is_empty())
    }

    pub(crate) fn position(&self, notation: &Notation) -> Result<Position, Cause> {
        let length = Cause::Length(notation.cells(), self.len());
        if self.len() != notation.cells() {
            Err(length)
        } else if self.digits.iter().all(|digits| digits.len() <= 1) {
            Position::of_values(notation.shape, &self.values()).ok_or(length)
        } else if self.digits.contains(&Candidates::NONE) {
            Err(Cause::MarksAndBlanks)
        } else {
            Ok(Position::of_marks(&self.digits, notation))
        }
    }
}

/// Whether `values` count up from 0 or 1, as the numbers of rows and of columns do.
pub(super) fn count_up(values: impl IntoIterator<Item = u8> + Clone) -> bool {
    (0..=1).any(|first| values.clone().into_iter().zip(first..).all(|(a, b)| a == b))
}
