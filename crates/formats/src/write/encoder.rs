//! Turns rows into bytes, on any thread.

use ninefold_core::Report;

use super::cell::Cell;
use super::heading::Heading;
use super::jsonl::Key;
use super::row::{Row, Value};
use super::{csv, jsonl, picture};
use crate::batch::Record;
use crate::field::Field;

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
    #[inline]
    pub fn has_fields(self) -> bool {
        !matches!(self, Format::Line | Format::Grid)
    }
}

/// Something in a row that the output cannot carry.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Loss {
    /// The output has no column of this name.
    #[error("the column {0:?} is not in the output's header, so it was left out")]
    Column(String),
    /// The output's column of this name has another type.
    #[error("the value of {0:?} does not fit the type of that column")]
    Value(String),
    /// Anything else, in words.
    #[error("{0}")]
    Other(String),
}

/// Appends rows to a buffer, for a [`Writer`](super::Writer) to pass on.
#[derive(Clone, Debug, Default)]
pub struct Encoder {
    format: Format,
    results: Vec<Field>,
    blank: char,
    is_colored: bool,
    is_terminal: bool,
    has_input: bool,
    heading: Heading,
    /// Those of the heading and of the results, in JSON Lines.
    keys: Vec<Key>,
    spare: String,
    #[cfg(feature = "parquet")]
    pub(super) plan: crate::parquet::Plan,
}

impl Encoder {
    /// An encoder whose rows have the input's columns, and then these `results`.
    pub fn new(format: Format, results: &[Field]) -> Encoder {
        let results = results.to_vec();
        Encoder { format, results, blank: '.', has_input: true, ..Encoder::default() }
    }

    /// Writes the results alone, with no column for the puzzle.
    #[must_use]
    pub fn without_input(self) -> Encoder {
        Encoder { has_input: false, ..self }
    }

    /// Writes `blank` instead of `.` for a blank cell.
    #[must_use]
    pub fn blank(self, blank: char) -> Encoder {
        Encoder { blank, ..self }
    }

    /// Says whether the rows go to a terminal, which the input's text must not be able to steer,
    /// and whether colours should tell givens from solved digits.
    #[must_use]
    pub fn on_screen(self, is_terminal: bool, is_colored: bool) -> Encoder {
        Encoder { is_terminal, is_colored, ..self }
    }

    /// The format that it writes.
    #[inline]
    pub fn format(&self) -> Format {
        self.format
    }

    /// The result fields.
    pub fn results(&self) -> &[Field] {
        &self.results
    }

    /// Appends `row`.
    ///
    /// # Errors
    ///
    /// Some of it could not be written.
    #[inline]
    pub fn write(&mut self, out: &mut Vec<u8>, row: &Row<'_>) -> Result<(), Box<Loss>> {
        if self.is_terminal { self.write_inertly(out, row) } else { self.write_row(out, row) }
    }

    /// Appends the solutions of `reports`, each with `note`, if it writes lines without colours,
    /// and says whether it did. Making a row of each would cost a third as much as an easy solve.
    pub fn write_solutions(&self, out: &mut Vec<u8>, reports: &[Report], note: &str) -> bool {
        let is_plain = self.format == Format::Line && !self.is_colored;
        is_plain.then(|| picture::write_solutions(out, reports, note)).is_some()
    }

    /// Makes room for the columns of `record`.
    pub(super) fn foresee(&mut self, record: Option<Record<'_>>) -> Result<(), Loss> {
        if self.has_input && !(self.heading.suits(record) && self.heading.left_out.is_empty()) {
            self.heading.add(record);
        }
        #[cfg(feature = "parquet")]
        if self.format == Format::Parquet {
            let (row, Heading { names, sources, .. }) =
                (Row { record, ..Row::default() }, &self.heading);
            for (column, (name, source)) in names.iter().zip(sources).enumerate() {
                let cell = source.map(|index| Cell::of(&row, index, self.blank, &mut self.spare));
                spelled(cell, &row, self.blank, |it| self.plan.foresee(column, name, it, record))?;
            }
        }
        Ok(())
    }

    /// Fixes the columns, and returns the header.
    pub(super) fn close(&mut self) -> Result<Vec<u8>, Loss> {
        if self.heading.is_empty() {
            self.foresee(None)?;
        }
        let (names, mut header) = (self.heading.names_with(&self.results), Vec::new());
        self.keys = names.iter().map(Key::new).collect();
        if self.format == Format::Csv {
            let cells = names.iter().map(|name| Cell::Value(Value::Text(name)));
            cells.for_each(|cell| csv::write_cell(&mut header, cell, &Row::default(), '.'));
            csv::end_row(&mut header);
        }
        #[cfg(feature = "parquet")]
        if self.format == Format::Parquet {
            let kinds = self.heading.names.iter().map(|_| None);
            let kinds = kinds.chain(self.results.iter().map(|field| Some(field.kind)));
            self.plan.close(&Vec::from_iter(names.into_iter().zip(kinds)))?;
        }
        Ok(if self.is_terminal { inert(&String::from_utf8_lossy(&header)).into() } else { header })
    }

    #[inline(always)]
    fn write_row(&mut self, out: &mut Vec<u8>, row: &Row<'_>) -> Result<(), Box<Loss>> {
        match self.format {
            Format::Line => picture::write_line(out, row, self.blank, self.is_colored),
            Format::Grid => picture::write_grid(out, row, self.blank, self.is_colored),
            Format::Jsonl => self.write_object(out, row),
            _ => return self.write_columns(out, row),
        }
        Ok(())
    }

    /// Each object has the keys of its own record.
    fn write_object(&mut self, out: &mut Vec<u8>, row: &Row<'_>) {
        if self.has_input && !self.heading.suits(row.record) {
            self.heading = Heading::default();
            self.heading.add(row.record);
            self.keys = self.heading.names_with(&self.results).iter().map(Key::new).collect();
        }
        let (start, (input, results)) = (out.len(), self.keys.split_at(self.heading.names.len()));
        let unchanged = row.record.filter(|_| row.puzzle.is_none() && row.answer.is_none());
        if let (Some(json), [key, ..]) = (unchanged.and_then(Record::compact_json), input) {
            key.write(out);
            out.extend_from_slice(json.as_bytes());
        } else {
            for (index, key) in input.iter().enumerate() {
                key.write(out);
                let cell = Cell::of(row, index, self.blank, &mut self.spare);
                jsonl::write_cell(out, cell, row, self.blank);
            }
        }
        for (index, key) in results.iter().enumerate() {
            key.write(out);
            jsonl::write_cell(out, Cell::Value(row.result(index)), row, self.blank);
        }
        jsonl::end_row(out, start);
    }

    /// Each row has the columns that were foreseen.
    fn write_columns(&mut self, out: &mut Vec<u8>, row: &Row<'_>) -> Result<(), Box<Loss>> {
        if self.has_input && !self.heading.suits(row.record) {
            self.heading.turn_to(row.record);
        }
        let (sources, blank) = (&self.heading.sources, self.blank);
        let results = (0..self.results.len()).map(|index| Cell::Value(row.result(index)));
        #[cfg(feature = "parquet")]
        if self.format == Format::Parquet {
            let mut encode = |column, cell: Option<Cell<'_>>| {
                spelled(cell, row, blank, |cell| self.plan.encode(out, column, cell, row.record))
            };
            for (column, source) in sources.iter().enumerate() {
                encode(column, source.map(|index| Cell::of(row, index, blank, &mut self.spare)))?;
            }
            results.clone().zip(sources.len()..).try_for_each(|(it, at)| encode(at, Some(it)))?;
        }
        if self.format == Format::Csv {
            for source in sources {
                let cell = source.map(|index| Cell::of(row, index, blank, &mut self.spare));
                csv::write_cell(out, cell.unwrap_or(Cell::Value(Value::Missing)), row, blank);
            }
            results.for_each(|cell| csv::write_cell(out, cell, row, blank));
            csv::end_row(out);
        }
        self.heading.left_out.first().map_or(Ok(()), |it| Err(Loss::Column(it.1.clone()).into()))
    }

    #[cold]
    fn write_inertly(&mut self, out: &mut Vec<u8>, row: &Row<'_>) -> Result<(), Box<Loss>> {
        if !self.format.has_fields() {
            // The colours are ours. Only the note can hold the input's text.
            return self.write_row(out, &Row { note: &inert(row.note), ..*row });
        }
        let mut text = Vec::new();
        let outcome = self.write_row(&mut text, row);
        out.extend(inert(&String::from_utf8_lossy(&text)).bytes());
        outcome
    }
}

/// Gives `take` the cell, with a grid as its text.
#[cfg(feature = "parquet")]
fn spelled<T>(
    cell: Option<Cell<'_>>,
    row: &Row<'_>,
    blank: char,
    take: impl FnOnce(&Cell<'_>) -> T,
) -> T {
    match cell.unwrap_or(Cell::Value(Value::Missing)) {
        Cell::Value(Value::Grid(grid)) => {
            take(&Cell::Value(Value::Text(&row.spelling(blank).line(grid))))
        }
        cell => take(&cell),
    }
}

/// `text` with its control characters spelled out, so that it cannot steer a terminal. Tabs and
/// line ends only lay text out, and stay. The escapes are JSON's, so JSON stays valid.
pub fn inert(text: &str) -> String {
    let spell = |symbol: char| match symbol {
        _ if symbol.is_control() && !matches!(symbol, '\n' | '\t') => {
            format!("\\u{:04x}", u32::from(symbol))
        }
        _ => symbol.to_string(),
    };
    text.chars().map(spell).collect()
}
