//! The formats that are written.

use std::sync::Arc;

use crate::Columns;

/// A layout that is written. All of them read back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The cells, then the note.
    #[default]
    Line,
    /// The note as a comment, then ruled rows. A blank line separates records.
    Grid,
    /// A header, then the input's columns and the results.
    Csv,
    /// One JSON object a line, with the input's columns and the results.
    Jsonl,
    /// The columns that a CSV would have, with their types.
    #[cfg(feature = "parquet")]
    Parquet,
}

impl Format {
    /// Each format that this build writes, and its name.
    pub const NAMED: &[(&str, Format)] = &[
        ("line", Format::Line),
        ("grid", Format::Grid),
        ("csv", Format::Csv),
        ("jsonl", Format::Jsonl),
        #[cfg(feature = "parquet")]
        ("parquet", Format::Parquet),
    ];

    /// The format called `name`.
    pub fn named(name: &str) -> Option<Format> {
        Format::NAMED.iter().find(|known| known.0 == name).map(|known| known.1)
    }

    /// Whether it writes a row's fields and values, rather than its grid and note.
    pub fn has_fields(self) -> bool {
        !matches!(self, Format::Line | Format::Grid)
    }

    /// The format in which to pass on records with this `header`, and those that this one suits.
    pub(super) fn widened(self, header: Option<&Arc<Columns>>, is_drawn: bool) -> Format {
        match header.map(|columns| columns.json) {
            Some(true) => Format::Jsonl,
            Some(false) if self != Format::Jsonl => Format::Csv,
            None if is_drawn => Format::Grid,
            _ => self,
        }
    }
}
