//! The answer in a reply, which may also restate the puzzle, think aloud and make drafts.

use ninefold_core::GridRef;

use super::notation::Notation;
use super::position::Position;
use super::punctuation::is_separator;
use super::{field, places};
use crate::cause::Cause;
use crate::json::plain_text;

const OPEN: &str = "<answer>";
const CLOSE: &str = "</answer>";

/// What the last `<answer>` tags hold, or else the last whole grid.
///
/// A copy of `puzzle` is the answer only if the reply has no other grid.
#[inline]
pub(crate) fn answer(
    reply: &str,
    puzzle: Option<GridRef<'_>>,
    notation: &Notation,
) -> Result<Position, Cause> {
    match notation.plain(reply.as_bytes()) {
        Some(position) => Ok(position),
        None => search(reply, puzzle, notation),
    }
}

/// The same for a JSON value, which may also be an array of cells or of rows.
#[inline]
pub(crate) fn answer_in_json(
    json: &str,
    puzzle: Option<GridRef<'_>>,
    notation: &Notation,
) -> Result<Position, Cause> {
    match json.as_bytes() {
        [b'"', cells @ .., b'"'] => {
            notation.plain(cells).map_or_else(|| answer(&plain_text(json), puzzle, notation), Ok)
        }
        _ => field::parse_json(json, notation).map_err(|flaw| flaw.cause),
    }
}

fn search(
    reply: &str,
    puzzle: Option<GridRef<'_>>,
    notation: &Notation,
) -> Result<Position, Cause> {
    let lowercase = reply.to_ascii_lowercase();
    let end = lowercase.rfind(CLOSE);
    let Some(start) = lowercase[..end.unwrap_or(reply.len())].rfind(OPEN) else {
        return last_grid(reply, puzzle, notation);
    };
    let inside = &reply[start + OPEN.len()..end.unwrap_or(reply.len())];
    match last_grid(inside, puzzle, notation) {
        // A tag that is never closed may be only spoken of.
        Err(Cause::NoGrid | Cause::Empty) if end.is_none() => last_grid(reply, puzzle, notation),
        Err(Cause::Empty) => Err(Cause::NoGrid),
        answer => answer,
    }
}

fn last_grid(
    text: &str,
    puzzle: Option<GridRef<'_>>,
    notation: &Notation,
) -> Result<Position, Cause> {
    if !text.trim().contains(is_separator)
        && let Ok(position) = field::parse(text, notation)
    {
        return Ok(position);
    }
    let spots = places::in_text(text, notation);
    let is_copy =
        |grid: &&Position| puzzle.is_some_and(|it| it.values() == grid.grid.as_ref().values());
    let mut grids = spots.iter().rev().flat_map(|spot| &spot.position);
    match grids.clone().find(|grid| !is_copy(grid)).or_else(|| grids.next()) {
        Some(grid) => Ok(grid.clone()),
        None => match spots.last() {
            Some(spot) => spot.position.clone(),
            None => field::parse(text, notation).map_err(|flaw| flaw.cause),
        },
    }
}
