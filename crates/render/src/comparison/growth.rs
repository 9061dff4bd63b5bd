//! Charts with a curve for each contender, across the inputs.

use std::path::Path;

use super::axis::Axis;
use super::palette::Palette;
use super::{Row, by_input, columns};
use crate::page::escape;

/// The height that a curve's name needs, and that is kept for 0, in percent of the plot.
const NAME_HEIGHT: f64 = 5.5;
const ZERO_HEIGHT: f64 = 9.0;
/// The longest name that fits beside the plot.
const NAME_LENGTH: usize = 17;
/// With more inputs, their names stand on end.
const MOST_LEVEL_NAMES: usize = 6;

/// The figure of a row that a chart shows.
struct Measure {
    value: fn(&Row) -> Option<f64>,
    likely: fn(&Row) -> Option<[f64; 2]>,
    unit: &'static str,
}

/// A row's place in the plot, in percent from the top left.
struct Point<'a> {
    row: &'a Row,
    value: f64,
    x: f64,
    y: f64,
}

pub(super) fn time(rows: &[Row], palette: &Palette) -> String {
    let value = |row: &Row| row.microseconds_per_puzzle;
    chart(rows, palette, &Measure { value, likely: Row::likely_microseconds, unit: "µs" })
}

pub(super) fn nodes(rows: &[Row], palette: &Palette) -> String {
    chart(rows, palette, &Measure { value: |row| row.nodes_mean, likely: |_| None, unit: "nodes" })
}

fn chart(rows: &[Row], palette: &Palette, measure: &Measure) -> String {
    let values = || rows.iter().filter_map(measure.value);
    let has_zero = values().any(|value| value == 0.0);
    let shown = values().chain(rows.iter().filter_map(measure.likely).flatten());
    let axis = Axis::spanning(shown, if has_zero { ZERO_HEIGHT } else { 0.0 });
    let levels = axis.decades().chain(has_zero.then(|| ("0".to_owned(), 0.0)));
    let grid: String = levels.map(|(label, place)| gridline(&label, 100.0 - place)).collect();

    let inputs: Vec<&[Row]> = by_input(rows).collect();
    let curves = palette.contenders().iter().map(|first| points(first, &inputs, measure, &axis));
    let mut curves: Vec<_> = curves.filter(|points| !points.is_empty()).collect();
    let end = |points: &Vec<Point>| points[points.len() - 1].y;
    curves.sort_by(|a, b| end(a).total_cmp(&end(b)));
    let name_heights = spread_out(curves.iter().map(end).collect());

    let drawn = curves.iter().zip(name_heights).map(|(points, name_y)| {
        let color = palette.color(points[0].row);
        let segments = points.windows(2).map(|pair| segment(&pair[0], &pair[1]));
        let dots = points.iter().map(|point| dot(point, measure, &axis));
        let marks: String = segments.chain(dots).collect();
        let name = name(&points[points.len() - 1], name_y);
        format!("<g class=\"curve\" style=\"--color: var(--{color})\">{marks}{name}</g>\n")
    });
    format!(
        "<svg class=\"plot\" style=\"--curves: {}\">{grid}\n{}</svg>\n{}",
        curves.len(),
        drawn.collect::<String>(),
        stops(&inputs)
    )
}

fn points<'a>(of: &Row, inputs: &[&'a [Row]], measure: &Measure, axis: &Axis) -> Vec<Point<'a>> {
    let point = |(index, rows): (usize, &&'a [Row])| {
        let row = rows.iter().find(|row| row.strategy == of.strategy)?;
        let value = (measure.value)(row)?;
        let x = 100.0 * (index as f64 + 0.5) / inputs.len() as f64;
        Some(Point { row, value, x, y: 100.0 - axis.place(value) })
    };
    inputs.iter().enumerate().filter_map(point).collect()
}

/// Moves rising `heights` apart, no further than it takes for names there not to overlap.
fn spread_out(mut heights: Vec<f64>) -> Vec<f64> {
    let gap = NAME_HEIGHT.min(100.0 / heights.len() as f64);
    let (mut top, mut bottom) = (0.0, 100.0);
    for height in &mut heights {
        *height = height.max(top);
        top = *height + gap;
    }
    for height in heights.iter_mut().rev() {
        *height = height.min(bottom);
        bottom = *height - gap;
    }
    heights
}

fn line(class: &str, [x1, y1]: [f64; 2], [x2, y2]: [f64; 2]) -> String {
    format!(r#"<line class="{class}" x1="{x1:.2}%" y1="{y1:.2}%" x2="{x2:.2}%" y2="{y2:.2}%"/>"#)
}

fn gridline(label: &str, y: f64) -> String {
    let line = line("grid", [0.0, y], [100.0, y]);
    format!(r#"{line}<text class="scale" x="-6" y="{y:.2}%">{label}</text>"#)
}

fn class(row: &Row) -> &'static str {
    if row.gave_up > 0 || row.is_faulty() { "flatters" } else { "sure" }
}

fn segment(from: &Point, to: &Point) -> String {
    line(class(to.row), [from.x, from.y], [to.x, to.y])
}

fn dot(&Point { row, value, x, y }: &Point, measure: &Measure, axis: &Axis) -> String {
    let whisker = (measure.likely)(row).map(|likely| {
        let [bottom, top] = likely.map(|value| [x, 100.0 - axis.place(value)]);
        line("whisker", bottom, top)
    });
    format!(
        "{}<circle class=\"{}\" cx=\"{x:.2}%\" cy=\"{y:.2}%\" r=\"4\">\
         <title>{} on {}: {} {}</title></circle>",
        whisker.unwrap_or_default(),
        class(row),
        escape(&row.strategy),
        escape(&row.input),
        columns::at_least(row, Some(value)).unwrap_or_default(),
        measure.unit,
    )
}

/// The contender's name in the margin, with a dotted line from the end of its curve.
fn name(last: &Point, y: f64) -> String {
    let mut name: String = last.row.strategy.chars().take(NAME_LENGTH).collect();
    if name.len() < last.row.strategy.len() {
        name.push('…');
    }
    let leader = line("leader", [last.x, last.y], [100.0, y]);
    format!(r#"{leader}<text x="100%" dx="6" y="{y:.2}%">{}</text>"#, escape(&name))
}

/// The inputs' names, each without its folder and ending if that still tells it apart.
fn stops(inputs: &[&[Row]]) -> String {
    let stem = |rows: &[Row]| Path::new(&rows[0].input).file_stem()?.to_str().map(str::to_owned);
    let label = |rows: &&[Row]| {
        let namesakes = inputs.iter().filter(|other| stem(other) == stem(rows)).count();
        let short = stem(rows).filter(|_| namesakes == 1);
        format!("<span>{}</span>", escape(short.as_ref().unwrap_or(&rows[0].input)))
    };
    let class = if inputs.len() > MOST_LEVEL_NAMES { "stops many" } else { "stops" };
    format!("<div class=\"{class}\">{}</div>\n", inputs.iter().map(label).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_keep_apart_and_inside_the_plot() {
        let heights = spread_out(vec![10.0, 11.0, 50.0, 99.0, 100.0]);
        assert_eq!(heights, [10.0, 15.5, 50.0, 94.5, 100.0]);
    }
}
