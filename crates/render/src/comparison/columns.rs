//! The figures that the Markdown table and the page both show.

use super::Row;
use crate::numbers::{grouped, measured};

pub(super) const ABSENT: &str = "-";

/// A heading, and what a row has under it.
type Column = (&'static str, fn(&Row) -> Option<String>);

const COLUMNS: [Column; 12] = [
    ("µs/puzzle", |row| at_least(row, row.microseconds_per_puzzle).or(Some("failed".into()))),
    ("±", uncertainty),
    ("median", |row| at_least(row, row.median_microseconds_per_puzzle)),
    ("spread", |row| row.spread.map(|spread| format!("{:.0}%", spread * 100.0))),
    ("puzzles/s", rate),
    ("ratio", |row| at_least(row, row.ratio)),
    ("nodes p50", |row| nodes(row, row.nodes_median)),
    ("p99", |row| nodes(row, row.nodes_p99)),
    ("max", |row| nodes(row, row.nodes_max)),
    ("right", |row| Some(grouped(row.right))),
    // A rival has no budget of ours, so it gives up only if it says so.
    ("gave up", |row| (!row.external || row.gave_up > 0).then(|| grouped(row.gave_up))),
    ("wrong", |row| Some(grouped(row.wrong))),
];

pub(super) fn headings() -> [&'static str; 12] {
    COLUMNS.map(|(heading, _)| heading)
}

pub(super) fn cells(row: &Row) -> [String; 12] {
    COLUMNS.map(|(_, text)| text(row).unwrap_or_else(|| ABSENT.to_owned()))
}

/// A percentage, until that would reach below no time at all.
pub(super) fn uncertainty(row: &Row) -> Option<String> {
    row.uncertainty.map(|uncertainty| match uncertainty {
        ..0.995 => format!("{:.0}%", uncertainty * 100.0),
        _ => format!("{:.1}×", 1.0 + uncertainty),
    })
}

pub(super) fn rate(row: &Row) -> Option<String> {
    let bound = if row.gave_up > 0 { "≤ " } else { "" };
    row.puzzles_per_second.map(|rate| format!("{bound}{}", measured(rate)))
}

/// A time, which would have been longer had the strategy not given up.
pub(super) fn at_least(row: &Row, time: Option<f64>) -> Option<String> {
    let bound = if row.gave_up > 0 { "≥ " } else { "" };
    time.map(|time| format!("{bound}{}", measured(time)))
}

/// A node count, which is only a lower bound where the budget cut it short.
pub(super) fn nodes(row: &Row, nodes: Option<u64>) -> Option<String> {
    let bound = if row.gave_up > 0 && nodes == Some(row.max_nodes) { "≥ " } else { "" };
    nodes.map(|nodes| format!("{bound}{}", grouped(nodes)))
}
