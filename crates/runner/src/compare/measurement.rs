use std::io;
use std::time::Duration;

/// How one strategy or rival did in a [`Comparison`](super::Comparison).
#[derive(Debug)]
pub struct Measurement {
    name: String,
    pub(super) laps: Vec<Duration>,
    pub(super) nodes: Vec<u64>,
    pub(super) gave_up: usize,
    pub(super) wrong: usize,
    pub(super) failure: Option<io::Error>,
}

impl Measurement {
    pub(super) fn new(name: String) -> Measurement {
        Measurement { name, laps: vec![], nodes: vec![], gave_up: 0, wrong: 0, failure: None }
    }

    /// The name of the strategy or rival.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The time for all the puzzles in each repeat, fastest first. A rival that failed has none.
    pub fn laps(&self) -> &[Duration] {
        &self.laps
    }

    /// The nodes that each puzzle took, fewest first. A rival has none.
    pub fn nodes(&self) -> &[u64] {
        &self.nodes
    }

    /// On how many puzzles the node budget ran out. If on any, the times are lower bounds.
    pub fn gave_up(&self) -> usize {
        self.gave_up
    }

    /// How many answers were wrong or missing. A rival that failed has them all missing.
    pub fn wrong(&self) -> usize {
        self.wrong
    }

    /// Why a rival did not finish.
    pub fn failure(&self) -> Option<&io::Error> {
        self.failure.as_ref()
    }
}
