//! The one puzzle in a field of a table, or in a JSON value.

use std::borrow::Cow;

use ninefold_core::Grid;

use super::line::{self, Line};
use super::punctuation::{is_missing, is_separator};
use super::{array, places, run, sized};
use crate::json::{is_chat, parts, plain_text, speaker};
use crate::{Cause, Flaw, Notation, Position, offset, variant};

/// The fast path of [`read`]: a classic grid's cells and nothing else, with no rules to add.
#[inline(always)]
pub(crate) fn plain(field: &str, is_json: bool, notation: &Notation) -> Option<Grid> {
    let cells = match field.as_bytes() {
        [b'"', cells @ .., b'"'] if is_json => cells,
        cells => Some(cells).filter(|_| !is_json)?,
    };
    notation.plain_grid(cells).filter(|_| notation.rules == 0 && !run::is_rounded(cells))
}

/// Reads the puzzle of a table's row or a JSON record, which may have been through a spreadsheet.
#[inline]
pub(crate) fn read(field: &str, is_json: bool, notation: &Notation) -> Result<Position, Flaw> {
    let digits = field.trim_matches('"').as_bytes();
    if digits.len() == notation.cells() && run::is_rounded(digits) {
        return Err(Cause::Rounded.at(0..field.len()));
    }
    if is_json { parse_json(field, notation) } else { parse(field, notation) }
}

/// Reads a field, which may hold its grid in any layout.
pub(crate) fn parse(field: &str, notation: &Notation) -> Result<Position, Flaw> {
    if let Some(position) = notation.plain(field.as_bytes()) {
        return Ok(position);
    }
    let trimmed = field.trim();
    let whole = |cause: Cause| cause.in_part(field, trimmed);
    if trimmed.is_empty() || is_missing(trimmed) {
        return Err(whole(if trimmed.is_empty() { Cause::Empty } else { Cause::Missing }));
    }
    if let Some(found) = variant::find(field, notation) {
        return found.read(field, notation);
    }
    if let Some(position) = places::lone_run(field, notation) {
        return Ok(position);
    }
    if let Some(flaw) = run::spaces_as_blanks(field, notation) {
        return Err(flaw);
    }
    if trimmed.is_ascii()
        && !trimmed.trim_start_matches('#').contains(is_separator)
        && !trimmed.contains('!')
    {
        return run::parse(trimmed, notation).map_err(|flaw| flaw.moved(offset(field, trimmed)));
    }
    if let Some(cause) = run::explain(trimmed, notation) {
        return Err(whole(cause));
    }
    if trimmed.starts_with('[')
        && let Ok(position) = array::parse(trimmed, notation)
    {
        return Ok(position);
    }
    parse_text(field, notation).map_err(whole)
}

/// The puzzle of a text: its one grid with blanks, leaving out examples that the text solves itself.
/// With no such grid, it is the one full grid. Later grids may fill it in.
pub(crate) fn parse_text(text: &str, notation: &Notation) -> Result<Position, Cause> {
    let mut spots = places::in_text(text, notation);
    // A few numbers in a sentence are no attempt at a puzzle.
    spots.retain(|spot| spot.position.is_ok() || spot.values.len() >= notation.shortest_run());
    // A grid with no clue shows the form of an answer.
    drop_unless_all(&mut spots, |spot| spot.values.iter().all(|&value| value == 0));
    let shown = is_chat(text).then(|| parts(text).find(|it| shows_example(it.1, notation)));
    if let Some((_, message)) = shown.flatten() {
        let span = offset(text, message)..offset(text, message) + message.len();
        drop_unless_all(&mut spots, |spot| spot.cells.iter().any(|it| span.contains(&it.start)));
    }
    let (full, mut open): (Vec<_>, Vec<_>) =
        spots.into_iter().partition(|it| !it.values.contains(&0));
    let is_solved = |puzzle: &Position| {
        // An example's solution is near it, and to try them all would take quadratic time.
        let mut near = full.iter().take(16).flat_map(|spot| &spot.position);
        near.any(|solution| solution.keeps(puzzle.grid.as_ref()))
    };
    drop_unless_all(&mut open, |spot| spot.position.as_ref().is_ok_and(is_solved));
    let grids = if open.is_empty() { full } else { open };
    let mut whole = grids.iter().flat_map(|spot| &spot.position);
    let first = whole.next();
    match grids.iter().find_map(|spot| spot.position.clone().err()) {
        _ if first.is_some_and(|it| whole.any(|other| other != it && !other.adds_to(it))) => {
            Err(Cause::SeveralGrids)
        }
        Some(damage) => Err(damage),
        None => first.cloned().ok_or_else(|| diagnose(text, notation)),
    }
}

/// Whether `json` is a system message with a second grid.
pub(crate) fn shows_example(json: &str, notation: &Notation) -> bool {
    speaker(json) == Some("system") && places::find(json, true, notation).len() > 1
}

/// Drops the `items` that `are_weak`, if there are others.
pub(crate) fn drop_unless_all<T>(items: &mut Vec<T>, are_weak: impl Fn(&T) -> bool) {
    if !items.iter().all(&are_weak) {
        items.retain(|item| !are_weak(item));
    }
}

/// What is wrong with the first line that would be a bad record in a file.
pub(super) fn diagnose(text: &str, notation: &Notation) -> Cause {
    let cause = |line| match line::classify(line, notation) {
        Line::Bad(flaw) | Line::Row(_, Some(flaw)) => Some(flaw.cause),
        Line::Row(..) => Some(Cause::Rows(notation.size(), text.trim().lines().count())),
        Line::Runs => Some(run::parse(run::find(line, notation).next()?, notation).err()?.cause),
        _ => None,
    };
    text.lines().take(notation.size()).find_map(cause).unwrap_or(Cause::NoGrid)
}

/// Reads a JSON value: a string in any layout, or an array of cells or of rows.
#[inline]
fn parse_json(json: &str, notation: &Notation) -> Result<Position, Flaw> {
    let whole = |cause: Cause| cause.at(0..json.len());
    match json.as_bytes() {
        [b'[', ..] => return array::parse(json, notation).map_err(whole),
        [b'{', ..] if variant::is_object(json) => return parse(json, notation),
        [b'{', ..] => return Err(whole(Cause::NoGrid)),
        _ => {}
    }
    match plain_text(json) {
        Cow::Borrowed(text) => {
            parse(text, notation).map_err(|flaw| flaw.moved(json.starts_with('"').into()))
        }
        Cow::Owned(text) => parse(&text, notation).map_err(|flaw| whole(flaw.cause)),
    }
}

/// What a field seems to hold, for telling the columns apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    /// A grid with blanks, or an attempt at a grid.
    Puzzle,
    FullGrid,
    /// A puzzle's line among other text, as in a prompt, or when the delimiter is the wrong one.
    Mention,
    /// Text with more than one puzzle.
    Several,
    Other,
}

impl Content {
    pub(crate) fn of(field: &str, notation: &Notation) -> Content {
        if let Some(position) = notation.plain(field.as_bytes()) {
            return Content::of_position(&position);
        }
        if let Some(found) = variant::find(field, notation) {
            let is_alone = found.text.len() >= field.trim().trim_matches(['\'', '"']).len();
            return if is_alone { Content::Puzzle } else { Content::Mention };
        }
        if run::spaces_as_blanks(field, notation).is_some() {
            return Content::Puzzle;
        }
        let field = field.trim_matches([' ', '\'', '"', '\r', '\n']);
        if field.len() < notation.shortest_run() {
            return Content::Other;
        }
        let is_one_run = !field.contains(is_separator);
        let has_run = || run::find(field, notation).next().is_some();
        match parse(field, notation) {
            Ok(position) if is_one_run || !has_run() => Content::of_position(&position),
            Ok(position) if !position.is_full() => Content::Mention,
            Err(Flaw { cause: Cause::SeveralGrids, .. }) => Content::Several,
            Err(_) if is_one_run && run::resembles(field, notation) => Content::Puzzle,
            _ => Content::Other,
        }
    }

    /// What a JSON value holds, at any size.
    pub(crate) fn of_json(json: &str, notation: &Notation) -> Content {
        let content = Content::of_value(json, notation);
        let is_long_list = json.starts_with('[') && json.len() > 1 << 16;
        let may_fit = content == Content::Other && !json.starts_with('{') && !is_long_list;
        let position = may_fit.then(|| sized::at_other_size(json, true, notation)).flatten();
        // An identifier may be sixteen digits, but is mostly zeros.
        let own = position.and_then(|it| it.own);
        own.filter(|own| own.size() > 4 || json.contains(['3', '4', '.', ',']))
            .map_or(content, |own| Content::of_value(json, &own))
    }

    fn of_value(json: &str, notation: &Notation) -> Content {
        match parse_json(json, notation) {
            Ok(position) => Content::of_position(&position),
            Err(Flaw { cause: Cause::Variant(_), .. }) => Content::Puzzle,
            Err(_) if json.starts_with(['[', '{']) => Content::Other,
            Err(Flaw { cause: Cause::SeveralGrids, .. }) => Content::Several,
            // Only a line that may be a damaged puzzle needs a second look.
            Err(_) if json.contains("\\n") => Content::Other,
            Err(_) => Content::of(&plain_text(json), notation),
        }
    }

    pub(crate) fn is_grid(self) -> bool {
        matches!(self, Content::Puzzle | Content::FullGrid)
    }

    fn of_position(position: &Position) -> Content {
        let is_solution = position.is_full() && position.own.is_none();
        if is_solution { Content::FullGrid } else { Content::Puzzle }
    }
}
