//! The search for one puzzle at a time.

mod board;
mod choice;

use std::ops::ControlFlow;

use fearless_simd::Simd;
use ninefold_core::{End, Grid, Limits};

use crate::tally::{Listener, Tally};
use crate::weighted::Weighted;
use board::{Board, Verdict};

/// Searches depth first.
#[derive(Debug, Default)]
pub(crate) struct Lone {
    /// The boards still to search, the next one last. Each but the puzzle holds a guess.
    pending: Vec<Board>,
}

impl Lone {
    /// Searches `current`, which is already paid for, and then the `guesses` from last to first.
    #[inline(always)]
    pub(crate) fn search<S: Simd>(
        &mut self,
        s: S,
        guesses: &[Grid],
        current: &Grid,
        tally: &mut Tally,
        limits: Limits,
        each: Listener,
    ) -> ControlFlow<End> {
        self.pending.clear();
        self.pending.extend(guesses.iter().map(Board::new));
        let mut board = Board::new(current);
        loop {
            match board.propagate(s) {
                Verdict::Dead => {}
                Verdict::Solved => tally.found(board.grid(), limits, each)?,
                Verdict::Stuck => self.branch(s, &board),
            }
            if tally.is_trapped() {
                return self.escape(tally, limits, each);
            }
            let Some(next) = self.pending.pop() else { return ControlFlow::Continue(()) };
            tally.guess(limits)?;
            board = next;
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

    #[cold]
    fn escape(&self, tally: &mut Tally, limits: Limits, each: Listener) -> ControlFlow<End> {
        let mut weighted = Weighted::new(tally, limits, each);
        self.pending.iter().rev().try_for_each(|board| weighted.try_guess(&board.grid()))
    }
}
