//! Settles an output's format and columns, from the rows that are to come.

use super::cell::Cell;
use super::csv;
use super::encoder::{Encoder, inert};
use super::format::Format;
use super::loss::Loss;
use super::notes::EXTRAS;
use super::row::{Row, Value, unusual_boxes};
use crate::batch::{Batch, Record};
use crate::limits::COLUMNS;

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
            let is_common = !is_stated && self.size.is_none_or(|it| it == size);
            self.size = Some(if is_common && unusual_boxes(puzzle).is_none() { size } else { 9 });
        }
        if let Some(record) = row.record.filter(|_| self.carry.follows_input) {
            // A table with no header is lines with notes.
            let is_drawn = self.heading.is_empty() && record.lines().count() > 1;
            self.format = self.format.widened(columns.filter(|_| record.has_header()), is_drawn);
        }
        if self.has_input && !(self.heading.suits(row) && self.heading.left_out.is_empty()) {
            self.heading.add(row.record.map(Record::heading), self.carry.change);
            let is_damaged =
                |it: Record<'_>| it.batch().has_replacements && self.format.has_fields();
            if row.record.is_some_and(is_damaged)
                && self.heading.names.concat().contains('\u{fffd}')
            {
                return Err(Loss::Undecoded);
            }
        }
        if self.heading.names.len() > COLUMNS {
            return Err(Loss::TooWide);
        }
        for (index, extra) in
            self.has_extras(row).then(|| self.extras(row)).into_iter().flatten().enumerate()
        {
            self.extras[index] |= extra.is_some();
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
        let Some(columns) = &batch.heading else { return Ok(()) };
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
        if self.heading.is_empty() {
            self.foresee(&Row::default())?;
        }
        let extras = EXTRAS.into_iter().zip(self.extras).filter(|it| it.1).map(|it| it.0);
        let ours = Vec::from_iter(self.results.iter().copied().chain(extras));
        let (names, mut header) = (self.heading.names_with(&ours), Vec::new());
        if self.format == Format::Csv {
            let cells = names.iter().map(|name| Cell::Value(Value::Text(name)));
            cells.for_each(|cell| csv::write_cell(&mut header, cell, &Row::default(), self.carry));
            csv::end_row(&mut header);
        }
        #[cfg(feature = "parquet")]
        if self.format == Format::Parquet {
            let kinds = self.heading.names.iter().map(|_| None);
            let kinds = kinds.chain(ours.iter().map(|field| Some(field.kind)));
            self.plan.close(&Vec::from_iter(names.into_iter().zip(kinds)))?;
        }
        Ok(if self.is_terminal { inert(&String::from_utf8_lossy(&header)).into() } else { header })
    }
}
