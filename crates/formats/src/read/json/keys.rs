//! Chooses the keys of the puzzle and its answer, by the first record that has a puzzle.

use super::{bare_puzzle, deep, trim_record};
use crate::json::{check, descend, parts, values};
use crate::parse::field::Content;
use crate::parse::punctuation::is_comment;
use crate::read::choice::{self, Keys, Sample, is_solution_name};
use crate::{Advice, COLUMNS, Columns, Notation, Options, Place, ReadError, columns, variant};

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
    let contents = &contents.unwrap_or_else(|| of(*notation));
    let fields = &Vec::from_iter((0..).map_while(value).map(String::from));
    let sample = Sample { names, contents, fields, is_json: true, notation };
    if keys.puzzle.is_none() {
        keys.puzzle = puzzle_path(record, &sample, options, notation)?;
        keys.seen = names[..].into();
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

impl Keys {
    /// Those for a `record` of another collection, whose puzzle has a usual key that the first lacked.
    pub(super) fn joined(&self, record: &str, notation: &Notation) -> Option<Keys> {
        let own = settle(record, &Options::default(), &notation.fixed()).ok()??;
        let key = own.puzzle.as_ref()?.split('.').next()?;
        let is_new = columns::find(&self.seen, key).is_none();
        let asked = self.solution.clone().filter(|path| descend(record, Some(path)).is_some());
        (is_new && (choice::is_puzzle_name(key) || choice::LONE_NAMES.contains(&key)))
            .then(|| Keys { puzzle: own.puzzle, solution: asked.or(own.solution), ..self.clone() })
    }
}

/// The key of the puzzle in `record`, or else the dotted path to it.
fn puzzle_path(
    record: &str,
    sample: &Sample<'_>,
    options: &Options,
    notation: &Notation,
) -> Result<Option<String>, ReadError> {
    let key = sample.puzzle(options);
    let is_named = |index: usize| {
        let is_nested = parts(record).nth(index).is_some_and(|it| it.1.starts_with(['{', '[']));
        sample.names_puzzles(index) && (!is_nested || sample.contents[index].is_grid())
    };
    // A full grid with no usual name may well be the answer to a puzzle that lies deeper.
    let is_deep = !matches!(key, Ok(Some(index)) if is_named(index))
        && !sample.contents.contains(&Content::Puzzle);
    let fields = Vec::from_iter(parts(record).take_while(|_| is_deep));
    let answers = options.solution_column.as_deref().unwrap_or_default();
    match choice::only(deep::puzzles(&fields, answers, notation).iter(), Advice::ChoosePuzzles)? {
        Some(path) => Ok(Some(path.clone())),
        None => Ok(key?.map(|index| sample.names[index].clone())),
    }
}
