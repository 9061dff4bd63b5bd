//! What a row has in each column, and the rows of CSV and Parquet, whose columns were foreseen.

use super::csv;
use super::encoder::Encoder;
use super::format::Format;
use super::loss::Loss;
use super::notes::{self, EXTRAS};
use super::row::{Row, Value};
use crate::batch::Record;

/// What a row has in one column.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cell<'a> {
    /// Something of ours.
    Value(Value<'a>),
    /// The record's field `index`, kept as text so that no digit of a number changes.
    #[cfg_attr(not(feature = "parquet"), expect(dead_code))]
    Field { index: usize, text: &'a str, is_json: bool, is_new: bool },
}

impl<'a> Cell<'a> {
    /// What `row` has in its record's field `source`. A line's first is its puzzle.
    #[inline(always)]
    pub(super) fn of(row: &Row<'a>, source: Option<usize>) -> Cell<'a> {
        let Some(index) = source else { return Cell::Value(Value::Missing) };
        match row.record.and_then(Record::columns).map(|columns| (columns, row.field(index))) {
            Some((columns, Some((text, is_new)))) => {
                Cell::Field { index, text, is_json: columns.json, is_new }
            }
            None if index == 0 => Cell::Value(row.givens().into()),
            _ => match row.record.and_then(|record| record.heading().label(index)) {
                Some(text) => Cell::Field { index, text, is_json: true, is_new: false },
                None => Cell::Value(Value::Missing),
            },
        }
    }

    /// Gives `take` the cell, with a grid as its text.
    #[cfg(feature = "parquet")]
    pub(super) fn spelled<T>(
        self,
        row: &Row<'_>,
        blank: char,
        take: impl FnOnce(&Cell<'_>) -> T,
    ) -> T {
        match self {
            Cell::Value(Value::Grid(ninefold_core::GridRef::Classic(grid)))
                if blank.is_ascii() && row.marked.is_none() =>
            {
                let cells = super::row::spell(grid, blank as u8);
                take(&Cell::Value(Value::Text(str::from_utf8(&cells).expect("they are ASCII"))))
            }
            Cell::Value(Value::Grid(grid)) => {
                take(&Cell::Value(Value::Text(&row.line(grid, blank))))
            }
            cell => take(&cell),
        }
    }

    pub(super) fn of_extra(text: &'a Option<String>) -> Cell<'a> {
        Cell::Value(text.as_deref().filter(|text| !text.is_empty()).into())
    }
}

/// Writes a number or a truth value, which CSV and JSON spell alike.
#[inline(always)]
pub(super) fn write_scalar(out: &mut Vec<u8>, value: Value<'_>, missing: &str) {
    match value {
        // Most are counts of cells, and a copy of unknown length costs a call.
        Value::Integer(number @ 10..100) => {
            out.extend_from_slice(&[b'0' + number as u8 / 10, b'0' + number as u8 % 10])
        }
        Value::Integer(number) => {
            out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes())
        }
        Value::Number(1.0) => out.extend_from_slice(b"1.0"),
        Value::Number(number) if number.is_finite() => out.extend(format!("{number:?}").bytes()),
        Value::Bool(truth) => out.extend_from_slice(if truth { b"true" } else { b"false" }),
        _ => out.extend_from_slice(missing.as_bytes()),
    }
}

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
            if self.reads_csv && row.record.is_some_and(Record::has_note) {
                out.extend(notes::commented(&self.above(row).unwrap_or_default()).bytes());
            }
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
