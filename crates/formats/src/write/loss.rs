//! What stops a run, since it could not be written as it is.

use crate::cause::Advice;
use crate::limits::COLUMNS;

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
    /// The candidates that a line lists as deleted would stay behind when its cells move.
    #[error("the list of deleted candidates would not fit the new puzzle; --no-notes drops it")]
    Marks,
    /// The records have too many different keys.
    #[error("the output would have more than {COLUMNS} columns; write JSON Lines")]
    TooWide,
    /// Some of its text was not in the input's encoding.
    #[error("some bytes could not be decoded, and would be written wrongly")]
    Undecoded,
    /// Anything else, in words.
    #[error("{0}")]
    Other(String),
}

impl Loss {
    /// The option that might prevent it.
    pub fn advice(&self) -> Option<Advice> {
        match self {
            Loss::Undecoded => Some(Advice::Encoding),
            Loss::Column(name) if name == "note" => Some(Advice::Notes),
            _ => None,
        }
    }
}
