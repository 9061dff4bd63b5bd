//! Charts with a lane for each contender, over a shared logarithmic axis.

use ninefold_operations::scores::Standing;

use super::chart::{Axis, Chart, color, line, text};
use super::{Row, columns};
use crate::numbers::{counted, grouped, measured};
use crate::page::escape;

/// A lane's height, and the top and the bottom of its marks. Its words stand above those.
const LANE: f64 = 50.0;
const TOP: f64 = 22.0;
const BOTTOM: f64 = 46.0;
/// The ends of the axis, which leave room for their labels.
const LEFT: f64 = 3.0;
const RIGHT: f64 = 96.0;
/// The width of the bar for no nodes, which a logarithmic axis has no place for.
const ZERO_WIDTH: f64 = 4.0;

const THROUGHPUT: &str = "Each gridline is ten times the one before, and a whisker spans the \
    uncertainty. A pale bar flatters: it gave up on some puzzles, or got some wrong. One that \
    lost most has no bar.";
const NODES: &str = "A node is one digit that search writes into a cell; deductions are free. So \
    propagate counts only its guesses, while dlx, which has no separate step for deducing, counts \
    a node even where the choice is forced. Taller bars hold more of the puzzles, and the upright \
    line is the median.";

/// What a chart shows of one contender: a figure, a remark, and marks.
type Lane<'a> = (&'a Row, [String; 3]);

/// Those of the `rows` of one input, among `all`.
pub(super) fn charts(rows: &[Row], all: &[Row]) -> impl Iterator<Item = Chart> + use<> {
    [throughput(rows, all)].into_iter().chain(nodes(rows, all))
}

/// The lanes from the top down, with these `ticks` under them.
fn draw(
    about: [&'static str; 3],
    lanes: Vec<Lane>,
    ticks: Vec<(String, f64)>,
    all: &[Row],
) -> Chart {
    let grid = String::from_iter(ticks.iter().map(|&(_, x)| line("grid", [x, TOP], [x, LANE])));
    let (mut svg, mut y) = (String::new(), 0.0);
    for (row, [figure, remark, marks]) in lanes {
        let color = if row.is_faulty() { "faulty".to_owned() } else { color(row, all) };
        svg += &format!(
            "<g class=\"lane {color}\" transform=\"translate(0 {y})\"><text x=\"{LEFT}%\" y=\"16\">\
             <tspan class=\"name\">{}</tspan> <tspan dx=\"4\">{figure}</tspan> \
             <tspan class=\"muted\" dx=\"4\">{remark}</tspan></text>{grid}{marks}</g>\n",
            escape(&row.strategy),
        );
        y += LANE;
    }
    svg.extend(ticks.iter().map(|(label, x)| text("tick", [*x, y + 14.0], label)));
    let [kind, title, caption] = about;
    Chart { kind, title, caption: vec![caption.to_owned()], marks: svg, height: y + 20.0 }
}

/// Puzzles a second, with the fastest of the right on top.
fn throughput(rows: &[Row], all: &[Row]) -> Chart {
    let rates = rows.iter().filter_map(likely_rates).flatten();
    // The axis starts well below the slowest, so that its bar can be seen.
    let axis = Axis::spanning(rates.flat_map(|rate| [rate / 2.0, rate]), [LEFT, RIGHT]);

    let mut rows: Vec<&Row> = rows.iter().collect();
    rows.sort_by(|a, b| {
        let speed = |row: &Row| row.puzzles_per_second.unwrap_or(0.0);
        // Giving up is quick, but no way to the top.
        let has_quit = |row: &Row| row.is_outmatched() || row.ratio.is_some_and(|it| it < 1.0);
        let class = |row: &Row| (row.is_faulty(), has_quit(row));
        class(a).cmp(&class(b)).then(speed(b).total_cmp(&speed(a)))
    });
    let lanes = rows.into_iter().map(|row| {
        let figure = columns::rate(row).zip(columns::uncertainty(row));
        let figure = figure.map_or(String::new(), |(rate, doubt)| format!("{rate} ± {doubt}"));
        (row, [figure, remark(row), bar(row, &axis).unwrap_or_default()])
    });
    draw(
        ["throughput", "Puzzles a second", THROUGHPUT],
        lanes.collect(),
        axis.decades().collect(),
        all,
    )
}

/// The least and the most puzzles a second that are likely.
fn likely_rates(row: &Row) -> Option<[f64; 2]> {
    row.likely_microseconds().map(|[least, most]| [1e6 / most, 1e6 / least])
}

/// A bar, with a whisker across its end for the uncertainty.
fn bar(row: &Row, axis: &Axis) -> Option<String> {
    let class = if row.gave_up > 0 || row.is_faulty() { "bar unsure" } else { "bar" };
    let rate = row.puzzles_per_second.filter(|_| !row.is_outmatched())?;
    let (width, height) = (axis.place(rate) - LEFT, BOTTOM - TOP);
    let [left, right] = likely_rates(row)?.map(|rate| [axis.place(rate), TOP + height / 2.0]);
    let caps = [left, right].map(|[x, y]| line("whisker", [x, y - 5.0], [x, y + 5.0])).concat();
    Some(format!(
        r#"<rect class="{class}" x="{LEFT}%" y="{TOP}" width="{width:.2}%" height="{height}" rx="3"/>{}{caps}"#,
        line("whisker", left, right)
    ))
}

fn remark(row: &Row) -> String {
    let right = format!("{} of {} right", grouped(row.right), grouped(row.puzzles));
    match (row.standing, row.ratio.filter(|_| row.gave_up == 0)) {
        _ if row.error.is_some() => format!("failed, with {right}"),
        _ if row.wrong > 0 => right,
        (Some(Standing::Fastest), _) => "fastest".to_owned(),
        (Some(Standing::TooCloseToCall), _) => "too close to call".to_owned(),
        (_, Some(ratio)) => format!("{}× the time", measured(ratio)),
        (_, None) => format!("gave up on {}", grouped(row.gave_up)),
    }
}

/// A histogram of nodes for each contender that counts them, if any does.
fn nodes(rows: &[Row], all: &[Row]) -> Option<Chart> {
    let bins = rows.iter().map(|row| row.nodes_histogram.len()).max().filter(|&bins| bins > 0)?;
    let axis = Axis::spanning([1.0, bin_start(bins)], [LEFT + 2.0 * ZERO_WIDTH, RIGHT]);
    let zero = LEFT + ZERO_WIDTH / 2.0;
    let lanes = rows.iter().filter_map(|row| {
        let x = axis.place(row.nodes_median? as f64).max(zero);
        let marks = histogram(&row.nodes_histogram, &axis) + &line("median", [x, TOP], [x, BOTTOM]);
        let (median, most) =
            (columns::nodes(row, row.nodes_median)?, columns::nodes(row, row.nodes_max)?);
        Some((row, [median, format!("max {most}"), marks]))
    });
    let ticks = axis.decades().chain([("0".to_owned(), zero)]).collect();
    Some(draw(["nodes", "Nodes a puzzle", NODES], lanes.collect(), ticks, all))
}

/// The fewest nodes in a bin of [`Row::nodes_histogram`].
fn bin_start(bin: usize) -> f64 {
    2f64.powi(bin as i32 - 1).floor()
}

fn histogram(counts: &[u64], axis: &Axis) -> String {
    let tallest = counts.iter().copied().max().unwrap_or(0);
    let bin = |(bin, &count): (usize, &u64)| {
        let (start, end) = (bin_start(bin), bin_start(bin + 1));
        let [left, right] = match bin {
            0 => [LEFT, LEFT + ZERO_WIDTH],
            _ => [start, end].map(|it| axis.place(it)),
        };
        // One slow puzzle in thousands is what matters most, so no bin is too low to see.
        let height = ((BOTTOM - TOP) * count as f64 / tallest as f64).max(2.0);
        let nodes = match (start as u64, end as u64 - 1) {
            (least, most) if least == most => counted(most, "node"),
            (least, most) => format!("{} to {}", grouped(least), counted(most, "node")),
        };
        format!(
            "<rect class=\"bin\" x=\"{left:.2}%\" y=\"{:.1}\" width=\"{:.2}%\" \
             height=\"{height:.1}\"><title>{} took {nodes}</title></rect>",
            BOTTOM - height,
            (right - left) * 0.92,
            counted(count, "puzzle"),
        )
    };
    counts.iter().enumerate().filter(|(_, count)| **count > 0).map(bin).collect()
}
