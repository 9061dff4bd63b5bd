//! What goes wrong with one record, and with a whole source.

use std::io;
use std::ops::Range;

use crate::{Advice, Cause};

/// How many characters of a line a fault quotes on either side of its start.
const CONTEXT: usize = 90;

/// Why one record cannot be read, and where. It displays as the cause alone.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    pub(crate) cause: Cause,
    /// The line, counted from 1. It may be later than the line on which the record starts.
    pub line: u64,
    /// The place in that line, in characters from 1.
    pub column: usize,
    /// The line, or the part of it around the fault. It is empty if no one line is to blame.
    pub excerpt: String,
    /// The bytes of that which are at fault.
    pub span: Range<usize>,
}

/// A cause, and the bytes that it is about in some text whose place is not yet known.
#[derive(Clone, Debug)]
pub(crate) struct Flaw {
    pub(crate) cause: Cause,
    pub(crate) span: Range<usize>,
}

impl Cause {
    pub(crate) fn at(self, span: Range<usize>) -> Flaw {
        Flaw { cause: self, span }
    }

    /// The fault of all of `text`, which is the line with this number.
    pub(crate) fn on_line(self, number: u64, text: &str) -> Fault {
        self.in_part(text, text.trim()).locate(number, text)
    }

    /// A flaw in `part`, which is a slice of `whole`.
    pub(crate) fn in_part(self, whole: &str, part: &str) -> Flaw {
        self.at(0..part.len()).moved(offset(whole, part))
    }
}

/// Where `part`, which is a slice of `whole`, starts in it.
pub(crate) fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// A fault of a text that is read by itself.
impl From<Cause> for Fault {
    fn from(cause: Cause) -> Fault {
        Fault::of_record(cause, 1)
    }
}

impl Flaw {
    pub(crate) fn moved(self, bytes: usize) -> Flaw {
        Flaw { span: self.span.start + bytes..self.span.end + bytes, ..self }
    }

    /// The fault, given that the flaw is in `text`, which starts line `line`.
    pub(crate) fn locate(self, line: u64, text: &str) -> Fault {
        let start = (0..=self.span.start).rfind(|&index| text.is_char_boundary(index)).unwrap_or(0);
        let (before, after) = text.split_at(start);
        let line = line + before.matches('\n').count() as u64;
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.lines().next().unwrap_or_default();
        let column = before.chars().count() + 1;

        let from = before.char_indices().rev().nth(CONTEXT).map_or(0, |(index, _)| index);
        let to = after.char_indices().nth(CONTEXT).map_or(after.len(), |(index, _)| index);
        let (before, after) = (&before[from..], &after[..to]);
        let length = (self.span.len()..to).find(|&index| after.is_char_boundary(index));
        let span = before.len()..before.len() + length.unwrap_or(to);
        Fault { cause: self.cause, line, column, excerpt: [before, after].concat(), span }
    }
}

impl Fault {
    /// The option that might have the record read.
    pub fn advice(&self) -> Option<Advice> {
        self.cause.advice()
    }

    /// A fault of the whole record that starts on `line`.
    pub(crate) fn of_record(cause: Cause, line: u64) -> Fault {
        cause.at(0..0).locate(line, "")
    }

    /// Allows for `indent` characters on line `line` before the text that the fault was found in.
    pub(crate) fn indented(mut self, line: u64, indent: usize) -> Fault {
        self.column += if self.line == line { indent } else { 0 };
        self
    }
}

/// Why a source cannot be read, or not any further.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The system could not read it.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is not text, or the options contradict each other. The message says what to do instead.
    #[error("{0}")]
    Refused(String),
    /// It has content, but no record.
    #[error("no puzzle found; expected 81 cells on a line, nine rows of nine, CSV or JSON")]
    NoPuzzle,
    /// A column that was asked for is missing, or several would do, and the option that would help.
    #[error("{0}")]
    Column(String, Option<Advice>),
    /// The boundaries between records are lost. Those before the fault were read.
    #[error("reading stopped here: {0}")]
    Stopped(Fault),
}

impl ReadError {
    /// The option that might have the source read.
    pub fn advice(&self) -> Option<Advice> {
        match self {
            ReadError::Column(_, advice) => *advice,
            ReadError::Stopped(fault) => fault.advice(),
            _ => None,
        }
    }
}
