//! A trace as the data that a page plays back.

use std::collections::HashMap;
use std::convert::Infallible;

use ninefold_core::{Cell, Grid};
use ninefold_operations::trace::{Method, Trace, Traced};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::entry::Written;
use super::narrator::narrate;
use super::outcome::Ending;

/// One search, as `assets/trace/recording.js` reads it.
#[derive(Clone, Debug, Serialize)]
pub struct Recording {
    strategy: &'static str,
    pub(super) title: &'static str,
    plan: &'static str,
    puzzle: Written<Grid>,
    /// The candidates that the clues leave in each cell, as bits.
    candidates: Vec<u32>,
    /// Each distinct action once. A long search repeats itself, so this keeps the page small.
    actions: Vec<Box<RawValue>>,
    /// The events, as places in `actions`.
    order: Vec<usize>,
    limit: u64,
    max_events: u64,
    ending: Ending,
    #[serde(skip)]
    outcome: Traced,
}

impl Recording {
    /// The most events of one search that a page can play smoothly. Cut a trace short by then.
    pub const MAX_EVENTS: u64 = 1_000_000;

    /// Records `trace`.
    pub fn new(trace: &Trace) -> Recording {
        let (mut actions, mut order) = (Vec::new(), Vec::new());
        let mut places = HashMap::new();
        let Ok(outcome) = narrate(trace, |entry| {
            let json = to_raw_value(&entry.action).expect("an action is plain data");
            order.push(*places.entry(json.get().to_owned()).or_insert_with(|| {
                actions.push(json);
                actions.len() - 1
            }));
            Ok::<(), Infallible>(())
        });

        let (Method { name, title, plan, .. }, &puzzle) = (trace.method(), trace.puzzle());
        let pencil_marks =
            |cell| if puzzle.get(cell).is_none() { puzzle.candidates(cell).bits() } else { 0 };
        Recording {
            strategy: name,
            title,
            plan,
            puzzle: Written(puzzle),
            candidates: Cell::ALL.map(pencil_marks).into(),
            actions,
            order,
            limit: trace.max_solutions(),
            max_events: trace.max_events(),
            ending: Ending::new(&outcome),
            outcome,
        }
    }

    /// How the search ended.
    pub fn outcome(&self) -> Traced {
        self.outcome
    }
}
