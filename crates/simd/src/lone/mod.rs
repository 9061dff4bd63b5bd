//! The search for one puzzle at a time. It walks the same tree as the wide search.

mod board;
mod choice;
mod tandem;

use std::ops::ControlFlow;

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;
use ninefold_core::{Digit, End, Grid, Limits, Report, Solver};

use crate::Level;
use crate::tally::{Listener, Tally, unheard};
use board::{Board, Verdict};
pub use tandem::Tandem;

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
        let mut tally = Tally::default();
        match dispatch!(self.level.0, s => self.explore(s, puzzle, &mut tally, limits, each)) {
            ControlFlow::Break(end) => tally.report(puzzle, end),
            _ if self.pending.is_empty() => tally.report(puzzle, End::Exhausted),
            // The tandem walks the same tree as far as the trap, and that far `each` has heard.
            _ => Tandem::for_trap(self.level).list(puzzle, limits, &mut |solution| {
                let is_heard = tally.count.checked_sub(1).map(|left| tally.count = left).is_some();
                if is_heard { ControlFlow::Continue(()) } else { each(solution) }
            }),
        }
    }

    /// Adds to `tally` what lies below a `node` that it has paid for. Gives `false` if that traps
    /// the search.
    pub(crate) fn search_below(
        &mut self,
        node: &Grid,
        tally: &mut Tally,
        limits: Limits,
    ) -> ControlFlow<End, bool> {
        dispatch!(self.level.0, s => self.explore(s, node, tally, limits, &mut unheard))?;
        ControlFlow::Continue(self.pending.is_empty())
    }

    /// Tries `root` and the guesses below it, until none is pending or the search is trapped.
    #[simd]
    #[inline(never)]
    fn explore<S: Simd>(
        &mut self,
        s: S,
        root: &Grid,
        tally: &mut Tally,
        limits: Limits,
        each: Listener,
    ) -> ControlFlow<End> {
        self.pending.clear();
        let mut board = Board::new(root);
        loop {
            match board.propagate(s) {
                Verdict::Dead => {}
                Verdict::Solved => tally.found(board.grid(s), limits, each)?,
                Verdict::Stuck => self.branch(s, &board),
            }
            if tally.is_trapped() {
                return ControlFlow::Continue(());
            }
            let Some(guess) = self.pending.pop() else { return ControlFlow::Continue(()) };
            tally.guess(limits)?;
            board = guess;
        }
    }

    /// Pushes a guess for each candidate of the chosen cell, the first to try last.
    #[inline(always)]
    fn branch<S: Simd>(&mut self, s: S, board: &Board) {
        let (cell, strong) = choice::choose(s, &board.cells(s));
        let weak = board.candidates(cell) - strong;
        let mut untried = weak.bits() << 9 | strong.bits();
        while let Some(last) = untried.checked_ilog2() {
            untried ^= 1 << last;
            self.pending.push(*board);
            let guess = self.pending.last_mut().expect("it was just pushed");
            guess.set(cell, Digit::ALL[last as usize % 9]);
        }
    }
}
