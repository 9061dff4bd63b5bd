//! Charts with a line for each strategy over a shared logarithmic axis.
//!
//! Labels are HTML and marks are SVG placed by percentages, so a chart fits any width without
//! shrinking its text.

use ninefold_operations::scores::Standing;

use super::axis::Axis;
use super::palette::Palette;
use super::{Row, columns};
use crate::numbers::{counted, grouped, measured};
use crate::page::escape;

fn grid(axis: &Axis) -> String {
    axis.decades().map(|(_, x)| vertical("grid", x)).collect()
}

/// The chart's last line, with any `more` labels.
fn labels(axis: &Axis, more: &str) -> String {
    let labels: String = axis.decades().map(|(label, x)| tick(x, &label)).collect();
    format!("<div class=\"axis\" aria-hidden=\"true\"><svg>{labels}{more}</svg></div>\n")
}

fn vertical(class: &str, x: f64) -> String {
    format!(r#"<line class="{class}" x1="{x:.2}%" x2="{x:.2}%" y2="100%"/>"#)
}

fn tick(x: f64, label: &str) -> String {
    format!(r#"<text x="{x:.2}%" y="75%">{label}</text>"#)
}

fn line(row: &Row, palette: &Palette, marks: &str, figure: &str) -> String {
    let color = if row.is_faulty() { "red" } else { palette.color(row) };
    format!(
        "<div class=\"line\" style=\"--color: var(--{color})\"><span class=\"name\">{}</span>\
         <svg aria-hidden=\"true\">{marks}</svg><span class=\"figure\">{figure}</span></div>\n",
        escape(&row.strategy),
    )
}

/// Puzzles a second, with the fastest of the right on top.
pub(super) fn throughput(rows: &[Row], palette: &Palette) -> String {
    let rates = rows.iter().filter_map(likely_rates).flatten();
    // The axis starts well below the slowest, so that its bar can be seen.
    let axis = Axis::spanning(rates.flat_map(|rate| [rate / 2.0, rate]), 0.0);

    let mut rows: Vec<&Row> = rows.iter().collect();
    rows.sort_by(|a, b| {
        let speed = |row: &Row| row.puzzles_per_second.unwrap_or(0.0);
        // Giving up sooner than the winner finishes is no way to the top.
        let class = |row: &Row| (row.is_faulty(), row.ratio.is_some_and(|ratio| ratio < 1.0));
        class(a).cmp(&class(b)).then(speed(b).total_cmp(&speed(a)))
    });
    let lines = rows.into_iter().map(|row| {
        let marks = grid(&axis) + &bar(row, &axis).unwrap_or_default();
        line(row, palette, &marks, &throughput_figure(row))
    });
    lines.chain([labels(&axis, "")]).collect()
}

/// The least and the most puzzles a second that are likely.
fn likely_rates(row: &Row) -> Option<[f64; 2]> {
    row.likely_microseconds().map(|[least, most]| [1e6 / most, 1e6 / least])
}

/// A bar, with a whisker across its end for the uncertainty.
fn bar(row: &Row, axis: &Axis) -> Option<String> {
    let class = if row.gave_up > 0 || row.is_faulty() { "bar unsure" } else { "bar" };
    let width = axis.place(row.puzzles_per_second?);
    let [left, right] = likely_rates(row)?.map(|rate| axis.place(rate));
    let caps = [left, right]
        .map(|x| format!(r#"<line x1="{x:.2}%" x2="{x:.2}%" y1="36%" y2="64%"/>"#))
        .concat();
    Some(format!(
        "<rect class=\"{class}\" y=\"20%\" width=\"{width:.2}%\" height=\"60%\" rx=\"3\"/>\
         <g class=\"whisker\"><line x1=\"{left:.2}%\" x2=\"{right:.2}%\" y1=\"50%\" y2=\"50%\"/>\
         {caps}</g>"
    ))
}

fn throughput_figure(row: &Row) -> String {
    let remark = match (row.standing, row.ratio.filter(|_| row.gave_up == 0)) {
        _ if row.error.is_some() => "failed".to_owned(),
        _ if row.wrong > 0 => format!("{} wrong", grouped(row.wrong)),
        (Some(Standing::Fastest), _) => "fastest".to_owned(),
        (Some(Standing::TooCloseToCall), _) => "too close to call".to_owned(),
        (_, Some(ratio)) => format!("{}× the time", measured(ratio)),
        (_, None) => format!("gave up on {}", grouped(row.gave_up)),
    };
    let rate = columns::rate(row).unwrap_or_default();
    let doubt = columns::uncertainty(row).map(|doubt| format!("± {doubt}")).unwrap_or_default();
    format!("<b>{rate}</b> <span class=\"doubt\">{doubt}</span> <small>{remark}</small>")
}

/// The width of the bar for no nodes, which a logarithmic axis has no place for.
const ZERO_WIDTH: f64 = 4.0;

/// A histogram of nodes for each strategy.
pub(super) fn nodes(rows: &[Row], palette: &Palette) -> String {
    let bins = rows.iter().map(|row| row.nodes_histogram.len()).max().unwrap_or(0);
    let axis = Axis::spanning([1.0, bin_start(bins)], 2.0 * ZERO_WIDTH);
    let lines = rows.iter().filter_map(|row| {
        let median = row.nodes_median?;
        let x = if median == 0 { ZERO_WIDTH / 2.0 } else { axis.place(median as f64) };
        let marks = grid(&axis) + &histogram(&row.nodes_histogram, &axis) + &vertical("median", x);
        let [median, most] = [Some(median), row.nodes_max]
            .map(|nodes| columns::nodes(row, nodes).unwrap_or_default());
        Some(line(row, palette, &marks, &format!("<b>{median}</b> <small>max {most}</small>")))
    });
    lines.chain([labels(&axis, &tick(ZERO_WIDTH / 2.0, "0"))]).collect()
}

/// The fewest nodes in a bin of [`Row::nodes_histogram`].
fn bin_start(bin: usize) -> f64 {
    2f64.powi(bin as i32 - 1).floor()
}

fn histogram(counts: &[u64], axis: &Axis) -> String {
    let tallest = counts.iter().copied().max().unwrap_or(0);
    let bin = |(bin, &count): (usize, &u64)| {
        let (start, end) = (bin_start(bin), bin_start(bin + 1));
        let (left, right) =
            if bin == 0 { (0.0, ZERO_WIDTH) } else { (axis.place(start), axis.place(end)) };
        // One slow puzzle in thousands is what matters most, so no bin is too low to see.
        let height = (80.0 * count as f64 / tallest as f64).max(4.0);
        let nodes = match (start as u64, end as u64 - 1) {
            (least, most) if least == most => counted(most, "node"),
            (least, most) => format!("{} to {}", grouped(least), counted(most, "node")),
        };
        format!(
            "<rect class=\"bin\" x=\"{left:.2}%\" y=\"{:.1}%\" width=\"{:.2}%\" \
             height=\"{height:.1}%\"><title>{} took {nodes}</title></rect>",
            100.0 - height,
            right - left,
            counted(count, "puzzle"),
        )
    };
    counts.iter().enumerate().filter(|(_, count)| **count > 0).map(bin).collect()
}
