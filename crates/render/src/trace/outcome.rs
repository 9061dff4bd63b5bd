use std::fmt;

use ninefold_core::search::Event;
use ninefold_core::{End, Report, Status};
use serde::Serialize;

use super::Algorithm;
use super::entry::Written;

/// How a trace ended, and what it held. It displays as a sentence that says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    algorithm: Algorithm,
    status: Status,
    exhausted: bool,
    counts: Counts,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
struct Counts {
    events: u64,
    placements: u64,
    nodes: u64,
    dead_ends: u64,
    solutions: u64,
}

/// An [`Outcome`] as JSON has it.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Ending {
    reason: &'static str,
    cut_short: bool,
    #[serde(flatten)]
    counts: Counts,
    text: Written<Outcome>,
}

impl Ending {
    pub(super) fn outcome(&self) -> Outcome {
        self.text.0
    }
}

impl Outcome {
    /// The algorithm that searched.
    pub const fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The verdict on the puzzle: [`Status::GaveUp`] if the trace was cut short.
    pub const fn status(&self) -> Status {
        self.status
    }

    /// Whether the search had more events than the trace may hold.
    pub fn is_cut_short(&self) -> bool {
        self.status == Status::GaveUp
    }

    /// How many events the trace holds.
    pub const fn events(&self) -> u64 {
        self.counts.events
    }

    /// How many digits were written, whether guessed or deduced. A race counts these.
    pub const fn placements(&self) -> u64 {
        self.counts.placements
    }

    /// How many of the placements were nodes.
    pub const fn nodes(&self) -> u64 {
        self.counts.nodes
    }

    /// How often the search had to turn back.
    pub const fn dead_ends(&self) -> u64 {
        self.counts.dead_ends
    }

    pub(super) fn ending(self) -> Ending {
        let cut_short = self.is_cut_short();
        let reason = if cut_short { "max-events" } else { self.status.name() };
        Ending { reason, cut_short, counts: self.counts, text: Written(self) }
    }
}

/// Counts the events of a trace, which may be fewer than those that the search's report counts.
#[derive(Default)]
pub(super) struct Counter {
    counts: Counts,
    cut_short: bool,
}

impl Counter {
    /// Counts `event`, unless `max_events` have been counted, and says whether it did.
    pub(super) fn admit(&mut self, event: Event, max_events: u64) -> bool {
        let counts = &mut self.counts;
        if counts.events == max_events {
            self.cut_short = true;
            return false;
        }
        counts.events += 1;
        match event {
            Event::Place { reason, .. } => {
                counts.placements += 1;
                counts.nodes += u64::from(reason.is_node());
            }
            Event::DeadEnd(_) => counts.dead_ends += 1,
            Event::Solution(_) => counts.solutions += 1,
            _ => {}
        }
        true
    }

    pub(super) fn finish(self, algorithm: Algorithm, report: &Report) -> Outcome {
        let status = if self.cut_short { Status::GaveUp } else { report.status() };
        Outcome {
            algorithm,
            status,
            exhausted: report.end() == End::Exhausted,
            counts: self.counts,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Counts { events, placements, nodes, dead_ends, solutions } = self.counts;
        match self.status {
            Status::GaveUp => {
                write!(f, "Cut short at {}, and not finished", counted(events, "event"))
            }
            Status::Unsolvable => write!(f, "Nothing is left to try, so there is no solution"),
            Status::Unique => write!(f, "Nothing is left to try, so the solution is unique"),
            Status::Multiple if self.exhausted => {
                write!(f, "Nothing is left to try, so there are {}", counted(solutions, "solution"))
            }
            Status::Multiple => write!(f, "Stopped at {}", counted(solutions, "solution")),
            _ => write!(f, "Solved"),
        }?;
        let (digits, nodes) = (counted(placements, "digit"), counted(nodes, "node"));
        write!(f, ": {digits} written, {nodes}, {}.", counted(dead_ends, "dead end"))
    }
}

/// `1 node`, `4,208 nodes`.
pub(super) fn counted(count: u64, noun: &str) -> String {
    let mut digits = count.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    format!("{digits} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::counted;

    #[test]
    fn counts_are_grouped_and_agree_with_their_noun() {
        let written = [0, 1, 999, 4_208, 100_000, 69_175_316].map(|count| counted(count, "node"));
        let expected =
            ["0 nodes", "1 node", "999 nodes", "4,208 nodes", "100,000 nodes", "69,175,316 nodes"];
        assert_eq!(written, expected);
    }
}
