//! The result of comparing solvers, as plain data: the runner works it out, and the pages draw it.

use serde::{Deserialize, Serialize};

/// How one strategy or rival did on one input, and under which conditions.
///
/// It serializes as an object of `ninefold compare -f json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Row {
    /// The name of the strategy or rival.
    pub strategy: String,
    /// How many puzzles it was given.
    pub puzzles: u64,
    /// On how many the node budget ran out. If on any, the times are lower bounds.
    pub gave_up: u64,
    /// How many answers were wrong or missing.
    pub wrong: u64,
    /// The time in the fastest repeat. A rival that failed has no times.
    pub microseconds_per_puzzle: Option<f64>,
    /// The time in the median repeat.
    pub median_microseconds_per_puzzle: Option<f64>,
    /// How far the repeats' upper quartile is above the lower: 0.05 is 5%. One repeat has none.
    pub spread: Option<f64>,
    /// The rate in the fastest repeat.
    pub puzzles_per_second: Option<f64>,
    /// The time as a multiple of the best time among those that got every puzzle right.
    pub ratio: Option<f64>,
    /// The nodes that the median puzzle took. A rival has only the counts that it reports.
    pub nodes_median: Option<u64>,
    /// The nodes within which 99% of the puzzles stayed.
    pub nodes_p99: Option<u64>,
    /// The most nodes that a puzzle took.
    pub nodes_max: Option<u64>,
    /// How many puzzles took 0 nodes, 1 node, 2 to 3, 4 to 7, and so on.
    pub nodes_histogram: Vec<u64>,
    /// Whether it is another program, whose time includes start-up and I/O.
    pub external: bool,
    /// Why a rival did not finish.
    pub error: Option<String>,
    /// Where the puzzles came from.
    pub input: String,
    /// How many puzzles the input has. If more than were given, those are a sample.
    pub input_puzzles: u64,
    /// The seed of the symmetries that disguised the puzzles, if any did.
    pub shuffle: Option<u64>,
    /// Whether searches stopped at the first solution, rather than proving it unique.
    pub first: bool,
    /// The node budget for each puzzle.
    pub max_nodes: u64,
    /// How many threads each strategy had.
    pub threads: u64,
    /// How many times it was timed.
    pub repeats: u64,
    /// The processor's name.
    pub cpu: String,
    /// The vector instructions that `simd` used.
    pub simd: String,
    /// The version of Ninefold.
    pub version: String,
    /// How many of the wrong answers were missing.
    pub missing: u64,
    /// How far off the time may be: with 0.05, by a factor of 1.05 either way.
    pub uncertainty: Option<f64>,
    /// Its place in the race, if it got every puzzle right.
    pub standing: Option<Standing>,
    /// Whether its repeats differ as they do on a busy machine.
    pub noisy: bool,
    /// The nodes that a puzzle took on average.
    pub nodes_mean: Option<f64>,
    /// How many rows the puzzles have, if all have as many.
    pub size: Option<u64>,
    /// The time for a puzzle in each repeat, in the order in which they ran.
    pub repeat_microseconds: Vec<f64>,
    /// The first few answers that were wrong or missing.
    pub faults: Vec<Fault>,
    /// How many answers were right. Giving up is not right.
    pub right: u64,
    /// For `auto`, the engine that it chose.
    pub engine: Option<String>,
    /// The seconds that a rival had for each puzzle, if they were limited.
    pub puzzle_timeout: Option<f64>,
}

/// A place in the race among those that got every puzzle right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    /// It is ahead of all the others by more than the uncertainty.
    Fastest,
    /// It is one of several that may be the fastest.
    TooCloseToCall,
    /// It is behind by more than the uncertainty.
    Slower,
}

impl Row {
    /// Whether an answer was wrong or missing, or a rival failed even so.
    pub fn is_faulty(&self) -> bool {
        self.wrong > 0 || self.error.is_some()
    }

    /// Whether it gave up on most puzzles, or got them wrong. Its figures then mean nothing.
    pub fn is_outmatched(&self) -> bool {
        2 * (self.gave_up + self.wrong) > self.puzzles
    }

    /// The least and the most that the time for a puzzle is likely to be.
    pub fn likely_microseconds(&self) -> Option<[f64; 2]> {
        let (time, factor) = (self.microseconds_per_puzzle?, 1.0 + self.uncertainty.unwrap_or(0.0));
        Some([time / factor, time * factor])
    }

    /// Whether it took less time than `other`, even allowing for the uncertainty of both.
    pub fn is_clearly_ahead_of(&self, other: &Row) -> bool {
        let ranges = self.likely_microseconds().zip(other.likely_microseconds());
        ranges.is_some_and(|([_, our_most], [their_least, _])| our_most < their_least)
    }
}

ninefold_core::named_enum! {
    /// What became of one puzzle in the hands of one strategy or rival.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Verdict {
        /// Nothing that it said is false.
        Right = "right",
        /// The rules, or a search, refute its answer.
        Wrong = "wrong",
        /// It gave no answer.
        Missing = "missing",
        /// It ran out of nodes, and said so.
        GaveUp = "gave-up",
    }
}

/// An answer that is wrong or missing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// The source of the puzzle.
    pub file: String,
    /// The line on which the puzzle starts there.
    pub line: u64,
    /// Which of the two it is.
    pub verdict: Verdict,
    /// What is the matter, in words.
    pub reason: String,
}
