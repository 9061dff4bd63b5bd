//! Finds a puzzle deep in a record, as in the messages of a chat, and tells a record from a
//! collection of them.

use std::borrow::Cow;
use std::fmt::Display;

use serde_json::Value;

use crate::cause::Advice;
use crate::columns;
use crate::fault::ReadError;
use crate::json::{children, descend};
use crate::limits::NESTING;
use crate::options::Options;
use crate::parse::field::{self, Content};
use crate::parse::notation::Notation;
use crate::parse::sized;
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
        let mut paths = puzzles(record, notation);
        // A prompt may repeat the puzzle of another field.
        paths.dedup_by_key(|path| {
            field::read(descend(record, path).unwrap_or_default(), true, notation)
                .map_err(|_| path.clone())
        });
        let mut paths: Vec<_> = paths.iter().map(|path| path.join(".")).collect();
        let answers = options.solution_column.as_deref().unwrap_or_default();
        paths.retain(|path| columns::find(&[path], answers).is_none());
        if let Some(path) = choice::only(paths.iter(), Advice::ChoosePuzzles)? {
            return Ok(Some(path.clone()));
        }
    }
    Ok(key?.map(|index| sample.names[index].clone()))
}

/// What a value holds, at any size.
pub(super) fn content(json: &str, notation: &Notation) -> Content {
    match Content::of_json(json, notation) {
        Content::Other if !json.starts_with('{') => {
            match sized::at_other_size(json, true, notation) {
                // An identifier may be sixteen digits, but is mostly zeros.
                Some((_, own)) if own.size() == 4 && !json.contains(['3', '4', '.', ',']) => {
                    Content::Other
                }
                Some((_, own)) => Content::of_json(json, &own),
                None => Content::Other,
            }
        }
        content => content,
    }
}

/// Which puzzles a value holds.
#[derive(Default)]
pub(super) struct Holding {
    pub(super) is_puzzle: bool,
    /// Whether there is one inside it, and whether one is in no list, and so may be its own.
    pub(super) has_inner: bool,
    pub(super) has_own: bool,
    /// Whether two are in different records: elements of a list, or members under their own keys.
    pub(super) has_collection: bool,
    /// Whether it is an object with several puzzles, and none deeper.
    pub(super) is_keyed: bool,
}

impl Holding {
    pub(super) fn of(json: &str, options: &Options, notation: &Notation) -> Holding {
        let members = children(json);
        let is_asked = options
            .puzzle_column
            .as_ref()
            .is_some_and(|it| super::place(&members.keys, it).is_some());
        let is_puzzle = |json| content(json, notation) == Content::Puzzle;
        let is_named = |(key, value): (&Cow<str>, _)| {
            choice::is_puzzle_name(key)
                && json.matches(&format!("\"{key}\"")).count() == 1
                && is_puzzle(value)
        };
        if is_asked || members.keys.iter().zip(members.values.iter().copied()).any(is_named) {
            return Holding { has_inner: true, has_own: true, ..Holding::default() };
        } else if is_puzzle(json) {
            return Holding { is_puzzle: true, ..Holding::default() };
        }
        let are_records = |pair: &[Vec<String>]| {
            let fork = pair[0].iter().zip(&pair[1]).take_while(|(a, b)| a == b).count();
            // A key may be repeated.
            let fork = fork.min(pair[0].len().min(pair[1].len()) - 1);
            let (first, second) = (&pair[0][fork..], &pair[1][fork..]);
            let is_numbered = |path: &[String]| path[0].contains(char::is_numeric);
            let are_alike = first.len() > 1 && first[1..] == second[1..];
            (are_alike || (is_numbered(first) && is_numbered(second)))
                && !is_message(json, &pair[0][..=fork])
        };
        let paths = search(json, &[Content::Puzzle, Content::Several], 0, notation);
        let named: Vec<_> = paths.iter().filter(|path| is_named_path(path)).cloned().collect();
        let is_listed = |path: &Vec<String>| path.iter().any(|key| key.parse::<usize>().is_ok());
        let is_member = |path: &Vec<String>| path.len() == 1 && !path[0].contains(char::is_numeric);
        let has_member = paths.iter().any(is_member);
        // The first few tell, and to ask of them all would take quadratic time.
        let has_records = |paths: &[Vec<String>]| paths.windows(2).take(8).any(are_records);
        let are_siblings = |it: &[Vec<String>]| {
            it.len() > 1
                && it.iter().all(|path| {
                    path.split_last().map(|it| it.1) == it[0].split_last().map(|it| it.1)
                })
        };
        // Two at the top are more likely a pair, such as before and after.
        let has_siblings =
            named.is_empty() && are_siblings(&paths) && (paths.len() > 2 || !has_member);
        Holding {
            is_puzzle: false,
            is_keyed: named.is_empty() && are_siblings(&paths) && paths[0].len() == 1,
            has_inner: !paths.is_empty(),
            has_own: has_member
                || (has_siblings && !has_records(&paths))
                || matches!(&named[..], [only] if !is_listed(only)),
            has_collection: has_siblings
                || has_records(&paths)
                || has_records(&named)
                || (has_member && named.iter().any(is_listed)),
        }
    }
}

/// Whether `path` leads to a message of a chat, whose neighbours are of the same record.
fn is_message(json: &str, path: &[String]) -> bool {
    let keys = children(descend(json, path).unwrap_or_default()).keys;
    keys.iter().any(|key| key == "role" || key == "from")
}

/// The path to a member with a usual name for answers, in the object that `path` ends in.
pub(super) fn solution_beside(record: &str, path: &str) -> Option<String> {
    let parent = path.rsplit_once('.')?.0;
    let keys: Vec<String> = parent.split('.').map(str::to_owned).collect();
    let members = children(descend(record, &keys)?);
    Some(format!("{parent}.{}", members.keys.iter().find(|key| choice::is_solution_name(key))?))
}

/// The same `path` through the next element of its last list, if another puzzle there would be lost.
pub(super) fn sibling(record: &str, path: &str) -> Option<String> {
    let mut keys: Vec<String> = path.split('.').map(str::to_owned).collect();
    let (depth, index) =
        (1..keys.len()).rev().find_map(|it| Some((it, keys[it].parse::<usize>().ok()?)))?;
    (!is_message(record, &keys[..=depth])).then_some(())?;
    keys[depth] = (index + 1).to_string();
    Some(keys.join("."))
}

/// The path to each puzzle inside `json`.
///
/// If some have a usual name for puzzles, the others are left out. Answers always are.
fn puzzles(json: &str, notation: &Notation) -> Vec<Vec<String>> {
    let mut paths = search(json, &[Content::Puzzle], 0, notation);
    if paths.iter().any(|path| is_named_path(path)) {
        paths.retain(|path| is_named_path(path));
    }
    paths
}

fn is_named_path(path: &[String]) -> bool {
    path.last().is_some_and(|key| choice::is_puzzle_name(key))
}

/// The path to each value in `json` that has the `wanted` content.
fn search(json: &str, wanted: &[Content], depth: usize, notation: &Notation) -> Vec<Vec<String>> {
    let (members, mut paths) = (children(json), Vec::new());
    for (key, value) in members.keys.iter().zip(members.values) {
        if value.len() >= 16 && depth < NESTING && !choice::is_solution_name(key) {
            let inner = match content(value, notation) {
                Content::Other => search(value, wanted, depth + 1, notation),
                content => Vec::from_iter(wanted.contains(&content).then(Vec::new)),
            };
            paths.extend(inner.into_iter().map(|path| [vec![key.to_string()], path].concat()));
        }
    }
    paths
}

/// The records of an object that has a column under each key, as pandas and `datasets` write it.
pub(super) fn rows_of_columns(json: &str, notation: &Notation) -> Option<Vec<String>> {
    let table = json.starts_with('{').then(|| children(json))?;
    // Each record repeats the names, so long ones would cost far more than their text.
    table.keys.iter().all(|name| name.len() <= 100).then_some(())?;
    let columns = Vec::from_iter(table.values.iter().map(|json| children(json)));
    let puzzles = &columns[table.keys.iter().position(|name| choice::is_puzzle_name(name))?];
    let is_table = (columns.len() > 1 || table.values[0].starts_with('{'))
        && columns.iter().all(|it| it.keys == puzzles.keys);
    (is_table && content(puzzles.values.first()?, notation).is_grid()).then_some(())?;
    let has_index = puzzles.keys.iter().zip(0..).any(|(label, row)| label.parse() != Ok(row));
    let record = |(row, label): (usize, &Cow<str>)| {
        let field = |name: &str, value: &dyn Display| format!("{}:{value}", Value::from(name));
        let index = has_index.then(|| field("index", &Value::from(&**label)));
        let fields = table.keys.iter().zip(&columns).map(|(name, it)| field(name, &it.values[row]));
        format!("{{{}}}", Vec::from_iter(index.into_iter().chain(fields)).join(","))
    };
    Some(puzzles.keys.iter().enumerate().map(record).collect())
}
