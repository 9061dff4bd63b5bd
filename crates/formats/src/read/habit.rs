//! What the first records of a source show of the text between them.
//!
//! A line above the first puzzle may be its title or the whole file's, and one between two puzzles may
//! be about either. Only the records that follow can tell, so they are read on trial.

use std::io::Read;

use ninefold_core::{AnyGrid, GridRef};

use super::Reader;
use crate::parse::notation::Notation;
use crate::parse::position::completes;
use crate::parse::punctuation::{is_comment, line_length};
use crate::write::Loss;

/// The most puzzles that are looked at.
const SAMPLE: usize = 100;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Habit {
    /// Whether what stands above the first record is its own, since others have comments too.
    pub(crate) has_no_head: bool,
    /// Whether text goes with the record above it.
    pub(crate) has_text_below: bool,
    /// Whether the puzzles have their solutions as the next records.
    pub(crate) has_pairs: bool,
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
        (self.habit.has_text_below && !self.habit.has_no_head).then_some(Loss::Late)
    }

    /// The habit of a source that has had the text `before`.
    fn habit_after(&mut self, before: &[u8], notation: &Notation) -> Habit {
        let (mut is_text, mut has_header, mut has_head) = (true, false, false);
        let (mut puzzles, mut pairs, mut commented, mut titled) = (0, 0, 0, 0);
        let mut last: Option<AnyGrid> = None;
        let end = self.trial(before, notation, &mut |record| {
            is_text &= record.columns().is_none();
            has_header |= record.batch.heading.is_some();
            has_head |= !record.batch.head.is_empty();
            let (puzzle, grid) = (last.take(), record.puzzle().ok());
            if is_text && puzzle.zip(grid).is_some_and(|(it, grid)| solves(grid, it.as_ref())) {
                pairs += 1;
                return true;
            }
            (puzzles, last) = (puzzles + 1, grid.map(AnyGrid::from));
            commented += usize::from(record.above().is_some());
            // What we write has a comment's sign, and always stands above its puzzle.
            titled += usize::from(record.above().is_some_and(|it| !it.lines().any(is_comment)));
            // A pipe is waited for only while something is in doubt.
            let may_be_below = !has_head && titled + 1 == puzzles;
            let is_open = (has_head && commented == 0) || (is_text && (may_be_below || pairs > 0));
            (is_open || (is_text && puzzles == 1)) && !has_header && puzzles < SAMPLE
        });
        let is_alone = puzzles == 1 && end.is_ok() && !has_header;
        let last_has_text = puzzles == SAMPLE || end.unwrap_or(true);
        let are_below = !has_head && puzzles > 1 && titled + 1 == puzzles && last_has_text;
        Habit {
            has_no_head: is_alone || (has_head && commented > 0 && !has_header),
            has_text_below: is_text && (is_alone || are_below),
            has_pairs: 2 * pairs > puzzles,
        }
    }
}

fn solves(grid: GridRef<'_>, puzzle: GridRef<'_>) -> bool {
    (1..grid.values().len()).contains(&puzzle.clue_count())
        && puzzle.shape() == grid.shape()
        && completes(grid.values(), puzzle.values())
}
