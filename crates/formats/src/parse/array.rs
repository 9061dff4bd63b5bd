//! A grid in a JSON array.

use ninefold_core::Shape;

use super::notation::{Cells, Notation};
use super::position::Position;
use super::punctuation::is_decoration;
use crate::cause::Cause;
use crate::json::{elements, plain_text};

/// Reads a value for each cell, or rows that are each a string or a value for each cell.
pub(super) fn parse(json: &str, notation: &Notation) -> Result<Position, Cause> {
    if let Some(position) = plain(json, notation) {
        return Ok(position);
    }
    let (items, size) = (elements(json)?, notation.size());
    let first = items.first().copied().unwrap_or_default();
    let mut cells = Cells::new();
    match items.len() {
        rows if rows == size => {
            items.iter().try_for_each(|row| push_row(row, notation, &mut cells))?;
        }
        rows if first.starts_with('[')
            && Shape::SIZES.contains(&rows)
            && elements(first).is_ok_and(|row| row.len() == rows) =>
        {
            return Err(Cause::OtherSize(size, rows));
        }
        count if count == notation.cells() => {
            items
                .iter()
                .try_for_each(|item| cell(item, notation).map(|value| cells.push(value)))?;
        }
        2.. if first.len() > notation.cells() => return Err(Cause::SeveralGrids),
        rows if rows <= size + 3 && first.len() >= size => return Err(Cause::Rows(size, rows)),
        count => return Err(Cause::Length(notation.cells(), count)),
    }
    cells.position(notation)
}

/// The fast path: one-digit numbers, flat or in rows.
fn plain(json: &str, notation: &Notation) -> Option<Position> {
    let mut bytes = json.strip_prefix('[')?.bytes().filter(|&byte| byte != b' ');
    let (is_nested, mut cells) = (bytes.clone().next()? == b'[', Cells::new());
    let (rows, width) =
        if is_nested { (notation.size(), notation.size()) } else { (1, notation.cells()) };
    let after = |left: usize| if left == 0 { b']' } else { b',' };
    for rows_left in (0..rows).rev() {
        (!is_nested || bytes.next()? == b'[').then_some(())?;
        for left in (0..width).rev() {
            cells.push(notation.value(bytes.next().filter(u8::is_ascii_digit)?.into())?);
            (bytes.next()? == after(left)).then_some(())?;
        }
        (!is_nested || bytes.next()? == after(rows_left)).then_some(())?;
    }
    bytes.next().is_none().then(|| cells.position(notation).ok())?
}

fn push_row(row: &str, notation: &Notation, cells: &mut Cells) -> Result<(), Cause> {
    let before = cells.count;
    if row.starts_with('[') {
        for item in elements(row)? {
            cells.push(cell(item, notation)?);
        }
    } else {
        let text = plain_text(row);
        let words = || text.split(is_decoration).filter(|word| !word.is_empty());
        if words().count() == notation.size() {
            words().try_for_each(|word| cell(word, notation).map(|value| cells.push(value)))?;
        } else {
            for symbol in text.chars().filter(|&c| !is_decoration(c) || c == notation.blank) {
                cells.push(notation.value(symbol).ok_or(Cause::Character(symbol))?);
            }
        }
    }
    match cells.count - before {
        count if count == notation.size() => Ok(()),
        count => Err(Cause::RowLength(notation.size(), count)),
    }
}

fn cell(json: &str, notation: &Notation) -> Result<u8, Cause> {
    let text = plain_text(json);
    let mut characters = text.trim().chars();
    let value = match (characters.next(), characters.next()) {
        (None, _) => Some(0),
        (Some(symbol), None) => notation.value(symbol),
        _ => notation.number(text.trim()),
    };
    value.ok_or_else(|| Cause::value(notation.size(), &text))
}
