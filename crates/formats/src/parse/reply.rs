//! The answer in a reply, which may also restate the puzzle, think aloud and make drafts.

use ninefold_core::GridRef;

use super::notation::Notation;
use super::position::Position;
use super::punctuation::is_separator;
use super::{field, run, text};
use crate::cause::Cause;
use crate::json::plain_text;

const OPEN: &str = "<answer>";
const CLOSE: &str = "</answer>";

/// Markdown and LaTeX that may touch the cells of a grid, and what is read in its place.
const MARKUP: [(&str, &str); 7] = [
    ("\\hline", " "),
    ("\\\\", "\n"),
    ("\\n", "\n"),
    ("```", "\n"),
    ("&", " "),
    ("#", " "),
    ("$", " "),
];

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
    if let Some(position) = field::plain_rows(text.trim(), notation) {
        return Ok(position);
    }
    let alone = || field::parse(text, notation).map_err(|flaw| flaw.cause);
    if !text.trim().contains(is_separator) {
        return alone();
    }
    let records = text::Parser::for_prose(notation).read_all(&plain(text, notation)).records;
    let is_copy =
        |grid: &&Position| puzzle.is_some_and(|p| p.values() == grid.grid.as_ref().values());
    let mut grids = records.iter().rev().flatten();
    match grids.clone().find(|grid| !is_copy(grid)) {
        Some(grid) => Ok(grid.clone()),
        None => alone().or_else(|cause| match (grids.next(), records.last()) {
            (Some(copy), _) => Ok(copy.clone()),
            (None, Some(Err(last))) => Err(last.clone()),
            _ => Err(cause),
        }),
    }
}

/// `text` without its markup, and with each grid apart from the words around it.
fn plain(text: &str, notation: &Notation) -> String {
    let mut text = without_tags(text);
    for (markup, space) in MARKUP {
        if text.contains(markup) {
            text = text.replace(markup, space);
        }
    }
    let mut lines = String::with_capacity(text.len());
    for line in text.lines() {
        // Stars and a full stop are blanks, unless they leave a row or a grid too long.
        let is_row = |line: &str| text::is_row(line, notation);
        let bare = line.replace("**", "");
        let after_label = bare.rsplit_once(':').map_or(bare.as_str(), |(_, rest)| rest);
        let candidates = [line, &bare, after_label, after_label.trim_end().trim_end_matches('.')];
        if let Some(row) = candidates.into_iter().find(|line| is_row(line)) {
            lines.extend([row, "\n"]);
        } else if run::find(line, notation).next().is_some() {
            run::find(line, notation).for_each(|run| lines.extend([trimmed(run, notation), "\n"]));
        } else {
            let is_grid = |line: &&str| field::parse_text(line, notation).is_ok();
            lines.extend([candidates.into_iter().find(is_grid).unwrap_or(line), "\n"]);
        }
    }
    lines
}

/// `run` without the emphasis or the full stop that makes it too long.
fn trimmed<'a>(run: &'a str, notation: &Notation) -> &'a str {
    let sentence = run.strip_suffix(['.', '!']).unwrap_or(run);
    let candidates = [run, sentence, run.trim_matches('*'), sentence.trim_matches('*')];
    candidates.into_iter().find(|run| run.len() == notation.cells()).unwrap_or(run)
}

/// `text` with a line end for each tag, such as `</think>`.
fn without_tags(text: &str) -> String {
    let mut pieces = text.split('<');
    let mut rest = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_name =
            |name: &str| name.chars().all(|c| c.is_ascii_alphabetic() || "/_|".contains(c));
        match piece.split_once('>').filter(|(name, _)| is_name(name)) {
            Some((_, after)) => rest.extend(["\n", after]),
            None => rest.extend(["<", piece]),
        }
    }
    rest
}
