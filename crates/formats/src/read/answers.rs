//! Chooses the column to mark, so that a ground truth is never marked in place of a model.

use ninefold_core::GridRef;

use super::choice;
use crate::parse::{places, reply};
use crate::{Advice, Position, ReadError, Record, json};

/// How many records are compared, once a column has had an answer.
const COMPARED: usize = 100;

/// The columns that have had an answer, or have a name for one.
#[derive(Default)]
pub(super) struct Candidates {
    names: Vec<String>,
    /// The one that the reader takes unasked.
    usual: Option<String>,
    /// The path to the first puzzle, if that is nested.
    path: Option<String>,
    records: usize,
    differ: bool,
}

impl Candidates {
    /// Looks at `record`, and returns whether another could change the choice.
    pub(super) fn add(&mut self, record: Record<'_>) -> bool {
        let Ok(puzzle) = record.puzzle() else { return true };
        let mut notation = *record.notation();
        notation.needs_tags = false;
        let Some(columns) = record.columns() else {
            let grids = places::find(record.field(1).unwrap_or_default(), false, &notation);
            self.differ = grids.windows(2).any(|pair| pair[0].values != pair[1].values);
            self.names = (2..)
                .take(if self.differ { grids.len() } else { 0 })
                .map(|it| format!("grid {it} on a line"))
                .collect();
            return false;
        };
        // A chat with more messages or fewer has other paths to the same answers.
        let path = columns.puzzle.as_ref().and_then(|it| it.path.as_ref());
        if path.is_some_and(|path| self.path.get_or_insert_with(|| path.clone()) != path) {
            return true;
        }
        let mut leaves = Vec::new();
        for (name, field) in columns.names.iter().zip((0..).map_while(|it| record.field(it))) {
            leaves.extend(json::leaves(name, field, &|it| columns.json && is_branch(it)));
        }
        let known = [&columns.puzzle, &columns.reference].map(|it| columns.path(it.as_ref()));
        leaves.retain(|(name, text)| {
            let is_number = text.len() < 16 && text.parse::<f64>().is_ok();
            !is_number
                && !name.split('.').any(reply::is_thought)
                && !name.starts_with("ninefold_")
                && !choice::is_mark(name, &columns.names)
                && !known.iter().flatten().any(|it| it == name)
        });
        self.usual = columns.path(columns.solution.as_ref());
        let mut answers = Vec::new();
        for (name, text) in &leaves {
            let answer = reply::answer(text, columns.json, Some(puzzle), &notation).ok();
            let last = name.trim_end_matches(".content").rsplit('.').next().unwrap_or_default();
            let is_named = choice::is_solution_name(last)
                || choice::is_reply_name(last)
                || self.usual.as_ref() == Some(name);
            if !self.names.contains(name)
                && (is_named || answer.as_ref().is_some_and(|it| is_attempt(it, puzzle, text)))
            {
                self.names.push(name.clone());
            }
            answers.extend(self.names.contains(name).then_some(answer));
        }
        self.differ |= answers.windows(2).any(|pair| pair[0] != pair[1]);
        self.records += usize::from(!self.names.is_empty());
        let is_plain = leaves.len() == self.names.len() && leaves.len() < 2;
        !self.differ && !is_plain && self.records < COMPARED
    }

    /// The column to ask for, unless it is the usual one.
    pub(super) fn choose(mut self) -> Result<Option<String>, ReadError> {
        if self.differ {
            choice::only(self.names.iter(), Advice::ChooseAnswers)?;
        }
        // They may yet come to differ, and then it is the model's that matters.
        self.names.sort_by_key(|name| {
            (
                choice::is_reply_name(name),
                !choice::is_solution_name(name) && !name.contains("truth"),
            )
        });
        Ok(self.names.pop().filter(|name| Some(name) != self.usual.as_ref()))
    }
}

/// Whether `answer` fills some blanks, and is no example of another puzzle's among words.
fn is_attempt(answer: &Position, puzzle: GridRef<'_>, text: &str) -> bool {
    let pairs = || answer.grid.as_ref().values().iter().zip(puzzle.values()).filter(|it| *it.0 > 0);
    let kept = pairs().filter(|(value, given)| value == given).count();
    let is_bare = answer.is_full() && !text.contains(char::is_lowercase);
    pairs().any(|(_, &given)| given == 0)
        && (is_bare || kept * 2 >= pairs().filter(|it| *it.1 > 0).count())
}

/// Whether `json` is an object, or a list of records or of replies. The blocks of a message are one reply.
fn is_branch(json: &str) -> bool {
    let is_long = |it: &str| it.starts_with('"') && it.len() > 80;
    let first = json::parts(json).next().filter(|_| reply::said(json).is_none());
    first.is_some_and(|(_, it)| json.starts_with('{') || it.starts_with('{') || is_long(it))
}
