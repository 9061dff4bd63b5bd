//! What stops a run, since it could not be written as it is.

use crate::{Advice, COLUMNS, COMMENT_BYTES, WRAPPER_BYTES};

/// Something in a row that the output cannot carry exactly.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Loss {
    /// The output has no column of this name.
    #[error(
        "the column {0:.60?} first turns up here, when the output's columns are fixed already; \
         write JSON Lines"
    )]
    Column(String),
    /// The output's column of this name has another type.
    #[error("the value of {0:.60?} does not fit the type of that column")]
    Value(String),
    /// The new grid cannot be put into the column of this name.
    #[error("the grid in {0:.60?} is written in a way that cannot hold the new one")]
    Grid(String),
    /// The column of this name has something that would stay behind when the cells move.
    #[error(
        "{0:.60?} speaks of the old puzzle's cells, in a way that cannot be rewritten for the new one"
    )]
    Stale(String),
    /// Solutions are records of their own, below their puzzles or at the back.
    #[error(
        "each solution is a record of its own, and would not stay true to its puzzle; put the two on \
         one line"
    )]
    Apart,
    /// The text below the first puzzle came after that had been passed on.
    #[error("the text below the first puzzle came too late to go with it; name a file")]
    Late,
    /// Nothing shows whether the puzzles have their text above or below.
    #[error(
        "it is unclear whether the text between the puzzles goes with the one above or the one \
         below; part each puzzle and its text from the next, and from any foot, with a blank line"
    )]
    Unclear,
    /// A row is longer than the reader's limit for its format, which is this many bytes.
    #[error("this row would not read back, as it is over {} MiB; write Parquet", .0 >> 20)]
    TooLong(usize),
    /// A JSON wrapper has this key too far behind its first records.
    #[error(
        "the key {0:.60?} comes more than {limit} MiB into its wrapper, too late to go with the \
         records; put it before them",
        limit = WRAPPER_BYTES >> 20
    )]
    Key(String),
    /// There is too much text between two records.
    #[error("a record has more than the limit of {} MiB of comments", COMMENT_BYTES >> 20)]
    Comments,
    /// The records have too many different keys.
    #[error("the output would have more than {COLUMNS} columns; write JSON Lines, or drop some")]
    TooWide,
    /// Some of its text was not in the input's encoding.
    #[error("some bytes could not be decoded, and would be written wrongly")]
    Undecoded,
    /// Boards come in two sets of symbols.
    #[error(
        "its boards have other symbols than the first input's, and the two would not read back from one file"
    )]
    Symbols,
    /// Anything else, in words.
    #[error("{0}")]
    Other(String),
}

impl Loss {
    /// The option that might prevent it.
    pub fn advice(&self) -> Option<Advice> {
        match self {
            Loss::Undecoded => Some(Advice::Encoding),
            Loss::Column(name) if name == "above" => Some(Advice::NoNotes),
            Loss::Column(name) if name == "note" => Some(Advice::Notes),
            Loss::Stale(name) if name == "note" => Some(Advice::NoNotes),
            Loss::Apart => Some(Advice::Apart),
            Loss::Key(_) | Loss::Comments | Loss::Late | Loss::Unclear => Some(Advice::NoNotes),
            _ => None,
        }
    }
}
