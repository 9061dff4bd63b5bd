//! The search for one puzzle at a time. It walks the same tree as the wide search.

mod board;
mod choice;

use std::ops::ControlFlow;

use fearless_simd::{Simd, dispatch};
use ninefold_core::{End, Grid, Limits, Report};

use crate::Level;
use crate::tally::{Listener, Tally};
use crate::weighted::Weighted;
use board::{Board, Verdict};

/// Searches depth first.
#[derive(Debug)]
pub(crate) struct Lone {
    level: Level,
    /// The boards still to search, the next one last. Each holds a guess.
    pending: Vec<Board>,
}

impl Lone {
    pub(crate) fn new(level: Level) -> Lone {
        Lone { level, pending: Vec::new() }
    }

    /// Searches `puzzle` from the start.
    pub(crate) fn search(&mut self, puzzle: &Grid, limits: Limits, each: Listener) -> Report {
        self.pending.clear();
        self.run(puzzle, Some(Board::new(puzzle)), Tally::default(), limits, each)
    }

    /// Finishes a search that has come as far as `tally`, and still has `guesses` to try.
    pub(crate) fn resume(
        &mut self,
        puzzle: &Grid,
        guesses: &[Grid],
        tally: Tally,
        limits: Limits,
    ) -> Report {
        self.pending.clear();
        self.pending.extend(guesses.iter().rev().map(Board::new));
        self.run(puzzle, None, tally, limits, &mut |_| ControlFlow::Continue(()))
    }

    fn run(
        &mut self,
        puzzle: &Grid,
        root: Option<Board>,
        mut tally: Tally,
        limits: Limits,
        each: Listener,
    ) -> Report {
        let mut flow =
            dispatch!(self.level.0, s => self.explore(s, root, &mut tally, limits, each));
        if flow.is_continue() && !self.pending.is_empty() {
            let guesses = self.pending.iter().rev().map(Board::grid);
            flow = Weighted::new(&mut tally, limits, each).finish(puzzle, guesses);
        }
        tally.report(puzzle, flow.break_value().unwrap_or(End::Exhausted))
    }

    /// Tries `root` and the pending guesses, until none is left or the search is trapped.
    #[inline(always)]
    fn explore<S: Simd>(
        &mut self,
        s: S,
        mut root: Option<Board>,
        tally: &mut Tally,
        limits: Limits,
        each: Listener,
    ) -> ControlFlow<End> {
        loop {
            let mut board = if let Some(board) = root.take() {
                board
            } else if !tally.is_trapped()
                && let Some(guess) = self.pending.pop()
            {
                tally.guess(limits)?;
                guess
            } else {
                return ControlFlow::Continue(());
            };
            match board.propagate(s) {
                Verdict::Dead => {}
                Verdict::Solved => tally.found(board.grid(), limits, each)?,
                Verdict::Stuck => self.branch(s, &board),
            }
        }
    }

    /// Pushes a guess for each candidate of the chosen cell, so that the smallest comes off first.
    #[inline(always)]
    fn branch<S: Simd>(&mut self, s: S, board: &Board) {
        let cell = choice::choose(s, &board.cells(s));
        let candidates = board.candidates(cell);
        let start = self.pending.len();
        self.pending.resize(start + candidates.len(), *board);
        for (guess, digit) in self.pending[start..].iter_mut().rev().zip(candidates) {
            guess.set(cell, digit);
        }
    }
}
