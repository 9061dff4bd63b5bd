//! Chooses the puzzle column and the solution column, for tables and JSON alike.

use std::sync::Arc;

use crate::columns::{bare, find};
use crate::parse::field::{self, Content};
use crate::parse::reply;
use crate::{Advice, Change, Columns, Notation, Options, Place, ReadError};

const PUZZLE_NAMES: &[&str] = &["puzzle", "puzzles", "quiz", "quizzes", "question", "questions"];
const SOLUTION_NAMES: &[&str] = &["solution", "solutions", "answer", "answers", "solved"];

/// What else datasets call the puzzles. Above a single column, any other word may be a title.
pub(super) const LONE_NAMES: &[&str] =
    &["text", "prompt", "input", "board", "grid", "sudoku", "messages"];

const REPLY_NAMES: &[&str] =
    &["reply", "response", "completion", "generation", "generations", "prediction", "model_output"];

/// How many names a message lists.
const LISTED: usize = 12;

fn is_among(name: &str, usual: &[&str]) -> bool {
    usual.iter().any(|usual| usual.eq_ignore_ascii_case(bare(name)))
}

pub(crate) fn is_puzzle_name(name: &str) -> bool {
    is_among(name, PUZZLE_NAMES)
}

pub(super) fn is_solution_name(name: &str) -> bool {
    is_among(name, SOLUTION_NAMES)
}

/// Whether they differ only in letter case, or one is `solution` and the other `solutions`.
pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    one.eq_ignore_ascii_case(other)
        || [one, other].iter().all(|it| is_among(it, &SOLUTION_NAMES[..2]))
}

/// Whether `name`, among `names`, is a result of our own marking that would pass for an answer.
pub(super) fn is_mark(name: &str, names: &[String]) -> bool {
    match name {
        "answer" => Change::Clues.outdates(name, names),
        _ => name == "extracted" && names.iter().any(|name| name == "cells_right"),
    }
}

pub(super) fn is_reply_name(name: &str) -> bool {
    is_among(name, REPLY_NAMES)
}

/// The names, or dotted paths, that the first record with a puzzle has fixed for its source.
#[derive(Clone, Debug, Default)]
pub(super) struct Keys {
    pub(super) puzzle: Option<String>,
    pub(super) solution: Option<String>,
    pub(super) reference: Option<String>,
    /// All the keys of that record, if the puzzle's was found among them unasked.
    pub(super) seen: Arc<[String]>,
    /// Whether answers are marked in a column that was taken by its name alone.
    pub(super) marks_unasked: bool,
}

impl Keys {
    /// The keys that the options name, which serve until a record settles them.
    pub(super) fn asked(options: &Options) -> Keys {
        let (puzzle, solution) = (options.puzzle_column.clone(), options.solution_column.clone());
        let (reference, marks_unasked) =
            (options.reference_column.clone(), options.is_marking && solution.is_none());
        Keys { puzzle, solution, reference, seen: Arc::default(), marks_unasked }
    }

    /// The columns of a record with these `names`.
    pub(super) fn columns(&self, names: Vec<String>, json: bool, notation: &Notation) -> Columns {
        // Collections that have been joined may each have another of the usual names.
        let first = |test: &dyn Fn(&str) -> bool| {
            names.iter().position(|it| test(it) && !is_mark(it, &names)).map(Place::field)
        };
        let puzzle = self.puzzle.as_ref().and_then(|path| {
            Place::of(&names, path)
                .or_else(|| first(&is_puzzle_name).filter(|_| is_puzzle_name(path)))
        });
        // An answer that a record lacks is missing, and so is a reference.
        let needed = |path: &String| {
            let place = Place::of(&names, path).or_else(|| first(&|name| is_same_name(name, path)));
            place.unwrap_or(Place::field(usize::MAX))
        };
        let reference = self.reference.as_ref().map(needed);
        let named = first(&is_solution_name).filter(|it| Some(it) != reference.as_ref());
        let is_kept = |path: &&String| Place::of(&names, path).is_some();
        let is_renamed = named.is_some() && self.puzzle.iter().find(is_kept).is_none();
        let solution = self.solution.as_ref().filter(|it| is_kept(it) || !is_renamed);
        let solution = solution.map(needed).or(named);
        let solution = solution.filter(|it| Some(it) != puzzle.as_ref());
        let is_sought = !self.seen.is_empty();
        Columns { puzzle, solution, reference, is_sought, ..Columns::new(names, json, notation) }
    }
}

/// Named columns, and what the first record has in each.
pub(super) struct Sample<'a> {
    pub(super) names: &'a [String],
    pub(super) contents: &'a [Content],
    pub(super) fields: &'a [String],
    pub(super) is_json: bool,
    pub(super) notation: &'a Notation,
}

impl Sample<'_> {
    /// The column with a usual name, or else the one that holds a puzzle. It is never a solution's.
    pub(super) fn puzzle(&self, options: &Options) -> Result<Option<usize>, ReadError> {
        let answers = options.solution_column.as_ref().and_then(|name| find(self.names, name));
        let holding = |content| {
            self.those(|index, name| {
                self.content(index) == content && !is_solution_name(name) && Some(index) != answers
            })
        };
        let named = self.likeliest(|index, name| is_puzzle_name(name) && Some(index) != answers);
        let (labels, named) = named.into_iter().partition(|&index| self.is_label(index));
        let [bare, mentioned, full] =
            [Content::Puzzle, Content::Mention, Content::FullGrid].map(holding);
        let best = [named, bare, mentioned, labels, full].into_iter().find(|it| !it.is_empty());
        let mut best = best.unwrap_or_default();
        // A prompt may repeat the puzzle of another field. Two bare grids may agree only at first.
        let is_word =
            |it: &str| it != "null" && it.matches(|it| !self.notation.is_cell(it)).count() > 3;
        let read = |index: usize| {
            let text = self.fields.get(index)?;
            let has_words = text.split(|it: char| !it.is_alphanumeric()).any(is_word);
            Some((field::read(text, self.is_json, self.notation).ok()?, has_words))
        };
        best.dedup_by(|later, first| {
            let both = read(*later).zip(read(*first));
            both.is_some_and(|(a, b)| if a.0 == b.0 { a.1 || b.1 } else { a.0.adds_to(&b.0) })
        });
        only(best.iter().map(|&index| &self.names[index]), Advice::ChoosePuzzles)?;
        Ok(best.first().copied())
    }

    /// Whether a column has a usual name for the puzzles, and what it has may be one.
    pub(super) fn names_puzzles(&self, index: usize) -> bool {
        is_puzzle_name(&self.names[index]) && !self.is_label(index)
    }

    /// Whether it has a puzzle's number or a sentence, which is not even a damaged grid.
    fn is_label(&self, index: usize) -> bool {
        let text = self.fields.get(index).map_or("", |text| text.trim_matches(['"', ' ']));
        let is_sentence = text.split(' ').count() > 2 && text.matches(char::is_numeric).count() < 4;
        self.content(index) == Content::Other
            && (is_sentence || matches!(text.parse(), Ok(0_u32..)))
    }

    /// The column with a usual name for answers, or else the first that holds a full grid.
    pub(super) fn solution(&self, taken: [Option<usize>; 2]) -> Option<usize> {
        let is_free = |at| !taken.contains(&Some(at)) && !is_mark(&self.names[at], self.names);
        let named = self.likeliest(|index, name| is_solution_name(name) && is_free(index));
        let is_full = |index| self.content(index) == Content::FullGrid && is_free(index);
        let full = self.those(|index, name| is_full(index) && !reply::is_thought(name));
        named.first().or(full.first()).copied()
    }

    fn content(&self, index: usize) -> Content {
        self.contents.get(index).copied().unwrap_or(Content::Other)
    }

    fn those(&self, test: impl Fn(usize, &str) -> bool) -> Vec<usize> {
        (0..self.names.len()).filter(|&index| test(index, &self.names[index])).collect()
    }

    /// Those that pass `test` and hold grids, or all that pass if none does.
    fn likeliest(&self, test: impl Fn(usize, &str) -> bool) -> Vec<usize> {
        // A repeated name has had its number added.
        let test = |index, name: &str| {
            test(index, name.strip_suffix(&format!("_{}", index + 1)).unwrap_or(name))
        };
        let grids = self.those(|index, name| test(index, name) && self.content(index).is_grid());
        if grids.is_empty() { self.those(test) } else { grids }
    }
}

/// The one name, if there is any. A choice among several is left to the user.
pub(super) fn only<'a>(
    mut names: impl ExactSizeIterator<Item = &'a String>,
    advice: Advice,
) -> Result<Option<&'a String>, ReadError> {
    if names.len() <= 1 {
        return Ok(names.next());
    }
    let what = if advice == Advice::ChooseAnswers { "answers" } else { "puzzles" };
    Err(ReadError::Column(format!("the {what} could be in any of {}", list(names)), Some(advice)))
}

/// Quoted names, with commas between.
pub(crate) fn list<'a>(names: impl ExactSizeIterator<Item = &'a String>) -> String {
    let more = if names.len() > LISTED { ", ..." } else { "" };
    let quoted: Vec<String> = names.take(LISTED).map(|name| format!("{name:.60?}")).collect();
    quoted.join(", ") + more
}

/// The column that an option asks for, by name or by number.
pub(crate) fn asked(names: &[String], wanted: &str) -> Result<usize, ReadError> {
    let numbered =
        || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < names.len());
    find(names, wanted).or_else(numbered).ok_or_else(|| {
        let names = list(names.iter());
        ReadError::Column(format!("there is no column {wanted:?}; the columns are {names}"), None)
    })
}
