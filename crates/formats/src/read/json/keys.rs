//! Chooses the keys of the puzzle and its answer. They may lie deep, as in the messages of a chat.

use std::borrow::Cow;

use super::holding::is_message;
use crate::cause::{Advice, Cause};
use crate::columns::{self, Columns, Labels, Place};
use crate::fault::{Flaw, ReadError};
use crate::json::{descend, leaves, parts};
use crate::options::Options;
use crate::parse::field::{self, Content};
use crate::parse::notation::Notation;
use crate::read::choice::{self, Sample, is_puzzle_name, is_solution_name};

/// The keys, or dotted paths, that the first record with a puzzle has fixed for its source.
#[derive(Clone, Debug, Default)]
pub(in crate::read) struct Keys {
    puzzle: Option<String>,
    solution: Option<String>,
    reference: Option<String>,
    /// The path to the next element of the list that the puzzle was found in, unasked.
    sibling: Option<String>,
}

impl Keys {
    /// The keys that the options name, which serve until a record settles them.
    pub(in crate::read) fn asked(options: &Options) -> Keys {
        let (puzzle, solution) = (options.puzzle_column.clone(), options.solution_column.clone());
        Keys { puzzle, solution, reference: options.reference_column.clone(), sibling: None }
    }

    /// The keys, if the valid object `record` has a puzzle.
    pub(super) fn of(
        record: &str,
        options: &Options,
        notation: &Notation,
    ) -> Result<Option<Keys>, ReadError> {
        let (mut keys, names) =
            (Keys::asked(options), columns::distinct(parts(record).map(|it| it.0.into())));
        // Other sizes count only if no key has the source's.
        let of =
            |notation| Vec::from_iter(parts(record).map(|it| Content::of_json(it.1, &notation)));
        let contents = Some(of(notation.fixed())).filter(|it| it.contains(&Content::Puzzle));
        let sample = Sample { names: &names, contents: &contents.unwrap_or_else(|| of(*notation)) };
        if keys.puzzle.is_none() {
            keys.puzzle = puzzle_path(record, &sample, options, notation)?;
            keys.sibling = keys.puzzle.as_ref().and_then(|path| sibling(record, path));
        }
        let path = keys.puzzle.as_deref();
        let Some(puzzle) = path.and_then(|path| Place::of(&names, path)) else { return Ok(None) };
        let find = |path: &String| {
            Place::of(&names, path).map_or_else(|| choice::asked(&names, path), |it| Ok(it.index))
        };
        let taken = [Some(puzzle.index), keys.reference.as_ref().map(find).transpose()?];
        let beside = || {
            let parent = path?.rsplit_once('.')?.0;
            let (key, _) =
                parts(descend(record, Some(parent))?).find(|it| is_solution_name(&it.0))?;
            Some(format!("{parent}.{key}"))
        };
        let solution = sample.solution(taken).map(|index| names[index].clone()).or_else(beside);
        Ok(Some(Keys { solution: keys.solution.or(solution), ..keys }))
    }

    /// The columns of an object with these `keys`, in wrappers with these `labels`.
    pub(super) fn columns(&self, keys: &[Cow<str>], labels: &Labels) -> Columns {
        let all =
            keys.iter().map(|key| key.to_string()).chain(labels.iter().map(|it| it.0.clone()));
        let all = columns::distinct(all);
        let (names, shared) = all.split_at(keys.len());
        // An answer that a record lacks is missing, and so is a reference.
        let needed = |path: &String| Place::of(names, path).unwrap_or(Place::field(usize::MAX));
        let puzzle = self.puzzle.as_ref().and_then(|path| Place::of(names, path));
        let reference = self.reference.as_ref().map(needed);
        let named = names.iter().position(|name| is_solution_name(name)).map(Place::field);
        let solution = self
            .solution
            .as_ref()
            .map(needed)
            .or(named.filter(|it| Some(it) != reference.as_ref()));
        let solution = solution.filter(|it| Some(it) != puzzle.as_ref());
        let mut columns = Columns::new(names.into(), [puzzle, solution, reference], true);
        shared.iter().zip(labels).for_each(|(name, label)| columns.add_label(name, &label.1));
        columns
    }

    /// The value of `record` that should be the puzzle.
    #[inline]
    pub(super) fn puzzle<'a>(
        &self,
        (record, values): (&str, &[&'a str]),
        columns: &Columns,
        notation: &Notation,
    ) -> Result<&'a str, Flaw> {
        let next = self.sibling.as_deref().and_then(|path| descend(record, Some(path)));
        if next.is_some_and(|json| Content::of_json(json, notation) == Content::Puzzle) {
            return Err(Cause::SeveralGrids.at(0..1));
        }
        let value =
            columns.puzzle.as_ref().and_then(|it| descend(values[it.index], it.path.as_deref()));
        value.ok_or_else(|| {
            self.puzzle.clone().map_or(Cause::NoPuzzleKey, Cause::MissingKey).at(0..1)
        })
    }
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
        deep.extend(
            parts(record)
                .flat_map(|(key, json)| leaves(&key, json, &|it| content(it) == Content::Other)),
        );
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
