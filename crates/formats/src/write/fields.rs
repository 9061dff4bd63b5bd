//! The columns that CSV and JSON Lines share: the input's own, then the results.

use std::borrow::Cow;
use std::sync::Arc;

use ninefold_core::GridRef;

use super::{Row, Value};
use crate::Record;
use crate::columns::{Columns, Place};
use crate::fault::offset;
use crate::json::{descend, plain_text};

/// The columns of a record, if it has any.
pub(super) type Layout = Option<Arc<Columns>>;

/// What a row has in one of the input's columns.
#[derive(Clone, Debug)]
pub enum Cell<'a> {
    /// The input's text, or a grid in its place.
    Value(Value<'a>),
    /// JSON text, kept as it came so that no digit of a number changes.
    Json(Cow<'a, str>),
}

/// Whether `row` has the columns that something was prepared for.
#[inline]
pub(super) fn has_layout(row: &Row<'_>, layout: &Layout) -> bool {
    // Comparing the names of each row would cost more than preparing anew for each batch.
    row.record.and_then(|record| record.columns()).map(Arc::as_ptr)
        == layout.as_ref().map(Arc::as_ptr)
}

pub(super) fn layout_of(row: &Row<'_>) -> Layout {
    row.record?.columns().cloned()
}

pub(super) fn input_names(layout: &Layout) -> Vec<String> {
    layout.as_ref().map_or_else(|| vec!["puzzle".to_owned()], |columns| columns.names.clone())
}

/// The names of the results, each prefixed until it differs from the input's names.
pub(super) fn result_names(input: &[String], results: &[String]) -> Vec<String> {
    let free_name = |name: &String| {
        let mut name = name.clone();
        while input.iter().any(|taken| taken.eq_ignore_ascii_case(&name)) {
            name.insert_str(0, "ninefold_");
        }
        name
    };
    results.iter().map(free_name).collect()
}

/// What `row` has in the input's column `index`.
#[inline]
pub(super) fn input_cell<'a>(row: &Row<'a>, index: usize, blank: char) -> Cell<'a> {
    let Some((record, columns)) = row.record.and_then(|record| Some((record, record.columns()?)))
    else {
        return Cell::Value(row.givens().into());
    };
    let cell = match record.field(index) {
        Some(json) if columns.json => Cell::Json(json.into()),
        text => Cell::Value(text.into()),
    };
    match new_grid(row, index) {
        Some((place, grid)) => replace(cell, place, grid, row, blank),
        None => cell,
    }
}

/// The grid that `row` puts in its record's column `index`, and where in it.
#[inline]
pub(super) fn new_grid<'a>(row: &Row<'a>, index: usize) -> Option<(&'a Place, GridRef<'a>)> {
    let (record, columns) = (row.record?, row.record?.columns()?);
    let puzzle = columns.puzzle.as_ref().zip(row.new_puzzle);
    // A copy of the answer, such as `solve` appends, must not be left behind with the old digits.
    let is_answer = |(place, _): &(&Place, _)| record.field(index) == record.field(place.index);
    let answer = || columns.solution.as_ref().zip(row.new_answer).filter(is_answer);
    puzzle.filter(|(place, _)| place.index == index).or_else(answer)
}

impl Cell<'_> {
    /// Its text, as a CSV would have it. There is none for a null or a grid.
    pub fn text(&self) -> Option<Cow<'_, str>> {
        match self {
            Cell::Value(Value::Text(text)) => Some(Cow::Borrowed(text)),
            Cell::Json(json) if json != "null" => Some(plain_text(json)),
            _ => None,
        }
    }
}

impl<'a> Record<'a> {
    /// The names of the columns that stay as they are when a row has a new puzzle and answer.
    #[doc(hidden)]
    pub fn other_columns(self) -> impl Iterator<Item = &'a str> {
        self.columns().into_iter().flat_map(move |columns| {
            let is_copy = move |place: &Option<Place>, index| {
                place.as_ref().is_some_and(|place| self.field(place.index) == self.field(index))
            };
            let is_puzzle =
                |index| columns.puzzle.as_ref().is_some_and(|place| place.index == index);
            let names = columns.names.iter().map(String::as_str).zip(0..);
            names
                .filter(move |&(_, index)| !is_puzzle(index) && !is_copy(&columns.solution, index))
                .map(|(name, _)| name)
        })
    }
}

fn replace<'a>(
    field: Cell<'a>,
    place: &Place,
    grid: GridRef<'a>,
    row: &Row<'_>,
    blank: char,
) -> Cell<'a> {
    match field {
        Cell::Json(json) if !place.path.is_empty() => {
            let string = serde_json::Value::from(row.line_of(grid, blank)).to_string();
            Cell::Json(splice(&json, &place.path, &string).map_or(json, Cow::Owned))
        }
        _ => Cell::Value(grid.into()),
    }
}

/// `json` with `new` in the place of the value that `path` leads to.
fn splice(json: &str, path: &[String], new: &str) -> Option<String> {
    let old = descend(json, path)?;
    let start = offset(json, old);
    Some([&json[..start], new, &json[start + old.len()..]].concat())
}

/// Writes a number or a truth value, which both formats spell alike.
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
