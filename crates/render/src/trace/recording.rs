//! A trace as the data that a page plays back: a player for one, and a race for several.

use std::collections::HashMap;
use std::convert::Infallible;

use ninefold_operations::trace::{Trace, Traced};
use serde::Serialize;
use serde_json::value::{RawValue, Value, to_raw_value};

use super::json::Ending;
use super::narrator::{ending, narrate};
use crate::page::Page;
use crate::{arguments, geometry};

/// One search, as `assets/trace/recording.js` reads it.
#[derive(Clone, Debug, Serialize)]
pub struct Recording {
    strategy: &'static str,
    title: &'static str,
    plan: &'static str,
    #[serde(flatten)]
    arguments: Value,
    geometry: Value,
    givens: Vec<u8>,
    /// The candidates that the clues leave in each cell, as bits.
    candidates: Vec<u32>,
    /// Each distinct action once. A long search repeats itself, so this keeps the page small.
    actions: Vec<Box<RawValue>>,
    /// The events, as places in `actions`.
    order: Vec<usize>,
    limit: u64,
    max_events: u64,
    ending: Ending,
    /// How the search ended.
    #[serde(skip)]
    pub outcome: Traced,
}

impl Recording {
    /// The most events of one search that a page can play smoothly. Cut a trace short by then.
    pub const MAX_EVENTS: u64 = 1_000_000;

    /// Records `trace`.
    pub fn new(trace: &Trace) -> Recording {
        let (mut actions, mut order) = (Vec::new(), Vec::new());
        let mut places = HashMap::new();
        let Ok(outcome) = narrate(trace, |_, _, action| {
            let json = to_raw_value(&action).expect("an action is plain data");
            order.push(*places.entry(json.get().to_owned()).or_insert_with(|| {
                actions.push(json);
                actions.len() - 1
            }));
            Ok::<(), Infallible>(())
        });

        let Trace { strategy, puzzle, .. } = trace;
        let pencil_marks =
            |cell| if puzzle.get(cell).is_none() { puzzle.candidates(cell).bits() } else { 0 };
        Recording {
            strategy: strategy.name(),
            title: strategy.about().title,
            plan: strategy.about().plan,
            arguments: arguments(puzzle, &trace.symbols),
            geometry: geometry(puzzle.rules(), &trace.symbols),
            givens: puzzle.values().to_vec(),
            candidates: puzzle.rules().cells().map(pencil_marks).collect(),
            actions,
            order,
            limit: trace.max_solutions.get(),
            max_events: trace.max_events,
            ending: ending(&outcome),
            outcome,
        }
    }
}

/// The page that plays back the recordings of some named puzzles: one file that works offline, and
/// never solves.
pub fn html(puzzles: &[(String, Vec<Recording>)]) -> String {
    let title = match puzzles.first().map(|(_, recordings)| &recordings[..]) {
        Some([only]) => only.title,
        _ => "The race",
    };
    Page::running(title, "#pages/trace/page.js", &puzzles)
        .render("<noscript>The player needs JavaScript.</noscript>")
}
