//! A grid in a JSON array.

use ninefold_core::Shape;

use super::cells::Cells;
use super::split;
use crate::json::{self, plain_text};
use crate::{Cause, Notation, Position};

pub(super) fn parse(json: &str, notation: &Notation) -> Result<Position, Cause> {
    plain(json, notation).map_or_else(|| cells(json, notation)?.position(notation), Ok)
}

/// Reads a value for each cell, or rows that are each a string or a value for each cell.
pub(super) fn cells(json: &str, notation: &Notation) -> Result<Cells, Cause> {
    json::check(json).map_err(|flaw| flaw.cause)?;
    let (items, size) = (json::values(json), notation.size());
    let first = items.first().copied().unwrap_or_default();
    match items.len() {
        rows if rows == size => {
            let rows: Result<Vec<_>, _> = items.iter().map(|json| row(json, notation)).collect();
            Ok(Cells::of_rows(rows?.iter()))
        }
        rows if Shape::SIZES.contains(&rows) && json::values(first).len() == rows => {
            Err(Cause::OtherSize(size, rows))
        }
        count if count == notation.cells() => values(&items, notation),
        2.. if first.len() > notation.cells() => Err(Cause::SeveralGrids),
        rows if rows <= size + 3 && first.len() >= size => Err(Cause::Rows(size, rows)),
        count => Err(Cause::Length(notation.cells(), count)),
    }
}

/// The fast path: one-digit numbers, flat or in rows.
fn plain(json: &str, notation: &Notation) -> Option<Position> {
    let mut bytes = json.strip_prefix('[')?.bytes().filter(|&byte| byte != b' ');
    let (is_nested, mut values) =
        (bytes.clone().next()? == b'[', Vec::with_capacity(notation.cells()));
    let (rows, width) =
        if is_nested { (notation.size(), notation.size()) } else { (1, notation.cells()) };
    let after = |left: usize| if left == 0 { b']' } else { b',' };
    for rows_left in (0..rows).rev() {
        (!is_nested || bytes.next()? == b'[').then_some(())?;
        for left in (0..width).rev() {
            values.push(notation.value(bytes.next().filter(u8::is_ascii_digit)?.into())?);
            (bytes.next()? == after(left)).then_some(())?;
        }
        (!is_nested || bytes.next()? == after(rows_left)).then_some(())?;
    }
    bytes.next().is_none().then(|| Position::of_values(notation.shape, &values))?
}

fn row(json: &str, notation: &Notation) -> Result<Cells, Cause> {
    let text = plain_text(json);
    let cells = if json.starts_with('[') {
        values(&json::values(json), notation)?
    } else {
        let foreign = text.chars().find(|&it| it.is_alphanumeric() && !notation.is_cell(it));
        let length = || Cause::RowLength(notation.size(), split::loosely(&text, notation).len());
        split::split(&text, notation)
            .ok_or_else(|| foreign.map_or_else(length, Cause::Character))?
    };
    match cells.len() {
        count if count == notation.size() => Ok(cells),
        count => Err(Cause::RowLength(notation.size(), count)),
    }
}

fn values(items: &[&str], notation: &Notation) -> Result<Cells, Cause> {
    let mut cells = Cells::default();
    for &item in items {
        let text = if item == "null" { item.into() } else { plain_text(item) };
        let token = if text == " " { &text } else { text.trim() };
        let wrong = |cells: &mut Cells| {
            cells.read("", notation).filter(|_| notation.is_lenient && token.parse::<f64>().is_ok())
        };
        let cell = cells.read(token, notation).or_else(|| wrong(&mut cells));
        cell.ok_or_else(|| Cause::value(notation.size(), &text))?;
    }
    Ok(cells)
}
