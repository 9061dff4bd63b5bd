//! What a strategy or rival says of a puzzle, before anyone has checked it.

use std::fmt::Debug;
use std::io;
use std::time::Duration;

use ninefold_core::{AnyGrid, Puzzles, Report, Status};

/// A solver from outside, such as another program.
pub trait Rival: Debug {
    /// What the results call it.
    fn name(&self) -> &str;

    /// Solves `puzzles`, as far as it can.
    fn solve(&self, puzzles: Puzzles<'_>) -> Attempt;
}

/// One run of a [`Rival`].
#[derive(Debug)]
pub struct Attempt {
    /// The answers in order. They count even if it failed afterwards.
    pub answers: Vec<Answer>,
    /// How long it took, or why it failed. After a failure it is not asked again.
    pub time: io::Result<Duration>,
}

/// What is said of one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// What it is said to be. [`Status::Solved`] says nothing of a second solution.
    pub status: Status,
    /// What is offered as a solution.
    pub grid: Option<AnyGrid>,
    /// The nodes that it took, if they were counted.
    pub nodes: Option<u64>,
    /// What was printed in the place of a solution, in words that can follow "it".
    pub instead: Option<String>,
}

impl<S: Into<AnyGrid>> From<Report<S>> for Answer {
    fn from(report: Report<S>) -> Answer {
        let report = report.map(S::into);
        let grid = report.solution().cloned();
        Answer { status: report.status(), grid, nodes: Some(report.nodes()), instead: None }
    }
}
