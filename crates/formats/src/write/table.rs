//! Rows of CSV and Parquet, which have the columns that were foreseen.

use super::cell::Cell;
use super::csv;
use super::encoder::Encoder;
use super::format::Format;
use super::loss::Loss;
use super::notes::{self, EXTRAS};
use super::row::Row;
use crate::batch::Record;

impl Encoder {
    pub(super) fn write_columns(
        &mut self,
        out: &mut Vec<u8>,
        row: &Row<'_>,
    ) -> Result<(), Box<Loss>> {
        if self.has_input && !self.heading.suits(row) {
            self.heading.turn_to(row.record.map(Record::heading), self.carry.change);
        }
        let (sources, results) = (&self.heading.sources, 0..self.results.len());
        // A cell that might go to Parquet is built in memory, which makes a row of CSV far slower.
        if self.format == Format::Csv {
            for &source in sources {
                csv::write_cell(out, Cell::of(row, source), row, self.carry);
            }
            for index in results {
                csv::write_cell(out, Cell::Value(row.result(index)), row, self.carry);
            }
        } else {
            let input = sources.iter().map(|&source| Cell::of(row, source));
            let mut cells = input.chain(results.map(|index| Cell::Value(row.result(index))));
            let mut column = 0;
            cells.try_for_each(|cell| self.put(out, &mut column, cell, row))?;
        }
        if self.extras != [false; _] || self.has_extras(row) || !self.heading.left_out.is_empty() {
            self.write_rest(out, sources.len() + self.results.len(), row)?;
        }
        if self.format == Format::Csv {
            csv::end_row(out);
        }
        Ok(())
    }

    /// Writes what follows the results, or says what has no column.
    fn write_rest(
        &self,
        out: &mut Vec<u8>,
        mut column: usize,
        row: &Row<'_>,
    ) -> Result<(), Box<Loss>> {
        let is_lost =
            |text: String| row.givens().is_some() && !notes::without_ours(&text, row).is_empty();
        for ((field, text), has_column) in EXTRAS.iter().zip(self.extras(row)).zip(self.extras) {
            if has_column {
                self.put(out, &mut column, Cell::of_extra(&text), row)?;
            } else if text.is_some_and(is_lost) {
                return Err(Loss::Column(field.name.to_owned()).into());
            }
        }
        for (index, name) in &self.heading.left_out {
            // A row that was longer than its header stays so.
            if self.format != Format::Csv || *name != crate::columns::numbered(*index) {
                return Err(Loss::Column(name.clone()).into());
            }
            self.put(out, &mut column, Cell::of(row, Some(*index)), row)?;
        }
        Ok(())
    }

    /// Writes the `cell` of the next `column`.
    #[inline]
    fn put(
        &self,
        out: &mut Vec<u8>,
        column: &mut usize,
        cell: Cell<'_>,
        row: &Row<'_>,
    ) -> Result<(), Box<Loss>> {
        *column += 1;
        #[cfg(feature = "parquet")]
        if self.format == Format::Parquet {
            let encode = |cell: &Cell<'_>| self.plan.encode(out, *column - 1, cell, row.record);
            return Ok(cell.spelled(row, self.carry.blank.unwrap_or('.'), encode)?);
        }
        csv::write_cell(out, cell, row, self.carry);
        Ok(())
    }
}
