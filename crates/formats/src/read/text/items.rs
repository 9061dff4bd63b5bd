//! A puzzle in the notation of Interactive Sudoku Solver, with an item on each line.
//!
//! One rule is hardly a puzzle, so such lines are joined if they are a paragraph by themselves. If
//! another puzzle touches them, it is unclear whose the rules are, and they are unreadable. Only a
//! single rule about some cells, such as one cage, is then a puzzle of the list like any other.

use ninefold_core::Board;

use super::runs;
use crate::{Batch, Cause, Fault, Notation, RECORD_BYTES, variant};

/// The lines so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Items {
    /// The number of each, its item, and its note.
    lines: Vec<(u64, String, String)>,
    bytes: usize,
    /// How many rules they have. One about the whole board counts twice.
    pub(super) rules: usize,
    /// How many puzzles those may belong to: each list of givens, and two for one that touches.
    pub(super) owners: usize,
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
        self.lines.is_empty()
    }

    /// Whether `item` makes sense here. One that does not is a bad record by itself.
    pub(super) fn admits(&self, item: &str) -> bool {
        self.lines.iter().take(9).any(|line| line.1.starts_with(".Shape"))
            || Board::from_iss(item).is_ok()
    }

    /// Adds the `item` of the `line` with this number.
    pub(super) fn add(&mut self, item: &str, (number, line): (u64, &str)) {
        match is_rule(item) {
            Some(true) if item.contains("~R") || item.contains("~r") => self.rules += 1,
            Some(true) => self.rules += 2,
            _ => self.owners += 1,
        }
        self.bytes += line.len();
        if self.bytes > RECORD_BYTES && self.rules > 1 {
            self.owners += 2;
            self.lines.truncate(1);
        }
        self.lines.push((number, item.to_owned(), line.replacen(item, "", 1)));
    }

    /// Adds its records.
    pub(super) fn read(self, notation: &Notation, batch: &mut Batch) {
        let is_clear = self.owners < 2;
        for lines in self.lines.chunks(if is_clear || self.rules > 1 { usize::MAX } else { 1 }) {
            let (items, notes) = (lines.iter().map(|it| &*it.1), lines.iter().map(|it| &*it.2));
            let text = String::from_iter(items.chain(notes));
            let (first, last) = (lines[0].0, lines[lines.len() - 1].0);
            match variant::find(&text, notation).filter(|_| is_clear || self.rules < 2) {
                Some(found) => runs::read_variant((first..=last, &text), found, notation, batch),
                None => batch.record(first..=last, Err(Fault::of_record(Cause::LooseRule, first))),
            }
        }
    }
}
