//! Chooses the keys of the puzzle and its answer. They may lie deep, as in the messages of a chat.

use super::{bare_puzzle, trim_record};
use crate::cause::Advice;
use crate::columns::{self, Columns, Place};
use crate::fault::ReadError;
use crate::json::{check, descend, is_message, leaves, parts, values};
use crate::limits::COLUMNS;
use crate::options::Options;
use crate::parse::field::{self, Content};
use crate::parse::notation::Notation;
use crate::parse::places;
use crate::parse::punctuation::is_comment;
use crate::read::choice::{self, Keys, Sample, is_puzzle_name, is_solution_name};
use crate::variant;

/// The keys, if the one record in `text` has a puzzle.
pub(in crate::read) fn settle(
    text: &str,
    options: &Options,
    notation: &Notation,
) -> Result<Option<Keys>, ReadError> {
    let record = String::from_iter(text.split_inclusive('\n').filter(|line| !is_comment(line)));
    let (record, mut keys) = (trim_record(&record), Keys::asked(options));
    if !record.starts_with('{') || variant::is_object(record) {
        let has_puzzle = record.starts_with('{') || bare_puzzle(record, notation).is_ok();
        return Ok(has_puzzle.then_some(keys));
    } else if check(record).is_err() || parts(record).nth(COLUMNS).is_some() {
        return Ok(None);
    }
    let names = columns::distinct(parts(record).map(|it| it.0.into()));
    let (columns, values) = (Columns::new(names, true, notation), values(record));
    let (names, value) = (&columns.names, |at| columns.value(at, |it| values.get(it).copied()));
    // Other sizes count only if no key has the source's.
    let of = |notation| {
        Vec::from_iter((0..).map_while(value).map(|json| Content::of_json(&json, &notation)))
    };
    let contents = Some(of(notation.fixed())).filter(|it| it.contains(&Content::Puzzle));
    let read = |index| field::among_words(&value(index)?, true, notation);
    let sample =
        Sample { names, contents: &contents.unwrap_or_else(|| of(*notation)), read: &read };
    if keys.puzzle.is_none() {
        keys.puzzle = puzzle_path(record, &sample, options, notation)?;
        keys.sibling = keys.puzzle.as_ref().and_then(|path| sibling(record, path));
    }
    let path = keys.puzzle.as_deref();
    let Some(puzzle) = path.and_then(|path| Place::of(names, path)) else { return Ok(None) };
    let find = |path: &String| {
        Place::of(names, path).map_or_else(|| choice::asked(names, path), |it| Ok(it.index))
    };
    let taken = [Some(puzzle.index), keys.reference.as_ref().map(find).transpose()?];
    let beside = || {
        let parent = path?.rsplit_once('.')?.0;
        let (key, _) = parts(descend(record, Some(parent))?).find(|it| is_solution_name(&it.0))?;
        Some(format!("{parent}.{key}"))
    };
    let solution = sample.solution(taken).map(|index| names[index].clone()).or_else(beside);
    Ok(Some(Keys { solution: keys.solution.or(solution), ..keys }))
}

/// The key of the puzzle in `record`, or else the dotted path to it.
fn puzzle_path(
    record: &str,
    sample: &Sample<'_>,
    options: &Options,
    notation: &Notation,
) -> Result<Option<String>, ReadError> {
    let (key, content) = (sample.puzzle(options), |json: &str| Content::of_json(json, notation));
    let is_named = |index: usize| {
        let is_nested = parts(record).nth(index).is_some_and(|it| it.1.starts_with(['{', '[']));
        is_puzzle_name(&sample.names[index]) && (!is_nested || sample.contents[index].is_grid())
    };
    // A full grid with no usual name may well be the answer to a puzzle that lies deeper.
    let mut deep = Vec::new();
    if !matches!(key, Ok(Some(index)) if is_named(index))
        && !sample.contents.contains(&Content::Puzzle)
    {
        let is_opened = |json: &str| content(json) == Content::Other;
        deep.extend(parts(record).flat_map(|(key, json)| leaves(&key, json, &is_opened)));
    }
    let answers = options.solution_column.as_deref().unwrap_or_default();
    let is_answer = |path: &str| {
        path.split('.').any(is_solution_name) || columns::find(&[path], answers).is_some()
    };
    deep.retain(|(path, json)| !is_answer(path) && content(json) == Content::Puzzle);
    let is_named = |(path, _): &(String, &str)| path.rsplit('.').take(1).all(is_puzzle_name);
    if deep.iter().any(is_named) {
        deep.retain(is_named);
    }
    // A system message with a second grid shows an example.
    let is_asked = |(path, json): &(String, &str)| {
        let role = path.rsplit_once('.').map(|(message, _)| format!("{message}.role"));
        role.is_none_or(|role| descend(record, Some(&role)) != Some("\"system\""))
            || places::find(json, true, notation).len() < 2
    };
    if deep.iter().any(is_asked) {
        deep.retain(is_asked);
    }
    // A prompt may repeat the puzzle of another field.
    deep.dedup_by_key(|(path, json)| field::read(json, true, notation).map_err(|_| path.clone()));
    match choice::only(deep.iter().map(|leaf| &leaf.0), Advice::ChoosePuzzles)? {
        Some(path) => Ok(Some(path.clone())),
        None => Ok(key?.map(|index| sample.names[index].clone())),
    }
}

/// The same `path` through the next element of its last list, if another puzzle there would be lost.
fn sibling(record: &str, path: &str) -> Option<String> {
    let mut keys: Vec<String> = path.split('.').map(str::to_owned).collect();
    let (depth, index) =
        (1..keys.len()).rev().find_map(|it| Some((it, keys[it].parse::<usize>().ok()?)))?;
    descend(record, Some(&keys[..=depth].join("."))).filter(|element| !is_message(element))?;
    keys[depth] = (index + 1).to_string();
    Some(keys.join("."))
}
