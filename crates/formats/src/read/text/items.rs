//! A puzzle in the notation of Interactive Sudoku Solver, with an item on each line.
//!
//! One rule is hardly a puzzle, so such lines are joined as long as they touch. If a puzzle in any
//! other form touches them, the rule may be its own or that of a whole list, and it is unreadable.

use std::ops::RangeInclusive;

use ninefold_core::Board;

use super::runs;
use crate::batch::Batch;
use crate::cause::Cause;
use crate::fault::Fault;
use crate::limits::RECORD_BYTES;
use crate::parse::notation::Notation;
use crate::variant;

/// The lines so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Items {
    lines: Option<RangeInclusive<u64>>,
    /// The items, and then the notes on their lines.
    text: [String; 2],
    pub(super) has_rule: bool,
    /// How many puzzles its rules may belong to: its lists of givens, and two for one just above.
    owners: usize,
}

/// Whether the `puzzle` on a line is a rule or else several givens, if it is just one item.
pub(super) fn is_rule(puzzle: &str) -> Option<bool> {
    let item = puzzle.trim_matches('.');
    let are_givens =
        item.trim_start_matches("Given").starts_with('~') && item.matches('~').count() > 1;
    (Board::looks_like_iss(puzzle) && !item.contains('.')).then_some(!are_givens)
}

impl Items {
    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_none()
    }

    /// Adds the `item` of the `line` with this number.
    pub(super) fn add(&mut self, item: &str, (number, line): (u64, &str), is_below_puzzle: bool) {
        let is_rule = is_rule(item) == Some(true);
        let is_doubtful = (self.is_empty() && is_below_puzzle)
            || self.text[0].len() + self.text[1].len() > RECORD_BYTES;
        self.owners += if is_doubtful { 2 } else { (!is_rule).into() };
        self.has_rule |= is_rule;
        if self.is_empty() || self.owners < 2 {
            self.text[0].push_str(item);
            self.text[1].push_str(&line.replacen(item, "", 1));
        }
        self.lines = Some(self.lines.take().map_or(number, |it| *it.start())..=number);
    }

    /// Adds its record, if it has any lines, and returns the last.
    pub(super) fn read(self, notation: &Notation, batch: &mut Batch) -> Option<u64> {
        let (lines, text) = (self.lines?, self.text.concat());
        match variant::find(&text, notation).filter(|_| !self.has_rule || self.owners < 2) {
            Some(found) => runs::read_variant((lines.clone(), &text), found, notation, batch),
            None => {
                batch.record(lines.clone(), Err(Fault::of_record(Cause::LooseRule, *lines.start())))
            }
        }
        Some(*lines.end())
    }
}
