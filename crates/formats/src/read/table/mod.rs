//! CSV, TSV and their kin: one record a row, with the puzzles in one column.

mod cut;
mod detect;
mod rows;

use std::sync::Arc;

pub(super) use self::detect::detect;
use self::rows::{Fields, Splitter, trim_row};
use super::choice::Keys;
use super::chunk::Frame;
use super::text;
use crate::parse::field::{self, Content};
use crate::parse::punctuation::is_comment;
use crate::parse::sized;
use crate::{Batch, COLUMNS, Cause, Columns, Fault, Flaw, Notation, Position, columns};

/// What the start of a source has settled about its rows.
#[derive(Clone, Debug)]
pub(super) struct Table {
    delimiter: u8,
    keys: Keys,
    columns: Arc<Columns>,
    puzzle: usize,
    has_header: bool,
    /// Whether no header or option says which column has the puzzles.
    is_guess: bool,
}

impl Table {
    pub(super) fn parse<'a>(
        &self,
        rows: impl Iterator<Item = (&'a str, Frame)>,
        batch: &mut Batch,
    ) {
        let (mut splitter, mut wider) = (Splitter::new(self.delimiter), Arc::clone(&self.columns));
        let (names, notation) = (&self.columns.names, &{ batch.notation });
        batch.delimiter = Some(self.delimiter.into()).filter(|_| !self.has_header);
        for (text, Frame { lines, .. }) in rows {
            let (row, line) = (trim_row(text), *lines.start());
            let fields = splitter.split(row);
            // Below a header, a row with all its fields and a plain puzzle needs no second look.
            if self.has_header
                && fields.len() == names.len()
                && line == *lines.end()
                && let Some(grid) = self.columns.plain(|index| fields.get(index), notation)
            {
                batch.grid(line, grid);
                batch.set_fields(&self.columns, fields.text, fields.iter());
                continue;
            }
            let position = self.read(row, fields, notation);
            let is_doubtful = position.is_err() || row.starts_with(['#', '%']);
            if is_doubtful && line == *lines.end() {
                if self.is_comment(row, fields, notation) {
                    batch.skip((line, row));
                    continue;
                } else if self.is_filler(row, fields) {
                    continue;
                }
            }
            if self.is_guess && fields.len() == 1 && text::read_noted((line, row), batch) {
                continue;
            }
            // Empty fields past the header's last do not count.
            let width = fields.used().max(names.len());
            if width > COLUMNS {
                batch.record(lines, Err(Fault::of_record(Cause::TooWide, line)));
                continue;
            }
            let position =
                position.and_then(|it| self.check_alignment(&it, fields, notation).and(Ok(it)));
            let locate = |flaw| self.in_row(flaw, row, fields).locate(line, row);
            batch.record(lines, position.map_err(locate));

            if width != wider.names.len() && width > names.len() {
                let more = (names.len()..width).map(columns::numbered);
                let names = columns::distinct(names.iter().cloned().chain(more));
                wider = self.keys.columns(names, false, notation).into();
            }
            let columns = if width > names.len() { &wider } else { &self.columns };
            batch.set_fields(columns, fields.text, fields.iter().take(width));
        }
    }

    /// The puzzle of a row. With no header, the row may state its boxes as a line does.
    fn read(&self, row: &str, fields: Fields, notation: &Notation) -> Result<Position, Flaw> {
        let is_line = !self.has_header && !notation.is_classic;
        match is_line.then(|| row.rsplit_once(sized::BOX)).flatten() {
            Some((_, boxes)) => sized::read(fields.get(self.puzzle), Some(boxes), false, notation),
            None => self.columns.read(|it| Some(fields.get(it)), notation).expect("it has puzzles"),
        }
    }

    /// Below a header, a line with the table's fields is a row, whatever starts it.
    fn is_comment(&self, row: &str, fields: Fields, notation: &Notation) -> bool {
        let count = self.columns.names.len();
        let has_fields = count > 1 && (fields.used()..=fields.len()).contains(&count);
        let has_puzzle =
            || self.puzzle > 0 && Content::of(fields.get(self.puzzle), notation).is_grid();
        is_comment(row) && !(self.has_header && (has_fields || has_puzzle()))
    }

    /// Whether the row is empty, a rule, or the end of a list in source code.
    fn is_filler(&self, row: &str, fields: Fields) -> bool {
        let is_rule = self.delimiter == b'|' && row.trim_matches(['|', '-', ':', ' ']).is_empty();
        // In a table of one column, a data frame writes a missing value as two quotes.
        let is_empty = fields.used() == 0 && (fields.len() > 1 || !row.contains('"'));
        is_empty || is_rule || matches!(row.trim().trim_end_matches(';'), "]" | ")" | "}")
    }

    /// A row that has lost a field may have its solution where the puzzle should be. With no header,
    /// a second puzzle would be lost.
    fn check_alignment(
        &self,
        position: &Position,
        fields: Fields,
        notation: &Notation,
    ) -> Result<(), Flaw> {
        let notation = position.own.as_deref().unwrap_or(notation);
        let has_slid = self.columns.solution.as_ref().is_some_and(|solution| {
            fields.len() < self.columns.names.len() && solution.index > self.puzzle
        });
        if has_slid
            && position.is_full()
            && fields.iter().skip(self.puzzle + 1).all(|field| field.len() < notation.cells())
        {
            return Err(Cause::OnlySolution.at(0..fields.get(self.puzzle).len()));
        }
        let is_second = |(index, text): (usize, &str)| {
            let is_known = index == self.puzzle
                || self.columns.solution.as_ref().is_some_and(|it| it.index == index);
            let is_other = |it: Position| !it.is_full() && it != *position && !it.adds_to(position);
            !is_known
                && text.len() >= notation.cells()
                && field::parse(text, notation).is_ok_and(is_other)
        };
        if self.is_guess && fields.iter().enumerate().any(is_second) {
            return Err(Cause::SecondPuzzle.at(0..fields.get(self.puzzle).len()));
        }
        Ok(())
    }

    /// Moves a flaw in the puzzle's field to its place in the row.
    fn in_row(&self, flaw: Flaw, row: &str, fields: Fields) -> Flaw {
        let before: usize = fields.iter().take(self.puzzle).map(|field| field.len() + 1).sum();
        let (before, field) = (before.min(row.len()), fields.get(self.puzzle));
        // Quotes may have pushed the field further along.
        let further = memchr::memmem::find(&row.as_bytes()[before..], field.as_bytes());
        flaw.moved(before + further.unwrap_or(0))
    }
}
