//! What a row has in each column of a table, whatever the table's format.

use super::row::{Row, Value};
use crate::columns::Place;
use crate::fault::offset;
use crate::json::descend;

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
    /// What `row` has for its record's field `index`. A field that changes is put in `spare`.
    #[inline]
    pub(super) fn of(row: &Row<'a>, index: usize, blank: char, spare: &'a mut String) -> Cell<'a> {
        let Some((record, columns)) = row.record.and_then(|it| Some((it, it.columns()?))) else {
            return Cell::Value(row.givens().into());
        };
        let Some(text) = record.field(index) else { return Cell::Value(Value::Missing) };
        let puzzle = columns.puzzle.as_ref().zip(row.puzzle).filter(|(it, _)| it.index == index);
        // A copy of the answer, such as `solve` appends, must not be left with the old digits.
        let is_answer = |(place, _): &(&Place, _)| record.field(place.index) == Some(text);
        let answer = || columns.solution.as_ref().zip(row.answer).filter(is_answer);
        let Some((place, grid)) = puzzle.or_else(answer) else {
            return Cell::Field { index, text, is_json: columns.json, is_new: false };
        };
        let Some(old) = descend(text, &place.path).filter(|_| !place.path.is_empty()) else {
            return Cell::Value(grid.into());
        };
        let new = serde_json::Value::from(row.spelling(blank).line(grid));
        let start = offset(text, old);
        *spare = format!("{}{new}{}", &text[..start], &text[start + old.len()..]);
        Cell::Field { index, text: spare, is_json: true, is_new: true }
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
        Value::Number(number) if number.is_finite() => {
            out.extend_from_slice(format!("{number:?}").as_bytes());
        }
        Value::Bool(truth) => out.extend_from_slice(if truth { b"true" } else { b"false" }),
        _ => out.extend_from_slice(missing.as_bytes()),
    }
}
