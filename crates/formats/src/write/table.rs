//! What a row has in each column, and the rows of CSV and Parquet, whose columns were foreseen.

use std::borrow::Cow;

use super::csv;
use super::notes::{self, EXTRAS};
use crate::{Encoder, Format, Loss, Record, Row, Value};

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
        let Cell::Value(Value::Grid(grid)) = self else { return take(&self) };
        take(&Cell::Value(Value::Text(&row.line(grid, blank))))
    }

    pub(super) fn of_extra(text: &'a Option<Cow<'_, str>>) -> Cell<'a> {
        Cell::Value(text.as_deref().filter(|text| !text.is_empty()).into())
    }
}

/// Writes a number or a truth value, which CSV and JSON spell alike.
#[inline(always)]
pub(super) fn write_scalar(out: &mut Vec<u8>, value: Value<'_>, missing: &str) {
    match value {
        // Most are counts of cells, and a copy of unknown length costs a call.
        Value::Integer(number @ ..10) => out.push(b'0' + number as u8),
        Value::Integer(number @ ..100) => {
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
        if !self.carry.omits_input && !self.heading.suits(row) {
            self.heading.turn_to(row.record.map(Record::heading), self.carry.change);
        }
        if self.extras == [false; _] && self.heading.left_out.is_empty() && !self.has_extras(row) {
            return self.write_cells(out, row, &[]);
        }
        self.write_with_extras(out, row)
    }

    #[inline(never)]
    fn write_with_extras(&mut self, out: &mut Vec<u8>, row: &Row<'_>) -> Result<(), Box<Loss>> {
        let extras = self.extras(row);
        let rest = self.rest(row, &extras)?;
        if self.format == Format::Csv && self.reads_csv {
            out.extend(notes::commented(&self.above(row).unwrap_or_default()).bytes());
        }
        self.write_cells(out, row, &rest)
    }

    /// Writes the input's columns, the results and the `rest`.
    #[inline(always)]
    fn write_cells(
        &mut self,
        out: &mut Vec<u8>,
        row: &Row<'_>,
        rest: &[Cell<'_>],
    ) -> Result<(), Box<Loss>> {
        let (sources, results) = (&self.heading.sources, 0..self.results.len());
        #[cfg(feature = "parquet")]
        if self.format == Format::Parquet {
            let input = sources.iter().map(|&source| Cell::of(row, source));
            let cells = input.chain(results.map(|index| Cell::Value(row.result(index))));
            let blank = self.carry.blank.unwrap_or('.');
            return cells.chain(rest.iter().copied()).enumerate().try_for_each(|(column, cell)| {
                if let Cell::Value(Value::Grid(grid)) = cell
                    && row.is_plain(grid)
                    && self.plan.put_text(out, column, |out| row.write(out, grid, blank)).is_some()
                {
                    return Ok(());
                }
                let encode = |cell: &Cell<'_>| self.plan.encode(out, column, cell, row.record);
                Ok(cell.spelled(row, blank, encode)?)
            });
        }
        // In a chain of iterators each cell would be built in memory, which makes a row far slower.
        match row.record.filter(|_| self.heading.is_in_order) {
            Some(record) if record.columns().is_some() && record.width() == sources.len() => {
                csv::write_fields(out, record, row, self.carry)
            }
            Some(record) if record.is_bare() && sources.len() == 1 => {
                csv::write_cell(out, Cell::Value(row.givens().into()), row, self.carry)
            }
            _ => sources
                .iter()
                .for_each(|&it| csv::write_cell(out, Cell::of(row, it), row, self.carry)),
        }
        for index in results {
            csv::write_cell(out, Cell::Value(row.result(index)), row, self.carry);
        }
        rest.iter().for_each(|&cell| csv::write_cell(out, cell, row, self.carry));
        csv::end_row(out);
        Ok(())
    }

    /// The cells that follow the results, unless something has no column.
    fn rest<'a>(
        &self,
        row: &Row<'a>,
        extras: &'a [Option<Cow<'_, str>>],
    ) -> Result<Vec<Cell<'a>>, Loss> {
        let is_lost = |text: &Cow<'_, str>| {
            row.givens().is_some() && !notes::without_ours(text, row).is_empty()
        };
        let mut cells = Vec::new();
        for ((field, text), has_column) in EXTRAS.iter().zip(extras).zip(self.extras) {
            if has_column {
                cells.push(Cell::of_extra(text));
            } else if text.iter().any(is_lost) {
                return Err(Loss::Column(field.name.to_owned()));
            }
        }
        for (index, name) in &self.heading.left_out {
            // A row that was longer than its header stays so.
            if self.format != Format::Csv || *name != crate::columns::numbered(*index) {
                return Err(Loss::Column(name.clone()));
            }
            cells.push(Cell::of(row, Some(*index)));
        }
        Ok(cells)
    }
}
