//! What the first records of a source show of the text between them.
//!
//! A line above the first puzzle may be its title or the whole file's, and one between two puzzles may
//! be about either. Only the records that follow can tell, so they are read on trial.

use std::io::Read;
use std::ops::RangeInclusive;

use ninefold_core::{AnyGrid, GridRef};

use super::Reader;
use crate::parse::notation::Notation;
use crate::parse::position::completes;
use crate::parse::punctuation::line_length;
use crate::write::Loss;

/// The most puzzles that are looked at.
const SAMPLE: usize = 100;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Habit {
    /// Whether what stands above the first record is its own, since others have comments too.
    pub(crate) has_no_head: bool,
    /// Whether text goes with the record above it.
    pub(crate) has_text_below: bool,
    /// Whether each puzzle has text, and only the source's end can confirm on which side.
    pub(crate) is_guess: bool,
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
        let (mut puzzles, mut pairs, mut commented, mut labelled) = (Vec::new(), 0, 0, 1);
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
            let has_caption = record.lines().count() > 1 && record.width() > 0;
            commented += usize::from(record.above().is_some());
            labelled +=
                usize::from(!puzzles.is_empty() && (record.above().is_some() || has_caption));
            puzzles.push(record.lines());
            last = grid.map(AnyGrid::from);
            // A pipe is waited for only while something is in doubt.
            let is_open = is_text && (labelled == puzzles.len() || pairs > 0);
            (is_open || (has_head && commented == 0)) && !has_header && puzzles.len() < SAMPLE
        });
        let (count, has_pairs) = (puzzles.len(), 2 * pairs > puzzles.len());
        let is_whole = count < SAMPLE && end.is_ok();
        let is_alone = count == 1 && is_whole && !has_header;
        let (mut is_below, mut is_guess) = (false, false);
        if is_text && count > 1 && labelled == count {
            let text = [before, self.buffer.unread()].concat();
            (is_below, is_guess) = side(&String::from_utf8_lossy(&text), &puzzles, is_whole);
        }
        let has_no_head = is_alone || (has_head && commented > 0 && !has_header && !is_below);
        Habit {
            has_no_head,
            has_text_below: is_below || (is_text && is_alone),
            is_guess,
            has_pairs,
        }
    }
}

/// Whether the text between these `puzzles` of a `source` goes with the one above, and whether that is a
/// guess. Unless they are the whole source, its last puzzle is taken to have text below.
fn side(source: &str, puzzles: &[RangeInclusive<u64>], is_whole: bool) -> (bool, bool) {
    let [head, first, second, foot] = [0, 1, 2, puzzles.len()].map(|index| {
        let start = index.checked_sub(1).map_or(0, |above| *puzzles[above].end() as usize);
        let end = puzzles.get(index).map_or(usize::MAX, |below| *below.start() as usize - 1);
        let lines = source.lines().take(end).skip(start).map(str::trim);
        Vec::from_iter(lines.filter(|it| it.is_empty() || it.contains(char::is_alphanumeric)))
    });
    // Labels of one kind start with the same word, as `Grid 1` and `Grid 2` do.
    let word = |line: &str| {
        String::from_iter(line.split(|it: char| !it.is_alphabetic()).find(|it| !it.is_empty()))
    };
    let label = first.iter().find(|line| !line.is_empty()).map(|line| word(line));
    let is_alike = |gap: &[&str]| gap.iter().any(|it| !it.is_empty() && Some(word(it)) == label);
    let touches = |gap: &[&str]| [gap.first(), gap.last()].map(|it| it != Some(&""));
    let [up, down] = touches(&first);
    // Text that touches a puzzle wherever else it stands is none of this one's, if it does not.
    let has_text = |gap: &[&str], end: usize| {
        gap.iter().any(|it| !it.is_empty()) && (touches(gap)[end] || ![up, down][end])
    };
    if is_alike(&head) || (down && !up) || (is_whole && !has_text(&foot, 0)) {
        return (false, false);
    }
    // One comment between two puzzles is no habit.
    (up != down || !has_text(&head, 1) || is_alike(&second), down && puzzles.len() > 2)
}

fn solves(grid: GridRef<'_>, puzzle: GridRef<'_>) -> bool {
    (1..grid.values().len()).contains(&puzzle.clue_count())
        && puzzle.shape() == grid.shape()
        && completes(grid.values(), puzzle.values())
}
