//! What goes wrong with one record, and with a whole source.

use std::io;
use std::ops::Range;

use crate::limits::{COLUMNS, NESTING, RECORD_BYTES};

/// How many characters of a line a fault quotes on either side of its start.
const CONTEXT: usize = 90;

/// Why one record cannot be read, and where. It displays as the cause alone.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    pub(crate) cause: Cause,
    line: u64,
    column: usize,
    excerpt: String,
    span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("a puzzle has 81 cells, but this has {0}")]
    Length(usize),
    #[error("a row has 9 cells, but this has {0}")]
    RowLength(usize),
    #[error("a grid has 9 rows, but this has {0}")]
    Rows(usize),
    #[error("{0:?} is neither a digit nor a blank")]
    Character(char),
    #[error("{0:?} is neither a digit nor a blank; if it stands for a blank, say so with --blank")]
    UnknownBlank(char),
    #[error("{0:?} is neither a digit from 1 to 9 nor a blank")]
    Value(String),
    #[error("these 81 cells are in groups of unequal size, so one may be something else")]
    Grouping,
    #[error("a blank line or a rule divides these 9 rows, so they may be parts of two grids")]
    Divided,
    #[error("it is unclear which empty rows belong to this grid; write 0 in one of their cells")]
    EmptyRows,
    #[error(
        "the rows of this grid have empty fields to spare, so it is unclear which are its blanks"
    )]
    EmptyColumns,
    #[error("this grid has both blanks and cells with several digits")]
    MarksAndBlanks,
    #[error("a deleted candidate is three digits from 1 to 9: the digit, its row and its column")]
    DeletedCandidate,
    #[error("the field is empty")]
    Empty,
    #[error("there is no grid in this field")]
    NoGrid,
    #[error("there is more than one grid in this field; give each a record of its own")]
    SeveralGrids,
    #[error("this line has {0} puzzles; put each on a line, or choose one with --puzzle-column")]
    SeveralPuzzles(usize),
    #[error("the puzzle is missing, and this is its solution")]
    OnlySolution,
    #[error("this record has no {0:?}")]
    MissingKey(String),
    #[error("no key of this record holds a puzzle; name one with --puzzle-column, as in meta.grid")]
    NoPuzzleKey,
    #[error("this is not valid JSON: {0}")]
    Json(String),
    #[error("this quote is never closed; close it, and double any quote inside a field")]
    OpenQuote,
    #[error("this is binary data, not text")]
    Binary,

    #[error("this looks like a {0}×{0} puzzle; only 9×9 is supported")]
    OtherSize(usize),
    #[error("this is a 729-character pencil-mark puzzle, which is not supported")]
    Sukaku,
    #[error(
        "a spreadsheet turned the digits into a number and they are lost; import the column as text"
    )]
    LostDigits,
    #[error(
        "this has {0} digits instead of 81, so leading zeros were probably stripped; \
         import the column as text"
    )]
    StrippedZeros(usize),

    #[error(
        "this record is longer than the limit of {} MiB; put each puzzle on a line of its own, \
         or in its own element of a JSON array",
        RECORD_BYTES >> 20
    )]
    TooLong,
    #[error("this record has more than the limit of {COLUMNS} columns; drop some")]
    TooWide,
    #[error("this record is nested deeper than the limit of {NESTING} levels; flatten it")]
    TooDeep,
}

/// A cause, and the bytes that it is about in some text whose place is not yet known.
#[derive(Clone, Debug)]
pub(crate) struct Flaw {
    pub(crate) cause: Cause,
    pub(crate) span: Range<usize>,
}

impl Cause {
    /// `token` should have been one cell.
    pub(crate) fn value(token: &str) -> Cause {
        Cause::Value(token.chars().take(20).collect())
    }

    pub(crate) fn at(self, span: Range<usize>) -> Flaw {
        Flaw { cause: self, span }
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
    /// The line, counted from 1. It may be later than the line on which the record starts.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The place in that line, in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The line, or the part of it around the fault. It is empty if no one line is to blame.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }

    /// The bytes of [`Fault::excerpt`] that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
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
#[non_exhaustive]
pub enum ReadError {
    /// The system could not read it.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is not text. The message says what to do instead.
    #[error("{0}")]
    #[non_exhaustive]
    NotText(String),
    /// It has content, but no record.
    #[error("no puzzle found; expected 81 cells on a line, nine rows of nine, CSV or JSON")]
    NoPuzzle,
    /// A column that was asked for is missing, or several would do.
    #[error("{0}")]
    #[non_exhaustive]
    Column(String),
    /// The boundaries between records are lost. Those before the fault were read.
    #[error("reading stopped here: {0}")]
    Stopped(Fault),
}
