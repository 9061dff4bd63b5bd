//! The one table of strategies.
//!
//! A row here is all it takes to join `solve`, `compare`, the benchmarks and the common suites.

use ninefold_backtrack::Backtrack;
use ninefold_clauses::Sat;
use ninefold_dlx::Dlx;
use ninefold_propagate::Inference::ForwardChecking;
use ninefold_propagate::{Order, Propagate};
use ninefold_simd::Tandem;

use super::Description;
use crate::trace::{Choice, Inference};

/// The plainest row. Each of the others says how it differs.
const BACKTRACK: Description = Description {
    name: "backtrack",
    aliases: &[],
    title: "Backtracking",
    summary: "Naive backtracking: cells in reading order, digits from 1 up",
    plan: "Fill the blanks in reading order, and turn back when no digit fits.",
    node_cost: 1,
    events: Ok((Choice::FirstBlank, Inference::None)),
    in_lanes: false,
    search: Some(|| Box::new(Backtrack::new())),
    obstacle: |_| None,
};

pub(super) const ROWS: &[Description] = &[
    Description {
        name: "auto",
        title: "Automatic",
        summary: "The fastest: simd at 9×9, and otherwise singles, then clause learning",
        plan: "Place singles and guess, and when that gets stuck, learn a clause from each dead end.",
        node_cost: 100,
        events: Err(
            "On 9×9 it is simd, which updates whole vectors of candidates for many puzzles \
                 together, so there is no single step to show",
        ),
        in_lanes: true,
        search: Some(|| Box::new(Tandem::new())),
        ..BACKTRACK
    },
    Description {
        name: "simd",
        title: "SIMD",
        summary: "One puzzle in each vector lane",
        plan: "Give each puzzle one lane of a vector, and take a step in hundreds at once.",
        node_cost: 10,
        events: Err(
            "It updates whole vectors of candidates at once, for many puzzles together, so \
                 there is no single step to show, and reporting steps would undo its speed",
        ),
        in_lanes: true,
        search: None,
        ..BACKTRACK
    },
    BACKTRACK,
    Description {
        name: "forward-checking",
        title: "Forward checking",
        summary: "Cells in reading order, turning back as soon as any cell has no candidate",
        plan: "Fill the blanks in reading order, and turn back as soon as any cell has no candidate.",
        node_cost: 10,
        events: Ok((Choice::FirstBlank, Inference::ForwardChecking)),
        search: Some(|| Box::new(Propagate::with(Order::Reading, ForwardChecking))),
        ..BACKTRACK
    },
    Description {
        name: "mrv",
        title: "Minimum remaining values",
        summary: "Forward checking, with the cell that has the fewest candidates first",
        plan: "Always fill the cell with the fewest candidates, and turn back when one has none.",
        node_cost: 25,
        events: Ok((Choice::FewestCandidates, Inference::ForwardChecking)),
        search: Some(|| Box::new(Propagate::with(Order::MinimumRemainingValues, ForwardChecking))),
        ..BACKTRACK
    },
    Description {
        name: "propagate",
        aliases: &["ac3"],
        title: "Propagation",
        summary: "Naked singles, then a guess in the cell with the fewest candidates",
        plan: "Fill each cell that has one candidate left, and guess only when none has.",
        node_cost: 40,
        events: Ok((Choice::FewestCandidates, Inference::Singles)),
        search: Some(|| Box::new(Propagate::new())),
        ..BACKTRACK
    },
    Description {
        name: "propagate-hidden",
        title: "Propagation with hidden singles",
        summary: "Naked and hidden singles, then a guess in the cell with the fewest candidates",
        plan: "Place every naked and hidden single, and guess only when none is left.",
        node_cost: 100,
        events: Ok((Choice::FewestCandidates, Inference::Singles)),
        search: Some(|| Box::new(Propagate::with_hidden_singles())),
        ..BACKTRACK
    },
    Description {
        name: "dlx",
        title: "Dancing Links",
        summary: "Exact cover, by Knuth's Dancing Links",
        plan: "Meet each constraint once, always taking the one with the fewest options.",
        node_cost: 40,
        events: Ok((Choice::FewestOptions, Inference::None)),
        search: Some(|| Box::new(Dlx::new())),
        obstacle: Dlx::obstacle,
        ..BACKTRACK
    },
    Description {
        name: "sat",
        title: "SAT",
        summary: "The rules as clauses, given to the SAT solver batsat",
        plan: "Write the rules as clauses, and let a SAT solver learn one more from each dead end.",
        node_cost: 400,
        events: Err(
            "A library does its search, which works on clauses and knows nothing of cells, so \
                 it has no step to show on a grid",
        ),
        search: Some(|| Box::new(Sat)),
        ..BACKTRACK
    },
];
