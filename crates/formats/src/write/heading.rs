//! Settles an output's format and columns from the rows to come, and matches each record's own to them.

use std::collections::HashMap;
use std::sync::Arc;

use ninefold_core::GridRef;

use super::csv;
use super::notes::EXTRAS;
use super::row::{Row, Value, unusual_boxes};
use super::table::Cell;
use crate::limits::{COLUMNS, RECORD_BYTES};
use crate::read::choice::{is_puzzle_name, is_same_name};
use crate::{Batch, Change, Columns, Encoder, Field, Format, Loss, Record, inert};

/// The input's columns in a table.
#[derive(Clone, Debug, Default)]
pub(super) struct Heading {
    pub(super) names: Vec<String>,
    /// For each of `names`, its field in the latest record.
    pub(super) sources: Vec<Option<usize>>,
    /// Whether those are its first fields, in order.
    pub(super) is_in_order: bool,
    /// The fields of that record which are not among `names`.
    pub(super) left_out: Vec<(usize, String)>,
    /// Which of `names` has the puzzles.
    puzzle: Option<usize>,
    /// The columns of the latest record, once there has been one. A new puzzle has none.
    latest: Option<Option<Arc<Columns>>>,
}

impl Heading {
    /// Whether `row` has the columns of the latest record.
    #[inline]
    pub(super) fn suits(&self, row: &Row<'_>) -> bool {
        // Comparing the names of each row would cost more than matching anew for each batch.
        let columns = row.record.map(|record| Arc::as_ptr(record.heading()));
        self.latest.as_ref().is_some_and(|latest| latest.as_ref().map(Arc::as_ptr) == columns)
    }

    /// Appends those `columns` that it lacks and that `change` leaves true. A new puzzle has just `puzzle`.
    pub(super) fn add(&mut self, columns: Option<&Arc<Columns>>, change: Change) {
        let puzzle = self.turn_to(columns, change);
        for (index, name) in self.left_out.drain(..) {
            self.is_in_order &= index == self.names.len();
            self.names.push(name);
            self.sources.push(Some(index));
        }
        let own = || self.sources.iter().position(|&source| source.is_some() && source == puzzle);
        self.puzzle = self.puzzle.or_else(own);
    }

    /// Matches `columns` by name, and returns the one that has the puzzle. The puzzles
    /// go under each other whatever their columns are called.
    pub(super) fn turn_to(
        &mut self,
        columns: Option<&Arc<Columns>>,
        change: Change,
    ) -> Option<usize> {
        let bare = ["puzzle".to_owned()];
        let names = columns.map_or(&bare[..], |columns| &columns.names);
        let puzzle = columns.map_or(Some(0), |columns| Some(columns.puzzle.as_ref()?.index));
        let mut unmatched: HashMap<_, _> = names.iter().map(String::as_str).zip(0..).collect();
        unmatched.retain(|name, _| !change.outdates(name, names));
        self.sources = self.names.iter().map(|name| unmatched.remove(name.as_str())).collect();
        for (source, name) in self.sources.iter_mut().zip(&self.names) {
            if source.is_none() {
                let same = unmatched.keys().filter(|other| is_same_name(other, name)).min();
                *source = same.copied().and_then(|other| unmatched.remove(other));
            }
        }
        if let (Some(ours), Some(theirs)) = (self.puzzle, puzzle)
            && self.sources[ours].is_none()
        {
            self.sources[ours] = unmatched.remove(names[theirs].as_str());
        }
        self.left_out = unmatched.into_iter().map(|(name, index)| (index, name.into())).collect();
        self.left_out.sort_unstable();
        self.is_in_order = self.sources.iter().zip(0..).all(|(&source, it)| source == Some(it));
        self.latest = Some(columns.cloned());
        puzzle
    }

    /// Its names, and then those of `results`, each prefixed until it differs from them.
    pub(super) fn names_with(&self, results: &[Field]) -> Vec<String> {
        let free_name = |field: &Field| {
            let mut name = field.name.to_owned();
            while self.names.iter().any(|taken| taken.eq_ignore_ascii_case(&name)) {
                name.insert_str(0, "ninefold_");
            }
            name
        };
        self.names.iter().cloned().chain(results.iter().map(free_name)).collect()
    }
}

impl Encoder {
    /// Makes room for the columns of `row`.
    pub(super) fn foresee(&mut self, row: &Row<'_>) -> Result<(), Loss> {
        let columns = row.record.and_then(Record::columns);
        if columns.is_none() && row.record.is_some_and(|record| record.puzzle().is_err()) {
            // It may be a broken row of any table.
            return Ok(());
        }
        if let Some(puzzle) = row.givens() {
            // Where sizes are mixed or stated, a reader takes the other lines for 9×9.
            let is_stated = row.record.is_some_and(|it| it.notation().is_stated);
            let size = puzzle.shape().size();
            let source = row.record.map(|it| (it.batch.notation.size(), it.batch.notation.symbols));
            self.symbols = self.symbols.or(source);
            let is_common = !is_stated && self.size.is_none_or(|it| it == size);
            self.size =
                Some(if is_common && unusual_boxes(puzzle, None).is_none() { size } else { 9 });
        }
        if let Some(record) = row.record.filter(|_| self.carry.follows_input) {
            // A table with no header is lines with notes.
            let is_drawn = self.heading.latest.is_none() && record.lines().count() > 1;
            self.format = self.format.widened(columns.filter(|_| record.has_header()), is_drawn);
        }
        self.reads_csv |= columns.is_some_and(|columns| !columns.json);
        let has_room = self.heading.suits(row) && self.heading.left_out.is_empty();
        if !self.carry.omits_input && !has_room {
            self.heading.add(row.record.map(Record::heading), self.carry.change);
            let is_damaged = |it: Record<'_>| it.batch.has_replacements && self.format.has_fields();
            if row.record.is_some_and(is_damaged)
                && self.heading.names.concat().contains('\u{fffd}')
            {
                return Err(Loss::Undecoded);
            }
        }
        if self.heading.names.len() + self.results.len() > COLUMNS {
            return Err(Loss::TooWide);
        }
        // One more line with just a note brings nothing new.
        let is_noted =
            |it: Record<'_>| it.above().is_none() && matches!(it.puzzle(), Ok(GridRef::Classic(_)));
        if self.has_extras(row)
            && !(matches!(self.extras, [_, true, ..]) && row.record.is_some_and(is_noted))
        {
            let extras = self.extras(row);
            self.extras =
                std::array::from_fn(|index| self.extras[index] || extras[index].is_some());
        }
        #[cfg(feature = "parquet")]
        if self.format == Format::Parquet {
            let (names, sources) = (&self.heading.names, &self.heading.sources);
            for (column, (name, &source)) in names.iter().zip(sources).enumerate() {
                let foresee = |cell: &Cell<'_>| self.plan.foresee(column, name, cell, row.record);
                Cell::of(row, source).spelled(row, '.', foresee)?;
            }
        }
        Ok(())
    }

    pub(super) fn foresee_header(&mut self, batch: &Batch) -> Result<(), Loss> {
        let Some(columns) = batch.heading.as_ref().filter(|_| batch.is_empty()) else {
            return Ok(());
        };
        if self.carry.follows_input {
            self.format = self.format.widened(Some(columns), false);
        }
        self.heading.add(Some(columns), self.carry.change);
        #[cfg(feature = "parquet")]
        if let (Format::Parquet, Some(rows)) = (self.format, &batch.typed) {
            let (names, sources) = (&self.heading.names, &self.heading.sources);
            for (column, (name, source)) in names.iter().zip(sources).enumerate() {
                source.map_or(Ok(()), |index| self.plan.declare(column, name, rows, index))?;
            }
        }
        Ok(())
    }

    /// Fixes the columns, and returns the header.
    pub(super) fn close(&mut self) -> Result<Vec<u8>, Loss> {
        if self.heading.latest.is_none() {
            self.foresee(&Row::default())?;
        }
        let extras = EXTRAS.into_iter().zip(self.extras).filter(|it| it.1).map(|it| it.0);
        let ours = Vec::from_iter(self.results.iter().copied().chain(extras));
        let (names, mut header) = (self.heading.names_with(&ours), Vec::new());
        let is_list = self.format == Format::Csv && names == ["puzzle"] && ours.is_empty();
        self.writes_cells_alone = (is_list || self.format == Format::Line)
            && self.size.is_none_or(|size| size == 9)
            && self.carry.blank.is_none()
            && !self.carry.is_colored;
        if self.format == Format::Csv {
            let cells = names.iter().map(|name| Cell::Value(Value::Text(name)));
            cells.for_each(|cell| csv::write_cell(&mut header, cell, &Row::default(), self.carry));
            csv::end_row(&mut header);
            // In quotes, a single name cannot pass for a title.
            if matches!(&names[..], [name] if !is_puzzle_name(name) && header[0] != b'"') {
                header = [b"\"", header.trim_ascii_end(), b"\"\n"].concat();
            }
        }
        if header.len() > RECORD_BYTES {
            return Err(Loss::TooLong(RECORD_BYTES));
        }
        #[cfg(feature = "parquet")]
        if self.format == Format::Parquet {
            let kinds = self.heading.names.iter().map(|_| None);
            let kinds = kinds.chain(ours.iter().map(|field| Some(field.kind)));
            self.plan.close(&Vec::from_iter(names.into_iter().zip(kinds)))?;
        }
        Ok(if self.carry.is_terminal {
            inert(&String::from_utf8_lossy(&header)).into()
        } else {
            header
        })
    }
}
