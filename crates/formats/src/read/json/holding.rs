//! Tells a record from a *wrapper*, which is a value that holds several.

use std::borrow::Cow;

use crate::json::{check, is_chat, leaves, parts, speaker};
use crate::parse::field::Content;
use crate::read::choice::{is_puzzle_name, is_solution_name};
use crate::{Notation, Options, Place, RECORD_BYTES};

/// So many parts with a puzzle, and so many levels, show what a value is like.
const SAMPLE: usize = 8;
const DEPTH: usize = 12;

/// Which puzzles a value holds.
#[derive(Default)]
pub(super) struct Holding {
    /// The keys that lead to the first, if there is any. An element of an array has an empty one.
    pub(super) path: Option<Vec<String>>,
    /// Whether one is in no list and has no siblings, and so may be the value's own.
    pub(super) has_own: bool,
    /// Whether two are in different records: elements of a list, or members that are alike.
    pub(super) has_records: bool,
    /// How many of its parts are puzzles, if it has none deeper.
    pub(super) flat: usize,
}

/// What it takes to know a puzzle.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub(super) options: &'a Options,
    pub(super) notation: &'a Notation,
}

impl Holding {
    pub(super) fn is_puzzle(&self) -> bool {
        self.path.as_ref().is_some_and(Vec::is_empty)
    }

    /// Whether it is an object with several puzzles, and none deeper.
    pub(super) fn is_keyed(&self) -> bool {
        self.flat > 1 && self.path.iter().flatten().any(|key| !key.is_empty())
    }
}

impl Judge<'_> {
    /// It goes by the start of a value that is longer than a record.
    pub(super) fn holding(self, json: &str) -> Holding {
        let end = (0..=json.len().min(RECORD_BYTES)).rfind(|&end| json.is_char_boundary(end));
        self.holding_at(0, &json[..end.unwrap_or(0)]).unwrap_or_default()
    }

    fn holding_at(self, depth: usize, json: &str) -> Option<Holding> {
        let (content, is_object) =
            (|json: &str| Content::of_json(json, self.notation), json.starts_with('{'));
        let own = |path| Some(Holding { path: Some(path), has_own: true, ..Holding::default() });
        match content(Some(json).filter(|_| json.len() >= 16 && depth <= DEPTH)?) {
            Content::Puzzle | Content::Several => return own(Vec::new()),
            Content::Other => {}
            _ => return None,
        }
        let is_its_puzzle = |(key, value): &(Cow<str>, &str)| {
            let is_only = || json.match_indices(&format!("\"{key}\"")).nth(1).is_none();
            self.options.puzzle_column.iter().any(|path| Place::of(&[key], path).is_some())
                || (is_puzzle_name(key) && is_only() && content(value) == Content::Puzzle)
        };
        if let Some((key, _)) = parts(json).take_while(|_| is_object).find(is_its_puzzle) {
            return own(vec![key.into()]);
        }
        let holder = |(key, value): (Cow<str>, _)| {
            let inner =
                self.holding_at(depth + 1, Some(value).filter(|_| !is_solution_name(&key))?)?;
            Some(([vec![key.into()], inner.path.clone()?].concat(), value, inner))
        };
        let holders = Vec::from_iter(parts(json).filter_map(holder).take(SAMPLE));
        let inner = || holders.iter().map(|holder| &holder.2);
        let are_siblings =
            holders.iter().zip(holders.get(1..)?).any(|((first, value, _), (second, ..))| {
                let is_numbered =
                    |path: &[String]| !is_object || path[0].contains(char::is_numeric);
                // Chats under names, such as `chosen` and `rejected`, are about one puzzle.
                let are_alike =
                    first.len() > 1 && first[1..] == second[1..] && !(is_object && is_chat(value));
                (are_alike || (is_numbered(first) && is_numbered(second)))
                    && speaker(value).is_none()
            });
        let flat = if inner().all(Holding::is_puzzle) { holders.len() } else { 0 };
        let lists_named = |it: &Holding| matches!(it.path.as_deref(), Some([list, key]) if list.is_empty() && is_puzzle_name(key));
        // Two puzzles under names are more likely a pair, such as before and after.
        let has_records = are_siblings
            || flat > 2
            || inner().any(|it| it.has_records || (it.is_keyed() && holders.len() == 1))
            || (inner().any(Holding::is_puzzle) && inner().any(lists_named));
        let has_own = is_object && !are_siblings && inner().any(|it| it.has_own);
        Some(Holding { path: Some(holders[0].0.clone()), has_own, has_records, flat })
    }
}

/// Whether `json` is a wrapper with no records: something in it is empty, and nothing has the cells
/// of even a damaged puzzle.
pub(super) fn is_empty_collection(json: &str) -> bool {
    let is_empty = |json: &str| json.starts_with(['[', '{']) && parts(json).next().is_none();
    let is_cell = |symbol: char| symbol.is_ascii_digit() || symbol == '.';
    check(json).is_ok() && {
        let all = leaves("", json, &|it| it.starts_with('{') && !is_empty(it));
        all.iter().any(|it| is_empty(it.1))
            && all.iter().all(|it| it.1.matches(is_cell).count() < 16)
    }
}
