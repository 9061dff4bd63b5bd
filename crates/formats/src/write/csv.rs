//! The `csv` format.

use std::collections::HashMap;

use super::fields::{self, Field, Layout};
use super::picture::write_cells;
use super::{NewColumn, Row, Value};
use crate::Record;
use crate::read::plain_text;

/// The columns that the first record fixed, and how the latest record's match them.
#[derive(Clone, Debug)]
pub(super) struct Table {
    names: Vec<String>,
    puzzle: Option<usize>,
    result_count: usize,
    layout: Layout,
    /// For each of `names`, its column in `layout`.
    sources: Vec<Option<usize>>,
    /// The columns of `layout` that are not among `names`.
    left_out: Vec<usize>,
}

impl Table {
    /// Writes the header.
    pub(super) fn start(out: &mut Vec<u8>, first: Option<Record<'_>>, results: &[String]) -> Table {
        let layout = first.and_then(Record::columns).cloned();
        let names = fields::input_names(&layout);
        for name in names.iter().chain(&fields::result_names(&names, results)) {
            write_text(out, name);
            out.push(b',');
        }
        end_row(out);
        Table {
            sources: (0..names.len()).map(Some).collect(),
            left_out: Vec::new(),
            puzzle: puzzle_index(&layout),
            result_count: results.len(),
            names,
            layout,
        }
    }

    pub(super) fn write(
        &mut self,
        out: &mut Vec<u8>,
        row: &Row<'_>,
        blank: char,
    ) -> Result<(), NewColumn> {
        if !fields::has_layout(row, &self.layout) {
            self.match_names(fields::layout_of(row));
        }
        for source in &self.sources {
            match source.map(|index| fields::input_field(row, index, blank)) {
                Some(Field::Value(value)) => write_value(out, value, blank),
                Some(Field::Json(json)) => write_text(out, &plain_text(&json)),
                None => {}
            }
            out.push(b',');
        }
        for index in 0..self.result_count {
            write_value(out, row.result(index), blank);
            out.push(b',');
        }
        end_row(out);
        match self.left_out.first() {
            Some(&index) => {
                Err(NewColumn { name: fields::input_names(&self.layout).remove(index) })
            }
            None => Ok(()),
        }
    }

    /// Matches columns by name. The puzzles go under each other whatever their columns are called.
    fn match_names(&mut self, layout: Layout) {
        let names = fields::input_names(&layout);
        let mut unmatched: HashMap<&str, usize> =
            names.iter().map(String::as_str).zip(0..).collect();
        self.sources = self.names.iter().map(|name| unmatched.remove(name.as_str())).collect();
        for (source, name) in self.sources.iter_mut().zip(&self.names) {
            if source.is_none() {
                let same = unmatched.keys().filter(|other| other.eq_ignore_ascii_case(name)).min();
                *source = same.copied().and_then(|other| unmatched.remove(other));
            }
        }
        if let (Some(ours), Some(theirs)) = (self.puzzle, puzzle_index(&layout))
            && self.sources[ours].is_none()
        {
            self.sources[ours] = unmatched.remove(names[theirs].as_str());
        }
        self.left_out = unmatched.into_values().collect();
        self.left_out.sort_unstable();
        self.layout = layout;
    }
}

fn puzzle_index(layout: &Layout) -> Option<usize> {
    layout.as_ref().map_or(Some(0), |columns| Some(columns.puzzle.as_ref()?.index))
}

/// Turns the comma after the last field into a line end.
fn end_row(out: &mut Vec<u8>) {
    out.pop();
    out.push(b'\n');
}

#[inline]
fn write_value(out: &mut Vec<u8>, value: Value<'_>, blank: char) {
    match value {
        Value::Text(text) => write_text(out, text),
        Value::Grid(grid) if matches!(blank, '.' | '0') => write_cells(out, grid, blank),
        Value::Grid(grid) => write_text(out, &grid.line(blank).to_string()),
        _ => fields::write_scalar(out, value, ""),
    }
}

/// Writes a field, so that both a CSV parser and a spreadsheet take it for the text that it is.
#[inline]
fn write_text(out: &mut Vec<u8>, text: &str) {
    let starts_plainly =
        text.starts_with(|first: char| first.is_ascii_alphanumeric() || first == '.');
    if starts_plainly && !has_special(text.as_bytes()) {
        out.extend_from_slice(text.as_bytes());
    } else {
        write_guarded(out, text);
    }
}

fn write_guarded(out: &mut Vec<u8>, text: &str) {
    let guard = if is_formula(text) { "'" } else { "" };
    // Unquoted, a row that starts with # or % would read back as a comment.
    if !has_special(text.as_bytes()) && !text.starts_with(['#', '%']) {
        return out.extend(guard.bytes().chain(text.bytes()));
    }
    out.push(b'"');
    out.extend(guard.bytes());
    let start = out.len();
    out.resize(start + 2 * text.len(), 0);
    let (_, _, written) = csv_core::quote(text.as_bytes(), &mut out[start..], b'"', b'\\', true);
    out.truncate(start + written);
    out.push(b'"');
}

/// Whether a field needs quotes. Semicolons and tabs count, since some spreadsheets split on them.
#[inline]
fn has_special(bytes: &[u8]) -> bool {
    let is_special = |byte: u8| (byte == b',') | (byte == b';') | (byte == b'"') | (byte < b' ');
    // A fold has no early exit, so it compiles to vector instructions.
    let any = |bytes: &[u8]| bytes.iter().fold(false, |found, &byte| found | is_special(byte));
    let (blocks, rest) = bytes.as_chunks::<16>();
    blocks.iter().any(|block| any(block)) || any(rest)
}

fn is_formula(text: &str) -> bool {
    let text = text.trim_start();
    let is_number = || {
        text.ends_with(|last: char| last.is_ascii_digit() || last == '.')
            && text.replacen(',', ".", 1).parse::<f64>().is_ok()
    };
    text.starts_with(['=', '@']) || (text.starts_with(['+', '-']) && text.len() > 1 && !is_number())
}
