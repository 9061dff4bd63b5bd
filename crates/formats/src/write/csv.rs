//! The `csv` format.

use std::borrow::Cow;

use super::carry::Carry;
use super::row::{Row, Value};
use super::table::{Cell, write_scalar};
use crate::batch::Record;
use crate::json::plain_text;
use crate::parse::punctuation::has_byte;

/// Writes `cell` and a comma.
#[inline(always)]
pub(super) fn write_cell(out: &mut Vec<u8>, cell: Cell<'_>, row: &Row<'_>, carry: Carry) {
    let (blank, is_guarded) = (carry.blank.unwrap_or('.'), !carry.is_unguarded);
    match cell {
        Cell::Field { text, is_json: true, .. } => write_text(out, &plain_text(text), is_guarded),
        Cell::Field { text, .. } | Cell::Value(Value::Text(text)) => {
            write_text(out, text, is_guarded)
        }
        Cell::Value(Value::Grid(grid)) if matches!(blank, '.' | '0') && row.is_plain(grid) => {
            row.write(out, grid, blank);
        }
        Cell::Value(Value::Grid(grid)) => write_text(out, &row.line(grid, blank), is_guarded),
        Cell::Value(value) => write_scalar(out, value, ""),
    }
    out.push(b',');
}

/// Writes the fields of `record` and a comma in one piece, if none needs quotes or a guard. It says
/// whether it did.
#[inline(always)]
pub(super) fn write_fields(out: &mut Vec<u8>, record: Record<'_>) -> bool {
    let fields = record.joined_fields(starts_plainly);
    let fields = fields.filter(|it| !has_byte(it.as_bytes(), is_special));
    fields
        .inspect(|fields| [fields, ","].iter().for_each(|it| out.extend_from_slice(it.as_bytes())))
        .is_some()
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

/// Writes a field, so that both a CSV parser and a spreadsheet take it for the text that it is.
#[inline]
fn write_text(out: &mut Vec<u8>, text: &str, is_guarded: bool) {
    // Most are a word, such as a status.
    if text.bytes().all(|byte| byte.is_ascii_lowercase())
        || (text.bytes().next().is_some_and(starts_plainly) && !needs_quotes(text))
    {
        out.extend_from_slice(text.as_bytes());
    } else {
        write_quoted(out, &if is_guarded { guarded(text) } else { text.into() });
    }
}

/// Writes `text`, in quotes if it needs them.
fn write_quoted(out: &mut Vec<u8>, text: &str) {
    // Unquoted, a row that starts with # or % would read back as a comment.
    if !needs_quotes(text) && !text.starts_with(['#', '%']) {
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

#[inline]
fn needs_quotes(text: &str) -> bool {
    has_byte(text.as_bytes(), |byte| is_special(byte) | (byte == b','))
}

fn is_formula(text: &str) -> bool {
    let text = text.trim_start_matches('\'').trim_start();
    let is_number = || {
        text.ends_with(|last: char| last.is_ascii_digit() || last == '.')
            && text.replacen(',', ".", 1).parse::<f64>().is_ok()
    };
    text.starts_with(['=', '@']) || (text.starts_with(['+', '-']) && text.len() > 1 && !is_number())
}
