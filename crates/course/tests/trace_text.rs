//! The story that each algorithm tells, and where it may be cut.

use std::num::NonZeroU64;

use ninefold_core::{Grid, Status};
use ninefold_operations::Strategy;
use ninefold_operations::trace::{Trace, Traced};
use ninefold_render::trace::write_stories;

/// Six blanks and two solutions: small enough to read whole, and every search has to turn back.
const TWO_SOLUTIONS: &str =
    "349618572782359...651742389273895...195476238864231957527164893918523764436987125";

fn trace(strategy: &str) -> Trace {
    cut_short(strategy, Trace::DEFAULT_MAX_EVENTS)
}

fn cut_short(strategy: &str, max_events: u64) -> Trace {
    let puzzle: Grid = TWO_SOLUTIONS.parse().unwrap();
    let mut trace = Trace::new(strategy.parse().unwrap(), &puzzle).unwrap();
    (trace.max_solutions, trace.max_events) = (NonZeroU64::MAX, max_events);
    trace
}

fn story(traces: &[Trace]) -> String {
    let mut story = Vec::new();
    write_stories(traces, &mut story, false).unwrap();
    String::from_utf8(story).unwrap()
}

fn outcome(trace: Trace) -> Traced {
    trace.run(|_| Ok::<(), ()>(())).unwrap()
}

#[test]
fn each_algorithm_tells_its_story() {
    for strategy in ["backtrack", "mrv", "propagate", "dlx"] {
        insta::assert_snapshot!(strategy, story(&[trace(strategy)]));
    }
}

#[test]
fn a_trace_is_cut_short_exactly_when_an_event_is_left_out() {
    for strategy in Strategy::ALL.iter().filter(|strategy| strategy.method().is_ok()) {
        let whole = outcome(trace(strategy.name()));
        assert_eq!(whole.status, Status::Multiple);
        for allowed in 0..=whole.counts.events {
            let part = outcome(cut_short(strategy.name(), allowed));
            assert_eq!(part.counts.events, allowed);
            assert_eq!(part.is_cut_short(), allowed < whole.counts.events);
        }
    }
}

#[test]
fn lanes_that_were_cut_short_are_not_ranked() {
    let cut = [cut_short("backtrack", 9), cut_short("dlx", 9)];
    let lanes = |text: &str| -> Vec<String> {
        let standings = text.rsplit("=\n").next().unwrap();
        standings
            .lines()
            .filter_map(|line| line.split_whitespace().next())
            .map(Into::into)
            .collect()
    };
    assert!(outcome(cut[0].clone()).counts.placements > outcome(cut[1].clone()).counts.placements);
    assert_eq!(lanes(&story(&cut)), ["Not", "backtrack", "dlx"]);
    assert_eq!(lanes(&story(&[cut[1].clone(), trace("mrv")])), ["The", "mrv", "Not", "dlx"]);
}
