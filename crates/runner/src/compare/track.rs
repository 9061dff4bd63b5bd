//! Runs a strategy against the clock, as `solve` runs it.

use std::time::Instant;

use ninefold_core::{Limits, Puzzles};
use ninefold_operations::{Operation, Solve, Solved, Strategy, Workspace};

use super::{Answer, Attempt};
use crate::driver::Runner;
use crate::slices::solve_with;

/// What all the strategies run on.
pub(super) struct Track {
    limits: Limits,
    threads: usize,
    /// On one thread it lasts from lap to lap, so that setting an engine up is not on the clock.
    workspace: Workspace,
}

impl Track {
    pub(super) fn new(limits: Limits, threads: usize) -> Track {
        Track { limits, threads, workspace: Workspace::new() }
    }

    /// Solves `puzzles`, which the strategy must take.
    pub(super) fn lap(&mut self, strategy: Strategy, puzzles: Puzzles<'_>) -> Attempt {
        let (solve, workspace) = (Solve { strategy, limits: self.limits }, &mut self.workspace);
        let answer = |solved: Solved| Answer::from(solved.report().clone());
        let start = Instant::now();
        match (puzzles, self.threads) {
            (Puzzles::Classic(grids), 1) => {
                finish(start, solve.reports(grids, workspace), |&report| report.into())
            }
            (Puzzles::Classic(grids), threads) => {
                finish(start, solve_with(strategy, grids, self.limits, threads), Answer::from)
            }
            (_, 1) => {
                let results = solve.run(puzzles.into(), workspace).into_iter().flatten();
                finish(start, Vec::from_iter(results), answer)
            }
            (_, threads) => {
                let results = Runner::new().with_threads(threads).run(&solve, puzzles);
                finish(start, results.unwrap_or_default(), answer)
            }
        }
    }
}

/// Stops the clock, and only then makes answers of the `results`.
fn finish<T>(
    start: Instant,
    results: impl IntoIterator<Item = T>,
    answer: fn(T) -> Answer,
) -> Attempt {
    let time = Ok(start.elapsed());
    Attempt { answers: results.into_iter().map(answer).collect(), time }
}
