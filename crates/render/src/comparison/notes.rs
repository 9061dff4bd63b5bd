//! What a reader must know to trust the figures, as sentences of plain text.

use ninefold_operations::scores::{Fault, Verdict};

use super::{Row, by_input};
use crate::numbers::{counted, grouped};

/// The puzzles that it takes for the end of a batch, when vector lanes stand idle, to matter little.
const FULL_LANES: u64 = 4000;

/// What went wrong, if anything did.
pub(super) fn fault(row: &Row) -> Option<String> {
    let Row { strategy, input, .. } = row;
    let answers = counted(row.puzzles, "answer");
    let tally = match [row.wrong - row.missing, row.missing].map(|count| (count, grouped(count))) {
        [(0, _), (0, _)] => format!("none of {answers} wrong"),
        [(_, wrong), (0, _)] => format!("{wrong} of {answers} wrong"),
        [(0, _), (_, missing)] => format!("{missing} of {answers} missing"),
        [(_, wrong), (_, missing)] => format!("{wrong} of {answers} wrong, and {missing} missing"),
    };
    match &row.error {
        Some(error) => Some(format!("FAILED: {strategy} on {input}: {error}; {tally}.")),
        None => (row.wrong > 0).then(|| format!("WRONG: {strategy} on {input}: {tally}.")),
    }
}

/// What would be fairer to a rival that failed part of the way.
pub fn advice(row: &Row) -> Option<String> {
    let first = row.faults.iter().rfind(|fault| fault.verdict == Verdict::Missing);
    let from = first.map_or(String::new(), |fault| format!(" from line {} on", fault.line));
    (row.error.is_some() && row.missing > 0 && row.puzzle_timeout.is_none()).then(|| {
        format!("it left the puzzles{from} unanswered; --puzzle-timeout SECONDS runs each alone")
    })
}

/// The first few faulty answers, each with its place and its reason.
pub(super) fn examples(row: &Row) -> impl Iterator<Item = String> {
    let examples = row.faults.iter().map(|Fault { file, line, reason, .. }| {
        // What is not a file has a name such as `<stdin>`.
        let is_obvious = *file == row.input || file.starts_with('<');
        let source = if is_obvious { String::new() } else { format!("{file}, ") };
        format!("{source}line {line}: {reason}")
    });
    let others = row.wrong.saturating_sub(row.faults.len() as u64);
    let more = || format!("and {} more, which --verdicts FILE lists", grouped(others));
    examples.chain((others > 0).then(more)).chain(advice(row))
}

/// A warning, if the machine was too busy for fine differences to show.
pub(super) fn noise(rows: &[Row]) -> Option<String> {
    let spreads = rows.iter().filter(|row| row.noisy).filter_map(|row| Some((row.spread?, row)));
    let (spread, worst) = spreads.max_by(|(a, _), (b, _)| a.total_cmp(b))?;
    Some(format!(
        "The machine was noisy: the repeats of {} have a spread of {:.0}%. Close other programs, \
         or raise --repeat.",
        worst.strategy,
        spread * 100.0
    ))
}

/// How the figures were got, and how to read them.
pub(super) fn method(rows: &[Row]) -> Vec<String> {
    let Some(first) = rows.first() else { return Vec::new() };
    let mut notes: Vec<String> =
        by_input(rows).map(|rows| format!("{}: {}.", rows[0].input, puzzles(&rows[0]))).collect();
    notes.push(format!("{}; {} after a warm-up.", workload(first), timing(rows)));
    notes.push(
        "± is the uncertainty of a time. A lead counts only if it is more than that of both."
            .into(),
    );
    if rows.iter().any(|row| row.gave_up > 0) {
        notes.push(format!(
            "≥ marks a lower bound: it gave up on some puzzles. A strategy gets {} for each \
             (--max-nodes).",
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
    let size = row.size.filter(|&size| size != 9).map(|size| format!(" of {size}×{size}"));
    let all = counted(row.input_puzzles, "puzzle") + &size.unwrap_or_default();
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
