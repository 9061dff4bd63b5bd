//! What a reader must know to trust the figures, as sentences of plain text.

use super::{Row, by_input};
use crate::numbers::{counted, grouped};

/// The puzzles that it takes for the end of a batch, when vector lanes stand idle, to matter little.
const FULL_LANES: u64 = 4000;

/// What went wrong.
pub(super) fn faults(rows: &[Row]) -> Vec<String> {
    let fault = |row: &Row| {
        let Row { strategy, input, wrong, puzzles, .. } = row;
        match &row.error {
            Some(error) => Some(format!("FAILED: {strategy} on {input}: {error}")),
            None if *wrong == 0 => None,
            None => {
                let (wrong, answers) = (grouped(*wrong), counted(*puzzles, "answer"));
                Some(format!("WRONG: {strategy} on {input}: {wrong} of {answers}."))
            }
        }
    };
    rows.iter().filter_map(fault).collect()
}

/// How the figures were got, and how to read them.
pub(super) fn method(rows: &[Row]) -> Vec<String> {
    let Some(first) = rows.first() else { return Vec::new() };
    let mut notes: Vec<String> =
        by_input(rows).map(|rows| format!("{}: {}.", rows[0].input, puzzles(&rows[0]))).collect();
    notes.push(format!("{}; {} after a warm-up.", workload(first), timing(rows)));
    if rows.iter().any(|row| row.gave_up > 0) {
        notes.push(format!(
            "≥ marks a lower bound: the strategy gave up on some puzzles after {} (--max-nodes).",
            counted(first.max_nodes, "node")
        ));
    }
    if rows.iter().any(|row| row.strategy == "simd" && !row.external && row.puzzles < FULL_LANES) {
        notes.push(
            "simd keeps its lanes busy, and shows its speed, only on thousands of puzzles.".into(),
        );
    }
    if rows.iter().any(|row| row.external) {
        notes.push(
            "An external solver's time includes start-up and I/O; the others' do not.".into(),
        );
    }
    notes.push(format!("{}.", machine(first).join(", ")));
    notes
}

pub(super) fn puzzles(row: &Row) -> String {
    let all = counted(row.input_puzzles, "puzzle");
    let chosen = if row.puzzles < row.input_puzzles {
        format!("a random sample of {} from {all} (--sample)", grouped(row.puzzles))
    } else {
        all
    };
    match row.shuffle {
        Some(seed) => format!("{chosen}, shuffled with seed {seed}"),
        None => chosen,
    }
}

pub(super) fn workload(row: &Row) -> String {
    let goal = if row.first { "Finding the first solution" } else { "Proving uniqueness" };
    format!("{goal} on {}", counted(row.threads, "thread"))
}

fn timing(rows: &[Row]) -> String {
    let repeats = rows.iter().map(|row| row.repeats).filter(|&repeats| repeats > 0);
    match (repeats.clone().min().unwrap_or(1), repeats.max().unwrap_or(1)) {
        (_, 1) => "timed once".to_owned(),
        (least, most) if least == most => format!("the fastest of {most} interleaved repeats"),
        (least, most) => format!("the fastest of {least} to {most} interleaved repeats"),
    }
}

pub(super) fn machine(row: &Row) -> [String; 3] {
    [row.cpu.clone(), row.simd.clone(), format!("Ninefold {}", row.version)]
}
