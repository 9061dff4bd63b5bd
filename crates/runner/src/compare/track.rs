//! Runs a strategy against the clock, as `solve` runs it.

use std::time::{Duration, Instant};

use ninefold_core::{Limits, Puzzles, Report};
use ninefold_operations::{Operation, Solve, Solved, Strategy, Workspace};

use super::Answer;
use crate::driver::Runner;
use crate::slices::solve_with;

/// What all the strategies run on.
#[derive(Default)]
pub(super) struct Track {
    limits: Limits,
    threads: usize,
    /// On one thread it lasts from lap to lap, so that setting an engine up is not on the clock.
    workspace: Workspace,
    /// One of these holds the latest lap.
    reports: Vec<Report>,
    solved: Vec<Solved>,
}

impl Track {
    pub(super) fn new(limits: Limits, threads: usize) -> Track {
        Track { limits, threads, ..Track::default() }
    }

    /// Solves `puzzles`, which the strategy must take, and says how long that took.
    pub(super) fn lap(&mut self, strategy: Strategy, puzzles: Puzzles<'_>) -> Duration {
        let solve = Solve { strategy, limits: self.limits };
        (self.reports, self.solved) = (Vec::new(), Vec::new());
        let start = Instant::now();
        match (puzzles, self.threads) {
            (Puzzles::Classic(grids), 1) => {
                let (reports, time) = (solve.reports(grids, &mut self.workspace), start.elapsed());
                self.reports = reports.to_vec();
                return time;
            }
            (Puzzles::Classic(grids), threads) => {
                self.reports = solve_with(strategy, grids, self.limits, threads);
            }
            (_, 1) => self
                .solved
                .extend(solve.run(puzzles.into(), &mut self.workspace).into_iter().flatten()),
            (_, threads) => {
                self.solved =
                    Runner::new().with_threads(threads).run(&solve, puzzles).unwrap_or_default();
            }
        }
        start.elapsed()
    }

    /// The answers of the latest lap.
    pub(super) fn answers(&self) -> impl Iterator<Item = Answer> {
        let classic = self.reports.iter().cloned().map(Answer::from);
        classic.chain(self.solved.iter().map(|solved| solved.report().clone().into()))
    }
}
