//! Charts with a line for each strategy over a shared logarithmic axis.
//!
//! Labels are HTML and marks are SVG placed by percentages, so a chart fits any width without
//! shrinking its text.

use super::{Row, columns};
use crate::numbers::{counted, grouped, power_of_ten};
use crate::page::escape;

const COLORS: [&str; 5] = ["blue", "amber", "violet", "green", "teal"];

/// A logarithmic axis from one power of ten to another, which starts `margin` percent in.
struct Axis {
    low: i32,
    high: i32,
    margin: f64,
}

impl Axis {
    /// The place of `value`, in percent of the width.
    fn place(&self, value: f64) -> f64 {
        let share = (value.log10() - f64::from(self.low)) / f64::from(self.high - self.low);
        self.margin + share * (100.0 - self.margin)
    }

    fn decades(&self) -> impl Iterator<Item = (i32, f64)> {
        (self.low..=self.high).map(|exponent| (exponent, self.place(10f64.powi(exponent))))
    }

    fn grid(&self) -> String {
        self.decades().map(|(_, x)| vertical("grid", x)).collect()
    }

    /// The chart's last line, with any `more` labels.
    fn labels(&self, more: &str) -> String {
        let labels: String =
            self.decades().map(|(power, x)| tick(x, &power_of_ten(power))).collect();
        format!("<div class=\"axis\" aria-hidden=\"true\"><svg>{labels}{more}</svg></div>\n")
    }
}

fn vertical(class: &str, x: f64) -> String {
    format!(r#"<line class="{class}" x1="{x:.2}%" x2="{x:.2}%" y2="100%"/>"#)
}

fn tick(x: f64, label: &str) -> String {
    format!(r#"<text x="{x:.2}%" y="75%">{label}</text>"#)
}

/// A strategy has one colour in every chart. Rivals are grey, and anything wrong is red.
fn colored(rows: &[Row]) -> impl Iterator<Item = (&Row, &'static str)> {
    rows.iter().zip(COLORS.into_iter().cycle()).map(|(row, color)| match row {
        Row { wrong: 1.., .. } => (row, "red"),
        Row { external: true, .. } => (row, "muted"),
        _ => (row, color),
    })
}

fn line(row: &Row, color: &str, marks: &str, figure: &str) -> String {
    format!(
        "<div class=\"line\" style=\"--color: var(--{color})\"><span class=\"name\">{}</span>\
         <svg aria-hidden=\"true\">{marks}</svg><span class=\"figure\">{figure}</span></div>\n",
        escape(&row.strategy),
    )
}

/// Puzzles a second, with the fastest of the right on top.
pub(super) fn throughput(rows: &[Row]) -> String {
    let rate = |row: &Row| row.puzzles_per_second.filter(|&rate| rate > 0.0);
    let exponents = || rows.iter().filter_map(rate).map(f64::log10);
    // The axis starts well below the slowest, so that its bar can be seen.
    let low = exponents().reduce(f64::min).map_or(0, |least| (least - 0.3).floor() as i32);
    let high = exponents().reduce(f64::max).map_or(1, |most| most.ceil() as i32);
    let axis = Axis { low, high, margin: 0.0 };

    let mut lines: Vec<_> = colored(rows).collect();
    lines.sort_by(|(a, _), (b, _)| {
        let speed = |row| rate(row).unwrap_or(0.0);
        (a.wrong > 0).cmp(&(b.wrong > 0)).then(speed(b).total_cmp(&speed(a)))
    });
    let lines = lines.into_iter().map(|(row, color)| {
        let bar = rate(row).map(|rate| bar(row, axis.place(rate))).unwrap_or_default();
        line(row, color, &(axis.grid() + &bar), &throughput_figure(row))
    });
    lines.chain([axis.labels("")]).collect()
}

fn bar(row: &Row, width: f64) -> String {
    let class = if row.gave_up > 0 || row.wrong > 0 { "bar unsure" } else { "bar" };
    format!(r#"<rect class="{class}" y="20%" width="{width:.2}%" height="60%" rx="3"/>"#)
}

fn throughput_figure(row: &Row) -> String {
    let remark = match columns::at_least(row, row.ratio) {
        _ if row.error.is_some() => "failed".to_owned(),
        _ if row.wrong > 0 => format!("{} wrong", grouped(row.wrong)),
        _ if row.ratio == Some(1.0) && row.gave_up == 0 => "fastest".to_owned(),
        Some(ratio) => format!("{ratio}× the time"),
        None => String::new(),
    };
    format!("<b>{}</b> <small>{remark}</small>", columns::rate(row).unwrap_or_default())
}

/// The width of the bar for no nodes, which a logarithmic axis has no place for.
const ZERO_WIDTH: f64 = 4.0;

/// A histogram of nodes for each strategy.
pub(super) fn nodes(rows: &[Row]) -> String {
    let bins = rows.iter().map(|row| row.nodes_histogram.len()).max().unwrap_or(0);
    let high = (bin_start(bins).log10().ceil() as i32).max(1);
    let axis = Axis { low: 0, high, margin: 2.0 * ZERO_WIDTH };
    let lines = colored(rows).filter_map(|(row, color)| {
        let median = row.nodes_median?;
        let x = if median == 0 { ZERO_WIDTH / 2.0 } else { axis.place(median as f64) };
        let marks = axis.grid() + &histogram(&row.nodes_histogram, &axis) + &vertical("median", x);
        let [median, most] = [Some(median), row.nodes_max]
            .map(|nodes| columns::nodes(row, nodes).unwrap_or_default());
        Some(line(row, color, &marks, &format!("<b>{median}</b> <small>max {most}</small>")))
    });
    lines.chain([axis.labels(&tick(ZERO_WIDTH / 2.0, "0"))]).collect()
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
