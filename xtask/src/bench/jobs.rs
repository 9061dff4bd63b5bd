//! The jobs of a race, and what it means for two builds to agree on each.

use serde_json::Value;

/// One command on one collection.
pub(super) struct Job {
    pub(super) work: &'static Work,
    /// The names of the collections that will do, best first.
    pub(super) collections: &'static [&'static str],
    /// Enough for a run to take tenths of a second. Shuffled copies make up the number.
    pub(super) puzzles: usize,
}

pub(super) struct Work {
    pub(super) name: &'static str,
    pub(super) arguments: &'static [&'static str],
    pub(super) kind: Kind,
    /// The part of a line of output that must not change, if any.
    pub(super) essence: fn(&str) -> String,
}

#[derive(PartialEq)]
pub(super) enum Kind {
    /// The whole process, on a puzzle a line.
    Lines,
    /// The whole process, on JSON Lines that have the solutions.
    Answered,
    /// The whole process on two threads, writing a file with this name.
    Packed(&'static str),
    /// The whole process as a user would start it, with no number of threads.
    Start,
    /// `compare` times the engine itself.
    Engine,
}

const fn job(work: &'static Work, collections: &'static [&'static str], puzzles: usize) -> Job {
    Job { work, collections, puzzles }
}

/// The first of each list is the published collection, and `hard` is ours in `puzzles/`.
pub(super) const JOBS: [Job; 18] = [
    job(&SOLVE, &["top1465", "hard"], 100_000),
    job(&SOLVE, &["hardest"], 20_000),
    job(&SOLVE, &["multiple"], 300_000),
    job(&SOLVE, &["easy"], 1_000_000),
    job(&SOLVE, &["minimal"], 500_000),
    job(&SOLVE, &["17-clue"], 500_000),
    job(&SOLVE, &["sukaku", "pencil-marks"], 54),
    job(&SOLVE, &["16-top44", "16x16"], 44),
    job(&TO_GZIP, &["easy"], 300_000),
    job(&TO_PARQUET, &["easy"], 500_000),
    job(&START, &["easy"], 1),
    job(&ENGINE, &["minimal"], 256),
    job(&RATE, &["minimal"], 2_000),
    job(&RATE, &["top1465", "hard"], 200),
    job(&EXPLAIN, &["minimal"], 1_000),
    job(&CHECK, &["easy"], 200_000),
    job(&DEDUPE, &["minimal"], 100_000),
    job(&BY_SOLUTION, &["minimal"], 50_000),
];

const fn on_lines(name: &'static str, arguments: &'static [&'static str]) -> Work {
    Work { name, arguments, kind: Kind::Lines, essence: str::to_owned }
}

const RATE: Work = on_lines("rate", &["rate"]);
const DEDUPE: Work = on_lines("dedupe", &["dedupe"]);
const BY_SOLUTION: Work = on_lines("dedupe by solution", &["dedupe", "--by=solution"]);
const TO_GZIP: Work = Work { name: "to .csv.gz", kind: Kind::Packed("out.csv.gz"), ..SOLVE };
const TO_PARQUET: Work = Work { name: "to Parquet", kind: Kind::Packed("out.parquet"), ..SOLVE };
const START: Work = Work { name: "start to exit", kind: Kind::Start, ..SOLVE };

const EXPLAIN: Work = Work {
    // The steps may change. Only the grid that they end in has bars that are not indented.
    essence: |line| if !line.starts_with(' ') && line.contains('|') { line } else { "" }.to_owned(),
    ..on_lines("explain", &["explain"])
};

const SOLVE: Work = Work {
    // Which of several solutions comes first is up to the engine.
    essence: |line| if line.ends_with(" multiple") { "multiple" } else { line }.to_owned(),
    ..on_lines("solve", &["solve"])
};

const CHECK: Work = Work {
    name: "check JSON Lines of",
    arguments: &["check", "--format=jsonl"],
    kind: Kind::Answered,
    essence: |line| fields(line, &["puzzle", "ninefold_status", "answer", "cells_right"]),
};

const ENGINE: Work = Work {
    name: "engine alone on",
    arguments: &["compare", "--strategies=simd", "--repeat=200", "--format=json"],
    kind: Kind::Engine,
    essence: str::to_owned,
};

/// The work whose answers stand for those of the engine, which `compare` does not print.
pub(super) const ENGINE_ANSWERS: &Work = &SOLVE;

/// Only these fields of a JSON object, since a later build may add others.
fn fields(line: &str, names: &[&str]) -> String {
    match serde_json::from_str::<Value>(line) {
        Ok(object) => names.iter().map(|name| format!("{} ", object[name])).collect(),
        Err(_) => line.to_owned(),
    }
}
