//! From records and their results to bytes.

mod csv;
mod fields;
mod jsonl;
mod picture;
mod row;

use std::sync::Arc;

use picture::Pen;
pub use row::{Row, Value};

use crate::Record;

/// A layout that is written. All four read back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// 81 characters, then the note.
    Line,
    /// The note as a comment, then nine ruled rows. A blank line separates records.
    Grid,
    /// A header, then the input's columns and the results.
    Csv,
    /// One JSON object a line, with the input's columns and the results.
    Jsonl,
}

/// A record has a column that the CSV's header lacks. The row was written without it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the column {name:?} is not in the CSV's header, so it was left out")]
pub struct NewColumn {
    name: String,
}

/// Appends rows to a buffer.
///
/// To write on several threads, [start](Writer::start) one writer and clone it.
#[derive(Clone, Debug)]
pub struct Writer {
    format: Format,
    results: Arc<[String]>,
    pen: Pen,
    csv: Option<csv::Table>,
    jsonl: jsonl::Keys,
    wants_separator: bool,
}

impl Writer {
    /// A writer whose rows have these result fields.
    pub fn new(format: Format, results: &[&str]) -> Writer {
        let results: Arc<[String]> = results.iter().map(|&name| name.to_owned()).collect();
        let jsonl = jsonl::Keys::new(None, &results);
        Writer { format, results, pen: Pen::new(), csv: None, jsonl, wants_separator: false }
    }

    /// Writes `blank` instead of `.` for a blank cell.
    #[must_use]
    pub fn blank(mut self, blank: char) -> Writer {
        self.pen.blank = blank;
        self
    }

    /// Uses terminal colours in lines and grids, to tell givens from solved digits.
    #[must_use]
    pub fn colored(mut self, colored: bool) -> Writer {
        self.pen.colored = colored;
        self
    }

    /// The format that it writes.
    #[inline]
    pub fn format(&self) -> Format {
        self.format
    }

    /// Fixes a CSV's columns as those of `first`, and writes the header, unless that has been done.
    pub fn start(&mut self, out: &mut Vec<u8>, first: Option<Record<'_>>) {
        if self.format == Format::Csv && self.csv.is_none() {
            self.csv = Some(csv::Table::start(out, first, &self.results));
        }
    }

    /// Says that rows come before this writer's, so that its first grid needs a blank line too.
    #[doc(hidden)]
    pub fn resume(&mut self) {
        self.wants_separator = true;
    }

    /// Appends `row`, and before it the header if this is the first.
    ///
    /// # Errors
    ///
    /// The row was written, but without one of its columns.
    #[inline]
    pub fn write(&mut self, out: &mut Vec<u8>, row: &Row<'_>) -> Result<(), NewColumn> {
        match self.format {
            Format::Line => self.pen.line(out, row),
            Format::Grid => {
                if std::mem::replace(&mut self.wants_separator, true) {
                    out.push(b'\n');
                }
                self.pen.grid(out, row);
            }
            Format::Csv => {
                let start = || csv::Table::start(out, row.record, &self.results);
                return self.csv.get_or_insert_with(start).write(out, row, self.pen.blank);
            }
            Format::Jsonl => self.jsonl.write(out, row, &self.results, self.pen.blank),
        }
        Ok(())
    }
}
