//! The `csv` format.

use std::borrow::Cow;

use super::table::{Cell, write_scalar};
use crate::json::plain_text;
use crate::parse::punctuation::has_byte;
use crate::{Carry, Record, Row, Value};

/// Writes `cell` and a comma.
#[inline(always)]
pub(super) fn write_cell(out: &mut Vec<u8>, cell: Cell<'_>, row: &Row<'_>, carry: Carry) {
    let (blank, is_guarded) = (carry.blank.unwrap_or('.'), !carry.is_unguarded);
    match cell {
        Cell::Field { text, is_json, .. } => write_field(out, text, is_json, is_guarded),
        Cell::Value(Value::Text(text)) => write_field(out, text, false, is_guarded),
        Cell::Value(Value::Grid(grid)) if matches!(blank, '.' | '0') && row.is_plain(grid) => {
            row.write(out, grid, blank);
        }
        Cell::Value(Value::Grid(grid)) => write_text(out, &row.line(grid, blank), is_guarded),
        Cell::Value(value) => write_scalar(out, value, ""),
    }
    out.push(b',');
}

/// Writes each field of the record of `row`, which has columns, and a comma.
#[inline(always)]
pub(super) fn write_fields(out: &mut Vec<u8>, record: Record<'_>, row: &Row<'_>, carry: Carry) {
    // Most rows need no quotes and no guard, and can go in one piece.
    let joined = record.joined_fields(starts_plainly).filter(|_| row.edits.is_empty());
    if let Some(fields) = joined.filter(|it| !has_byte(it.as_bytes(), is_special)) {
        out.extend_from_slice(fields.as_bytes());
        return out.push(b',');
    }
    let (is_json, mut edits) = (record.heading().json, row.edits.iter().peekable());
    for (index, text) in record.fields().enumerate() {
        let text = edits.next_if(|edit| edit.0 == index).map_or(text, |edit| &edit.1);
        write_field(out, text, is_json, !carry.is_unguarded);
        out.push(b',');
    }
}

/// Writes a row of plain text.
#[cfg(feature = "containers")]
pub(crate) fn write_row(out: &mut Vec<u8>, fields: impl Iterator<Item = String>) {
    for field in fields {
        write_text(out, &field, true);
        out.push(b',');
    }
    end_row(out);
}

/// Turns the comma after the last field into a line end.
pub(super) fn end_row(out: &mut Vec<u8>) {
    out.pop();
    out.push(b'\n');
}

/// `text`, with an apostrophe in front if a spreadsheet would otherwise run it as a formula.
/// What looks as if it had one already gets another, so that the reader can always take one off.
pub fn guarded(text: &str) -> Cow<'_, str> {
    if is_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// The text that `field` was [`guarded`] from.
#[inline]
pub(crate) fn unguarded(field: &str) -> &str {
    field.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(field)
}

/// Writes a field. Most are a grid, a word or a number, which one look shows to need nothing done.
#[inline(always)]
fn write_field(out: &mut Vec<u8>, text: &str, is_json: bool, is_guarded: bool) {
    let bare = match text.as_bytes() {
        [b'"', bare @ .., b'"'] if is_json => bare,
        b"null" if is_json => return,
        bare => bare,
    };
    let is_doubtful = |byte: u8| (byte <= b',') | (byte == b';') | (byte == b'\\');
    if bare.first().is_none_or(|&first| starts_plainly(first)) && !has_byte(bare, is_doubtful) {
        return out.extend_from_slice(bare);
    }
    write_text(out, &if is_json { plain_text(text) } else { text.into() }, is_guarded);
}

/// Writes `text`, so that both a CSV parser and a spreadsheet take it for the text that it is.
fn write_text(out: &mut Vec<u8>, text: &str, is_guarded: bool) {
    let text = &*if is_guarded { guarded(text) } else { text.into() };
    let needs_quotes = has_byte(text.as_bytes(), |byte| is_special(byte) | (byte == b','));
    // Unquoted, a row that starts with # or % would read back as a comment.
    if !needs_quotes && !text.starts_with(['#', '%']) {
        return out.extend_from_slice(text.as_bytes());
    }
    out.push(b'"');
    let start = out.len();
    out.resize(start + 2 * text.len(), 0);
    let (_, _, written) = csv_core::quote(text.as_bytes(), &mut out[start..], b'"', b'\\', true);
    out.truncate(start + written);
    out.push(b'"');
}

fn starts_plainly(first: u8) -> bool {
    first.is_ascii_alphanumeric() || first == b'.'
}

/// Whether `byte` calls for quotes, as a comma does. Some spreadsheets split on semicolons and tabs.
#[inline(always)]
fn is_special(byte: u8) -> bool {
    (byte == b';') | (byte == b'"') | (byte < b' ')
}

fn is_formula(text: &str) -> bool {
    let text = text.trim_start_matches('\'').trim_start();
    let is_number = || {
        text.ends_with(|last: char| last.is_ascii_digit() || last == '.')
            && text.replacen(',', ".", 1).parse::<f64>().is_ok()
    };
    text.starts_with(['=', '@']) || (text.starts_with(['+', '-']) && text.len() > 1 && !is_number())
}
