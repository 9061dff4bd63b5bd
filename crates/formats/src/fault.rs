//! What goes wrong with one record, and with a whole source.

use std::io;
use std::ops::Range;

/// How many characters of a line a fault quotes on either side of its start.
const CONTEXT: usize = 90;

/// Why one record cannot be read, and where. It displays as the cause alone.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    pub(crate) cause: Cause,
    pub(crate) line: u64,
    column: usize,
    excerpt: String,
    span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("a puzzle has 81 cells, but this has {0}")]
    Length(usize),
    #[error("{0:?} is neither a digit nor a blank")]
    Character(char),
    #[error("a grid has 9 rows, but this has {0}")]
    Rows(usize),
}

impl Fault {
    /// A fault in the bytes `span` of `text`, which starts on line `line`.
    pub(crate) fn new(cause: Cause, line: u64, text: &str, span: Range<usize>) -> Fault {
        let (before, after) = text.split_at(span.start);
        let line = line + before.matches('\n').count() as u64;
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.lines().next().unwrap_or_default();
        let column = before.chars().count() + 1;

        let from = before.char_indices().rev().nth(CONTEXT).map_or(0, |(index, _)| index);
        let to = after.char_indices().nth(CONTEXT).map_or(after.len(), |(index, _)| index);
        let start = before.len() - from;
        let excerpt = [&before[from..], &after[..to]].concat();
        Fault { cause, line, column, excerpt, span: start..start + span.len().min(to) }
    }

    /// The line, counted from 1. In a grid it may be later than the line that starts the record.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The place in that line, in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The line, or the part of it around the fault.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }

    /// The bytes of [`Fault::excerpt`] that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

/// Why a source cannot be read, or not any further.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The system could not read it.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It has content, but no record.
    #[error("no puzzle found; expected 81 cells on a line, nine rows of nine, CSV or JSON")]
    NoPuzzle,
}
