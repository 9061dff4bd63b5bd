//! What the first records of a source show of the text between them.
//!
//! A line above the first puzzle may be its title or the whole file's, and one between two puzzles may
//! be about either. Only the records that follow can tell, so they are read on trial.

use std::io::Read;
use std::ops::Range;

use ninefold_core::AnyGrid;

use super::Reader;
use super::side::{Gap, Side};
use crate::batch::solves;
use crate::parse::punctuation::line_length;
use crate::{Loss, Notation, START_LINES};

/// The most puzzles that are looked at.
const SAMPLE: usize = 100;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Habit {
    /// Whether what stands above the first record is its own, since others have comments too.
    pub(crate) has_no_head: bool,
    pub(crate) side: Side,
    /// Whether each puzzle has text, and only the source's end can confirm on which side.
    pub(crate) is_guess: bool,
    /// Whether that text has blank lines on both sides.
    pub(crate) is_spaced: bool,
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
        matches!(self.habit.side, Side::Touching | Side::Below).then_some(Loss::Late)
    }

    /// The habit of a source that has had the text `before`.
    fn habit_after(&mut self, before: &[u8], notation: &Notation) -> Habit {
        let (mut is_text, mut has_header, mut has_head, mut are_apart) = (true, false, false, true);
        let (mut pairs, mut commented, mut last) = (0, 0, None::<AnyGrid>);
        // The lines before each puzzle, counted from 0, and then those after the last.
        let mut gaps = vec![Range { start: 0, end: usize::MAX }];
        let end = self.trial(before, notation, &mut |record| {
            is_text &= record.columns().is_none();
            has_header |= record.batch.heading.is_some();
            has_head |= !record.batch.head.is_empty();
            let (puzzle, grid, (first, end)) =
                (last.take(), record.puzzle().ok(), record.lines().into_inner());
            let start = gaps.pop().map_or(0, |gap| gap.start);
            if is_text && puzzle.zip(grid).is_some_and(|(it, grid)| solves(grid, it.as_ref())) {
                pairs += 1;
            } else {
                let has_caption = record.caption().is_some() && !gaps.is_empty();
                commented += usize::from(record.above().is_some() || has_caption);
                are_apart &= gaps.is_empty() || start + 1 < first as usize;
                gaps.push(start..first as usize - 1);
                last = grid.map(AnyGrid::from);
            }
            gaps.push(end as usize..usize::MAX);
            // A pipe is waited for only while something is in doubt.
            let is_open = (is_text && (are_apart || pairs > 0)) || (has_head && commented == 0);
            is_open && !has_header && gaps.len() <= SAMPLE
        });
        let count = gaps.len() - 1;
        let is_whole = count < SAMPLE && end.is_ok();
        let is_alone = count == 1 && is_whole && !has_header;
        let mut habit = Habit { has_pairs: 2 * pairs > count, ..Habit::default() };
        habit.has_no_head = is_alone || (has_head && commented > 0 && !has_header);
        if is_text && is_alone {
            habit.side = Side::Around;
        } else if is_text && are_apart && commented > 0 && count > 1 {
            let text =
                String::from_utf8_lossy(&[before, self.buffer.unread()].concat()).into_owned();
            let lines = Vec::from_iter(text.lines().map(str::trim).take(START_LINES));
            let gap = |it: Range<usize>| Gap::of(lines.iter().copied().take(it.end).skip(it.start));
            habit.choose_side(&Vec::from_iter(gaps.into_iter().map(gap)), is_whole);
        }
        habit
    }
}
