//! Turns the rows of a table into records.

use std::ops::Range;
use std::sync::Arc;

use super::rows::{Fields, Splitter, trim_row};
use crate::batch::Batch;
use crate::cause::Cause;
use crate::columns::{self, Columns};
use crate::fault::{Fault, Flaw};
use crate::limits::COLUMNS;
use crate::parse::field::{self, Content};
use crate::parse::notation::Notation;
use crate::parse::position::Position;
use crate::parse::punctuation::is_comment;
use crate::parse::sized;
use crate::read::chunk::Frame;
use crate::read::text;

/// What the start of a source has settled about its rows.
#[derive(Clone, Debug)]
pub(in crate::read) struct Table {
    pub(super) delimiter: u8,
    /// The runs of fields that are the cells of one grid.
    pub(super) spreads: Vec<Range<usize>>,
    pub(super) columns: Arc<Columns>,
    pub(super) puzzle: usize,
    pub(super) has_header: bool,
    /// Whether no header or option says which column has the puzzles.
    pub(super) is_guess: bool,
}

impl Table {
    pub(super) fn splitter(&self) -> Splitter {
        Splitter::new(self.delimiter, self.spreads.clone())
    }

    pub(in crate::read) fn parse<'a>(
        &self,
        rows: impl Iterator<Item = (&'a str, Frame)>,
        batch: &mut Batch,
    ) {
        let mut splitter = self.splitter();
        let mut wider = Arc::clone(&self.columns);
        let notation = &{ batch.notation };
        batch.delimiter = Some(self.delimiter.into()).filter(|_| !self.has_header);
        // Below a header, a row with all its fields and a plain puzzle needs no second look.
        let is_strict = self.has_header && !self.is_guess && self.columns.boxes.is_none();
        for (text, Frame { lines, .. }) in rows {
            let (row, line) = (trim_row(text), *lines.start());
            let fields = splitter.split(row);
            if is_strict
                && fields.len() == self.columns.names.len()
                && line == *lines.end()
                && let Some(grid) = field::plain(fields.get(self.puzzle), false, notation)
            {
                batch.grid(line, grid);
                batch.set_fields(&self.columns, fields.text, fields.iter());
                continue;
            }
            let boxes = match self.columns.boxes {
                None if !self.has_header && !notation.is_classic() => {
                    row.rsplit_once(sized::BOX).map(|it| it.1)
                }
                index => index.map(|index| fields.get(index)),
            };
            let position = sized::read(fields.get(self.puzzle), boxes, false, notation);
            let is_doubtful = position.is_err() || row.starts_with(['#', '%']);
            if is_doubtful && line == *lines.end() {
                if self.is_comment(row, fields, notation) {
                    text::skip_comment((line, row), notation, batch);
                    continue;
                } else if self.is_filler(row, fields) {
                    continue;
                }
            }
            if self.is_guess && fields.len() == 1 && text::read_noted((line, row), notation, batch)
            {
                continue;
            }
            let width = self.width(fields);
            if width > COLUMNS {
                batch.record(lines, Err(Fault::of_record(Cause::TooWide, line)));
                continue;
            }
            let position =
                position.and_then(|it| self.check_alignment(&it, fields, notation).and(Ok(it)));
            let locate = |flaw| self.in_row(flaw, row, fields).locate(line, row);
            batch.record(lines, position.map_err(locate));

            let is_wider = width > self.columns.names.len();
            if is_wider && width != wider.names.len() {
                wider = Arc::new(self.widened(width));
            }
            let columns = if is_wider { &wider } else { &self.columns };
            batch.set_fields(columns, fields.text, fields.iter().take(width));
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

    /// Whether the row is empty or a rule.
    fn is_filler(&self, row: &str, fields: Fields) -> bool {
        let is_rule = self.delimiter == b'|' && row.trim_matches(['|', '-', ':', ' ']).is_empty();
        // In a table of one column, a data frame writes a missing value as two quotes.
        let is_empty = fields.used() == 0 && (fields.len() > 1 || !row.contains('"'));
        is_empty || is_rule
    }

    /// How many columns the row needs. Empty fields past the header's last do not count.
    #[inline]
    fn width(&self, fields: Fields) -> usize {
        let named = self.columns.names.len();
        if fields.len() <= named { named } else { fields.used().max(named) }
    }

    /// A row that has lost a field may have its solution where the puzzle should be. With no header,
    /// a second puzzle would be lost.
    #[inline]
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
            let is_other =
                |other: Position| !other.is_full() && !other.keeps(position.grid.as_ref());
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

    fn widened(&self, width: usize) -> Columns {
        let names = &self.columns.names;
        let names = names.iter().cloned().chain((names.len()..width).map(columns::numbered));
        let mut columns = Columns::clone(&self.columns);
        columns.names = columns::distinct(names);
        columns
    }
}
