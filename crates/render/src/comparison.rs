//! A comparison of strategies, as a Markdown table and as a page of charts.
//!
//! ```
//! use ninefold_render::comparison::{Row, table};
//!
//! let mut row = Row::default();
//! row.strategy = "mine".into();
//! row.microseconds_per_puzzle = Some(12.34);
//! assert!(table(&[row], &[]).contains("| mine     |      12.3 |"));
//! ```

mod charts;
mod columns;
mod html;
mod markdown;
mod notes;

pub use html::page;
pub use markdown::table;
use serde::{Deserialize, Serialize};

/// How one strategy or rival did on one input, and under which conditions.
///
/// It serializes as an object of `ninefold compare -f json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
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
    /// The nodes that the median puzzle took. A rival has no node counts.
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
}

/// The runs of rows that share an input.
fn by_input(rows: &[Row]) -> impl Iterator<Item = &[Row]> {
    rows.chunk_by(|a, b| a.input == b.input)
}
