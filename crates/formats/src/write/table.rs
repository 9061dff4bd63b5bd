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
        let (sources, left_out, texts) =
            (&self.heading.sources, &self.heading.left_out, self.extras_of(row));
        let has_more = texts.is_some() || self.extras != [false; _];
        // The closure below is called for each cell, which would cost a plain row a tenth more.
        if self.format == Format::Csv && !has_more && left_out.is_empty() {
            for &source in sources {
                csv::write_cell(out, Cell::of(row, source), row, self.carry);
            }
            for index in 0..self.results.len() {
                csv::write_cell(out, Cell::Value(row.result(index)), row, self.carry);
            }
            csv::end_row(out);
            return Ok(());
        }
        let mut column = 0;
        let mut write = |cell: Cell<'_>| {
            column += 1;
            #[cfg(feature = "parquet")]
            if self.format == Format::Parquet {
                let encode = |cell: &Cell<'_>| self.plan.encode(out, column - 1, cell, row.record);
                return cell
                    .spelled(row, self.carry.blank.unwrap_or('.'), encode)
                    .map_err(Box::new);
            }
            csv::write_cell(out, cell, row, self.carry);
            Ok::<(), Box<Loss>>(())
        };
        sources.iter().try_for_each(|&source| write(Cell::of(row, source)))?;
        (0..self.results.len()).try_for_each(|index| write(Cell::Value(row.result(index))))?;
        if has_more {
            for ((field, text), has_column) in
                EXTRAS.iter().zip(texts.unwrap_or_default()).zip(self.extras)
            {
                if has_column {
                    write(Cell::of_extra(&text))?;
                } else if row.givens().is_some()
                    && text.is_some_and(|text| !notes::without_ours(&text, row).is_empty())
                {
                    return Err(Loss::Column(field.name.to_owned()).into());
                }
            }
        }
        for (index, name) in left_out {
            // A row that was longer than its header stays so.
            if self.format != Format::Csv || *name != crate::columns::numbered(*index) {
                return Err(Loss::Column(name.clone()).into());
            }
            write(Cell::of(row, Some(*index)))?;
        }
        if self.format == Format::Csv {
            csv::end_row(out);
        }
        Ok(())
    }
}
