//! How a trace ended, as a sentence and as JSON.

use ninefold_core::Status;
use ninefold_operations::trace::{Counts, Traced};
use serde::Serialize;

use crate::numbers::counted;

/// A [`Traced`] as JSON has it.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Ending {
    reason: &'static str,
    cut_short: bool,
    #[serde(flatten)]
    counts: Counts,
    text: String,
}

impl Ending {
    pub(super) fn new(outcome: &Traced) -> Ending {
        let (cut_short, text) = (outcome.is_cut_short(), sentence(outcome));
        let reason = if cut_short { "max-events" } else { outcome.status.name() };
        Ending { reason, cut_short, counts: outcome.counts, text }
    }
}

pub(super) fn sentence(outcome: &Traced) -> String {
    let Counts { events, placements, nodes, dead_ends, solutions } = outcome.counts;
    let solutions = counted(solutions, "solution");
    let verdict = match outcome.status {
        Status::GaveUp if outcome.counts.solutions > 0 => {
            format!("Cut short at {}, after finding {solutions}", counted(events, "event"))
        }
        Status::GaveUp => format!("Cut short at {}, and not finished", counted(events, "event")),
        Status::Unsolvable => "Nothing is left to try, so there is no solution".to_owned(),
        Status::Unique => "Nothing is left to try, so the solution is unique".to_owned(),
        Status::Multiple if outcome.exhausted => {
            format!("Nothing is left to try, so there are {solutions}")
        }
        Status::Multiple => format!("Stopped at {solutions}"),
        _ => "Solved".to_owned(),
    };
    let (digits, nodes) = (counted(placements, "digit"), counted(nodes, "node"));
    format!("{verdict}: {digits} written, {nodes}, {}.", counted(dead_ends, "dead end"))
}
