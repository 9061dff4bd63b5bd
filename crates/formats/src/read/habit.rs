//! What the first records of a source show of the text between them.
//!
//! A line above the first puzzle may be its title or the whole file's, and one between two puzzles may
//! be about either. Only the records that follow can tell, so they are read on trial.

use std::io::Read;

use ninefold_core::AnyGrid;

use super::Reader;
use crate::batch::Record;
use crate::limits::RECORD_BYTES;
use crate::parse::line::{self, Line};
use crate::parse::notation::Notation;
use crate::parse::position::completes;
use crate::parse::punctuation::line_length;
use crate::write::Loss;

/// How many puzzles are taken to show a habit.
const WITNESSES: usize = 2;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Habit {
    /// How many of the comments above the first record are its own. The others head the source.
    pub(crate) own_comments: usize,
    /// Whether text goes with the record above it.
    pub(crate) has_text_below: bool,
    /// Whether each puzzle has its solution as the next record.
    pub(crate) has_pairs: bool,
}

/// One of the first puzzles, with its solution if that is the next record.
struct Witness {
    puzzle: Option<AnyGrid>,
    first_line: u64,
    last_line: u64,
    comments: usize,
    is_paired: bool,
}

impl Witness {
    fn of(record: Record<'_>) -> Witness {
        let (first_line, last_line) = record.lines().into_inner();
        let comments = record.above().map_or(0, |above| above.lines().count());
        let puzzle = record.puzzle().ok().map(AnyGrid::from);
        Witness { puzzle, first_line, last_line, comments, is_paired: false }
    }

    fn is_solved_by(&self, record: Record<'_>) -> bool {
        let (Some(puzzle), Ok(next)) = (&self.puzzle, record.puzzle()) else { return false };
        (1..next.values().len()).contains(&puzzle.as_ref().clue_count())
            && puzzle.as_ref().shape() == next.shape()
            && completes(next.values(), puzzle.as_ref().values())
    }
}

impl<R: Read> Reader<R> {
    /// Finds the habit, unless only one line has come. Its writer may be waiting for the answer.
    pub(super) fn find_habit(&mut self, notation: &Notation) {
        match self.buffer.unread() {
            text if line_length(text) == text.len() => self.lone_line = text.to_vec(),
            _ => self.habit = self.habit_after(&[], notation),
        }
    }

    /// Finds it once such a line has gone out, and says if that should have had some text with it.
    pub(super) fn find_habit_late(&mut self) -> Option<Loss> {
        let line = Some(std::mem::take(&mut self.lone_line)).filter(|line| !line.is_empty())?;
        self.habit = self.habit_after(&line, &self.notation?);
        let has_text = self.habit.has_text_below && !self.buffer.unread().trim_ascii().is_empty();
        has_text.then_some(Loss::Late)
    }

    /// The habit of a source that has had the text `before`.
    fn habit_after(&mut self, before: &[u8], notation: &Notation) -> Habit {
        let (mut seen, mut is_text, mut has_header) = (Vec::<Witness>::new(), true, false);
        let end = self.trial(before, notation, &mut |record| {
            is_text &= record.columns().is_none();
            has_header |= record.batch.heading.is_some();
            match seen.last_mut().filter(|it| is_text && !it.is_paired && it.is_solved_by(record)) {
                Some(last) => (last.is_paired, last.last_line) = (true, *record.lines().end()),
                None => seen.push(Witness::of(record)),
            }
            // If the second puzzle comes straight after the first, a pipe need not wait for more.
            let is_plain = seen.get(1).is_some_and(|it| it.comments == 0 && !seen[0].is_paired);
            !is_plain && seen.len() <= WITNESSES
        });
        let is_alone = seen.len() == 1 && end.is_ok();
        let (before, after) = (String::from_utf8_lossy(before), self.buffer.text(RECORD_BYTES));
        let has_words = |number: u64| {
            let text =
                [""].into_iter().chain(before.lines()).chain(after.lines()).nth(number as usize);
            text.is_some_and(|it| {
                matches!(line::classify(it, notation), Line::Comment | Line::Title)
            })
        };
        seen.truncate(WITNESSES);
        let Some(first) = seen.first().filter(|_| !has_header) else { return Habit::default() };
        let are_below = seen.iter().all(|it| has_words(it.last_line + 1));
        let are_below = are_below && !has_words(first.first_line - 1);
        let second = seen.get(1).filter(|_| !are_below);
        Habit {
            own_comments: if is_alone { usize::MAX } else { second.map_or(0, |it| it.comments) },
            has_text_below: is_text && (is_alone || are_below),
            has_pairs: seen.iter().all(|it| it.is_paired),
        }
    }
}
