//! What a row has in each column of a table, whatever the table's format.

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
