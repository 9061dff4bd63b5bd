//! Seeks a puzzle that lies deep in a record, as in the messages of a chat.

use std::borrow::Cow;
use std::sync::Arc;

use crate::json::{descend, leaves, parts, speaker};
use crate::parse::field::{self, Content, drop_unless_all, shows_example};
use crate::parse::position::belongs;
use crate::read::choice::{is_puzzle_name, is_solution_name};
use crate::{Cause, Columns, Flaw, Notation, Place, Position, columns, offset};

/// The dotted path to each different puzzle in `fields`, but for those at the path of the `answers`.
pub(super) fn puzzles(
    fields: &[(Cow<str>, &str)],
    answers: &str,
    notation: &Notation,
) -> Vec<String> {
    let content = |json: &str| Content::of_json(json, notation);
    let is_answer = |path: &str| {
        path.split('.').any(is_solution_name) || columns::find(&[path], answers).is_some()
    };
    let seek = |takes_examples: bool| {
        let is_opened = |json: &str| {
            content(json) == Content::Other && (takes_examples || !shows_example(json, notation))
        };
        let all = fields.iter().flat_map(|(key, json)| leaves(key, json, &is_opened));
        Vec::from_iter(all.filter(|it| !is_answer(&it.0) && content(it.1) == Content::Puzzle))
    };
    let mut found = Some(seek(false)).filter(|it| !it.is_empty()).unwrap_or_else(|| seek(true));
    drop_unless_all(&mut found, |(path, _)| !path.rsplit('.').take(1).all(is_puzzle_name));
    // A prompt may repeat the puzzle of another field, and later turns fill it in.
    let read = |(path, json)| (path, field::read(json, true, notation).ok());
    let mut found = Vec::from_iter(found.into_iter().map(read));
    let is_form = |it: &Position| it.grid.as_ref().clue_count() == 0;
    drop_unless_all(&mut found, |it| it.1.as_ref().is_some_and(is_form));
    let follows = |(later, first): (&Position, &Position)| {
        later == first || belongs(later.grid.as_ref().values(), first.grid.as_ref())
    };
    found.dedup_by(|later, first| later.1.as_ref().zip(first.1.as_ref()).is_some_and(follows));
    found.into_iter().map(|it| it.0).collect()
}

/// `path` as far as its last index, which may be nowhere, that index, and the keys after it.
fn at_last_list(path: &str) -> Option<(&str, usize, &str)> {
    let (key, index) = path.rsplit('.').find_map(|key| Some((key, key.parse().ok()?)))?;
    let (list, rest) = path.split_at(offset(path, key));
    Some((list, index, &rest[key.len()..]))
}

impl Columns {
    /// As [`read`](Columns::read), with the columns that say where this record has its puzzle.
    #[inline]
    pub(crate) fn seek<'a>(
        self: &Arc<Columns>,
        field: impl Fn(usize) -> Option<&'a str>,
        notation: &Notation,
    ) -> (Cow<'_, Arc<Columns>>, Option<Result<Position, Flaw>>) {
        let own = match self.is_sought.then(|| self.own(&field, notation)).flatten() {
            Some(Err(cause)) => return (Cow::Borrowed(self), Some(Err(cause.at(0..1)))),
            Some(Ok(own)) => Cow::Owned(own.into()),
            None => Cow::Borrowed(self),
        };
        let position = own.read(field, notation);
        (own, position)
    }

    /// Those of a record whose puzzle is not where the first record had it. In a list, it is sure to be
    /// there only if no other element asks anything.
    fn own<'a>(
        &self,
        field: &dyn Fn(usize) -> Option<&'a str>,
        notation: &Notation,
    ) -> Option<Result<Columns, Cause>> {
        let Place { index: column, path } = self.puzzle.as_ref()?;
        let (json, (list, usual, _)) = (field(*column)?, at_last_list(path.as_ref()?)?);
        let asks = |json| speaker(json).is_none_or(|it| matches!(it, "user" | "human"));
        let elements = parts(descend(json, list.strip_suffix('.'))?).enumerate();
        if elements.filter(|(_, (_, json))| asks(json)).map(|it| it.0).eq([usual]) {
            return None;
        }
        let path = match &puzzles(&[("".into(), json)], "", notation)[..] {
            [path] => path.strip_prefix('.')?.to_owned(),
            [] if self.read(field, notation)?.ok()?.is_full() => {
                return Some(Err(Cause::OnlySolution));
            }
            [] => return None,
            _ => return Some(Err(Cause::SeveralGrids)),
        };
        // An answer in the same list moves along with it.
        let (mut own, found) = (self.clone(), at_last_list(&path).map_or(usual, |it| it.1));
        for place in own.solution.iter_mut().chain(&mut own.reference) {
            let old = place.path.as_deref().filter(|_| place.index == *column);
            if let Some((_, index, rest)) = old.and_then(at_last_list).filter(|it| it.0 == list) {
                place.path = Some(format!("{list}{}{rest}", (index + found).wrapping_sub(usual)));
            }
        }
        own.puzzle = Some(Place { index: *column, path: Some(path) });
        Some(Ok(own))
    }
}
