//! A grid in one field of a table, or in one JSON string.

use super::cells::{SHORTEST_RUN, Symbols, is_separator};
use super::{json, refusal, text};
use crate::Batch;
use crate::batch::Position;
use crate::fault::{Cause, Flaw, offset};

/// Reads a field, which may hold its grid in any layout.
#[inline]
pub(super) fn parse(field: &str, symbols: Symbols) -> Result<Position, Flaw> {
    match symbols.plain(field.as_bytes()) {
        Some(grid) => Ok(grid.into()),
        None => parse_slowly(field, symbols),
    }
}

fn parse_slowly(field: &str, symbols: Symbols) -> Result<Position, Flaw> {
    let trimmed = field.trim();
    let whole = |cause: Cause| cause.in_part(field, trimmed);
    if trimmed.is_empty() {
        return Err(whole(Cause::Empty));
    }
    if let Some(cause) = refusal::explain(trimmed) {
        return Err(whole(cause));
    }
    if trimmed.is_ascii() && !trimmed.contains(is_separator) && !trimmed.contains('!') {
        let grid = symbols.run(trimmed).map_err(|flaw| flaw.moved(offset(field, trimmed)));
        return Ok(grid?.into());
    }
    if trimmed.starts_with('[')
        && let Ok(grid) = json::array(trimmed, symbols)
    {
        return Ok(grid.into());
    }
    parse_text(field, symbols).map_err(whole)
}

/// Reads free text that should have just one grid.
pub(super) fn parse_text(field: &str, symbols: Symbols) -> Result<Position, Cause> {
    let (mut parser, mut batch) = (text::Parser::new(symbols), Batch::default());
    parser.parse(field, 1, &mut batch);
    parser.finish(&mut batch);
    let mut records = batch.records();
    let record = records.next().ok_or(Cause::NoGrid)?;
    let grid = *record.puzzle().map_err(|fault| fault.cause.clone())?;
    match records.next() {
        Some(other) => {
            Err(other.puzzle().map_or_else(|fault| fault.cause.clone(), |_| Cause::SeveralGrids))
        }
        None => Ok(Position { grid, marks: record.marks().copied().map(Box::new) }),
    }
}

/// What a field seems to hold, for telling the columns apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    /// A grid with blanks, or an attempt at a grid.
    Puzzle,
    FullGrid,
    Other,
}

impl Content {
    pub(super) fn of_position(position: &Position) -> Content {
        if position.grid.is_full() { Content::FullGrid } else { Content::Puzzle }
    }

    /// A grid with other text after it does not count, since the delimiter may be the wrong one.
    pub(super) fn of(field: &str, symbols: Symbols) -> Content {
        let field = field.trim_matches([' ', '\'', '"', '\r', '\n']);
        if field.len() < SHORTEST_RUN {
            return Content::Other;
        }
        let is_one_run = !field.contains(is_separator);
        let has_run = || field.split(is_separator).any(|part| symbols.resembles_run(part));
        match parse(field, symbols) {
            Ok(position) if is_one_run || !has_run() => Content::of_position(&position),
            Err(_) if is_one_run && symbols.resembles_run(field) => Content::Puzzle,
            _ => Content::Other,
        }
    }
}
