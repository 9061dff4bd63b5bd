//! The figures that the Markdown table and the page both show.

use super::Row;
use crate::numbers::{grouped, measured};

pub(super) const ABSENT: &str = "-";

pub(super) struct Column {
    pub(super) heading: &'static str,
    text: fn(&Row) -> Option<String>,
}

impl Column {
    pub(super) fn text(&self, row: &Row) -> String {
        (self.text)(row).unwrap_or_else(|| ABSENT.to_owned())
    }
}

pub(super) const COLUMNS: [Column; 12] = [
    Column { heading: "µs/puzzle", text: time },
    Column { heading: "±", text: uncertainty },
    Column { heading: "median", text: |row| at_least(row, row.median_microseconds_per_puzzle) },
    Column { heading: "spread", text: spread },
    Column { heading: "puzzles/s", text: rate },
    Column { heading: "ratio", text: |row| at_least(row, row.ratio) },
    Column { heading: "nodes p50", text: |row| nodes(row, row.nodes_median) },
    Column { heading: "p99", text: |row| nodes(row, row.nodes_p99) },
    Column { heading: "max", text: |row| nodes(row, row.nodes_max) },
    Column { heading: "right", text: |row| Some(grouped(row.right)) },
    Column { heading: "gave up", text: gave_up },
    Column { heading: "wrong", text: |row| Some(grouped(row.wrong)) },
];

fn time(row: &Row) -> Option<String> {
    at_least(row, row.microseconds_per_puzzle).or_else(|| Some("failed".to_owned()))
}

/// A percentage, until that would reach below no time at all.
pub(super) fn uncertainty(row: &Row) -> Option<String> {
    row.uncertainty.map(|uncertainty| match uncertainty {
        ..0.995 => format!("{:.0}%", uncertainty * 100.0),
        _ => format!("{:.1}×", 1.0 + uncertainty),
    })
}

/// A rival has no budget of ours, so it gives up only if it says so.
fn gave_up(row: &Row) -> Option<String> {
    (!row.external || row.gave_up > 0).then(|| grouped(row.gave_up))
}

fn spread(row: &Row) -> Option<String> {
    row.spread.map(|spread| format!("{:.0}%", spread * 100.0))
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
