//! Finds a puzzle deep in a record, as in the messages of a chat.

use crate::cause::Advice;
use crate::columns;
use crate::fault::ReadError;
use crate::json::children;
use crate::limits::NESTING;
use crate::options::Options;
use crate::parse::field::Content;
use crate::parse::notation::Notation;
use crate::read::choice::{self, Sample};

/// The key of the puzzle in `record`, or else the dotted path to it.
pub(super) fn puzzle_path(
    record: &str,
    sample: &Sample<'_>,
    options: &Options,
    notation: &Notation,
) -> Result<Option<String>, ReadError> {
    let key = sample.puzzle(options);
    let is_named = |index: usize| {
        let is_nested = children(record).values[index].starts_with(['{', '[']);
        choice::is_puzzle_name(&sample.names[index])
            && (!is_nested || sample.contents[index].is_grid())
    };
    // A full grid with no usual name may well be the answer to a puzzle that lies deeper.
    if !matches!(key, Ok(Some(index)) if is_named(index))
        && !sample.contents.contains(&Content::Puzzle)
    {
        let mut paths: Vec<_> =
            puzzles(record, notation).iter().map(|path| path.join(".")).collect();
        let answers = options.solution_column.as_deref().unwrap_or_default();
        paths.retain(|path| columns::find(&[path], answers).is_none());
        if let Some(path) = choice::only(paths.iter(), Advice::ChoosePuzzles)? {
            return Ok(Some(path.clone()));
        }
    }
    Ok(key?.map(|index| sample.names[index].clone()))
}

/// The path to each puzzle inside `json`.
///
/// If some have a usual name for puzzles, the others are left out. Answers always are.
fn puzzles(json: &str, notation: &Notation) -> Vec<Vec<String>> {
    let mut paths = Vec::new();
    search(json, &mut Vec::new(), &mut paths, notation);
    let is_named = |path: &Vec<String>| path.last().is_some_and(|key| choice::is_puzzle_name(key));
    if paths.iter().any(is_named) {
        paths.retain(is_named);
    }
    paths
}

fn search(json: &str, path: &mut Vec<String>, found: &mut Vec<Vec<String>>, notation: &Notation) {
    let members = children(json);
    for (key, value) in members.keys.iter().zip(members.values) {
        if value.len() < notation.cells() || path.len() == NESTING || choice::is_solution_name(key)
        {
            continue;
        }
        path.push(key.to_string());
        match Content::of_json(value, notation) {
            Content::Puzzle => found.push(path.clone()),
            Content::FullGrid => {}
            _ => search(value, path, found, notation),
        }
        path.pop();
    }
}
