//! Charts with a curve for each contender, across the inputs.

use std::path::Path;

use super::chart::{Axis, Chart, color, line, text};
use super::{Row, by_input, columns};
use crate::numbers::grouped;
use crate::page::escape;

/// The plot's edges. Its scale stands left of it, and the names of the curves right of it.
const LEFT: f64 = 9.0;
const RIGHT: f64 = 74.0;
const TOP: f64 = 10.0;
const LEAST_HEIGHT: f64 = 320.0;
/// The height that a curve's name needs, and that is kept for 0.
const NAME_HEIGHT: f64 = 16.0;
const ZERO_HEIGHT: f64 = 28.0;

/// The figure of a row that a chart shows.
struct Measure {
    kind: &'static str,
    title: &'static str,
    caption: &'static str,
    value: fn(&Row) -> Option<f64>,
    likely: fn(&Row) -> Option<[f64; 2]>,
}

const MEASURES: [Measure; 2] = [
    Measure {
        kind: "growth time",
        title: "Microseconds a puzzle",
        caption: "Each gridline is ten times the one below, and a pale band spans the uncertainty. \
                  A hollow point is only a lower bound: it gave up on some puzzles, or got some wrong.",
        value: |row| row.microseconds_per_puzzle,
        likely: Row::likely_microseconds,
    },
    Measure {
        kind: "growth work",
        title: "Nodes a puzzle, on average",
        caption: "These are the same on every machine. A hollow point counts some searches only as \
                  far as the budget.",
        value: |row| row.nodes_mean,
        likely: |_| None,
    },
];

/// The rows of one contender, each with its place. Where it has none, the curve stops.
type Curve<'a> = Vec<(&'a Row, Option<[f64; 2]>)>;

/// Those of time and of nodes, if there are several inputs.
pub(super) fn charts(rows: &[Row]) -> impl Iterator<Item = Chart> {
    let measures = MEASURES.iter().filter(|_| by_input(rows).count() > 1);
    measures.filter_map(|measure| chart(rows, measure))
}

fn chart(rows: &[Row], measure: &Measure) -> Option<Chart> {
    let mut sorted = Vec::from_iter(rows);
    sorted.sort_by_key(|row| &row.strategy);
    let is_measured = |own: &&[&Row]| own.iter().any(|row| (measure.value)(row).is_some());
    let contenders = || sorted.chunk_by(|a, b| a.strategy == b.strategy).filter(is_measured);
    contenders().next()?;
    let value = |row: &Row| (measure.value)(row).filter(|_| why_stopped(row).is_none());

    let bottom = TOP + LEAST_HEIGHT.max(NAME_HEIGHT * contenders().count() as f64);
    let zero = rows.iter().any(|row| value(row) == Some(0.0)).then(|| ("0".to_owned(), bottom));
    let likely = rows.iter().filter(|row| value(row).is_some()).filter_map(measure.likely);
    let ends = [if zero.is_some() { bottom - ZERO_HEIGHT } else { bottom }, TOP];
    let axis = Axis::spanning(rows.iter().filter_map(value).chain(likely.flatten()), ends);
    let mut marks = String::new();
    for (label, y) in axis.decades().chain(zero) {
        marks += &line("grid", [LEFT, y], [RIGHT, y]);
        marks += &text("scale", [LEFT - 1.0, y + 4.0], &label);
    }

    let inputs = Vec::from_iter(by_input(rows).map(|rows| rows[0].input.as_str()));
    let x = |input: &str| {
        let index = inputs.iter().position(|&other| other == input).unwrap_or(0);
        LEFT + (RIGHT - LEFT) * (index as f64 + 0.3) / (inputs.len() as f64 - 0.4)
    };
    let place = |row: &Row| Some([x(&row.input), axis.place(value(row)?).min(bottom)]);
    let mut curves: Vec<Curve<'_>> =
        contenders().map(|own| own.iter().map(|&row| (row, place(row))).collect()).collect();
    // The name of one that has stopped stands above all the others.
    let end = |curve: &Curve<'_>| curve.last()?.1;
    let height = |curve: &Curve<'_>| end(curve).map_or(0.0, |[_, y]| y);
    curves.sort_by(|a, b| height(a).total_cmp(&height(b)));
    for (curve, y) in curves.iter().zip(spread_out(curves.iter().map(height).collect(), bottom)) {
        let (leader, cross) =
            end(curve).map_or((String::new(), "× "), |end| (line("leader", end, [RIGHT, y]), ""));
        let name = text("name", [RIGHT + 1.0, y + 4.0], &format!("{cross}{}", curve[0].0.strategy));
        let (color, shapes) = (color(curve[0].0, rows), draw(curve, measure, &axis));
        marks += &format!("<g class=\"curve {color}\">{shapes}{leader}{name}</g>\n");
    }

    let mut longest = 0;
    for input in &inputs {
        let (x, y, name) = (x(input), bottom + 18.0, short_name(input, &inputs));
        let words = format!(r#"<text transform="rotate(30)">{}</text>"#, escape(name));
        marks += &format!(r#"<svg class="stop" x="{x:.2}%" y="{y}">{words}</svg>"#);
        longest = longest.max(name.chars().count());
    }
    let caption = [measure.caption.to_owned()].into_iter().chain(remarks(rows, &inputs));
    let (caption, height) = (caption.collect(), bottom + 26.0 + 4.0 * longest as f64);
    Some(Chart { kind: measure.kind, title: measure.title, caption, marks, height })
}

/// Giving up is quick, so where it is the rule it would pass for speed.
fn why_stopped(row: &Row) -> Option<String> {
    let how = if row.wrong > 0 { "failed" } else { "gave up on" };
    let [lost, all] = [row.wrong + row.gave_up, row.puzzles].map(grouped);
    row.error.clone().or(row.is_outmatched().then(|| format!("{how} {lost} of {all} puzzles")))
}

/// Where a curve stops, and where `auto` changes its engine.
fn remarks(rows: &[Row], inputs: &[&str]) -> impl Iterator<Item = String> {
    rows.iter().enumerate().filter_map(move |(index, row)| {
        let before = rows[..index].iter().rfind(|other| other.strategy == row.strategy);
        let (name, input) = (&row.strategy, short_name(&row.input, inputs));
        if let Some(why) = why_stopped(row).filter(|_| before.and_then(why_stopped).is_none()) {
            return Some(format!("× {name} stops at {input}: it {why}."));
        }
        let (old, new) = (before?.engine.as_ref()?, row.engine.as_ref()?);
        (old != new).then(|| format!("{name} changes engine at {input}, from {old} to {new}."))
    })
}

/// Moves rising `heights` apart, no further than it takes for names there not to overlap.
fn spread_out(mut heights: Vec<f64>, mut bottom: f64) -> Vec<f64> {
    let mut top = TOP;
    for height in &mut heights {
        *height = height.max(top);
        top = *height + NAME_HEIGHT;
    }
    for height in heights.iter_mut().rev() {
        *height = height.min(bottom);
        bottom = *height - NAME_HEIGHT;
    }
    heights
}

fn draw(curve: &Curve<'_>, measure: &Measure, axis: &Axis) -> String {
    let class = |row: &Row| if row.gave_up > 0 || row.is_faulty() { "flatters" } else { "sure" };
    let mut svg = String::new();
    for (index, &(row, place)) in curve.iter().enumerate() {
        let Some([x, y]) = place else { continue };
        svg.extend(curve.get(index + 1).map(|&(next, place)| match place {
            Some(to) if next.engine != row.engine => line("leader", [x, y], to),
            Some(to) => line(class(next), [x, y], to),
            None => text("cross", [x + 0.7, y + 5.0], "×"),
        }));
        let likely = (measure.likely)(row).map(|ends| ends.map(|value| [x, axis.place(value)]));
        svg.extend(likely.map(|[bottom, top]| line("band", bottom, top)));
        let value = columns::at_least(row, (measure.value)(row)).unwrap_or_default();
        svg += &format!(
            r#"<circle class="{}" cx="{x:.2}%" cy="{y:.1}" r="4"><title>{}: {value}</title></circle>"#,
            class(row),
            escape(&format!("{} on {}", row.strategy, row.input)),
        );
    }
    svg
}

/// An input's name, without its folder and ending if that still tells it from the others.
fn short_name<'a>(input: &'a str, inputs: &[&str]) -> &'a str {
    let stem = Path::new(input).file_stem();
    let namesakes = inputs.iter().filter(|other| Path::new(other).file_stem() == stem).count();
    stem.and_then(|stem| stem.to_str()).filter(|_| namesakes == 1).unwrap_or(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_keep_apart_and_inside_the_plot() {
        let heights = spread_out(vec![10.0, 11.0, 50.0, 99.0, 100.0], 100.0);
        assert_eq!(heights, [10.0, 26.0, 50.0, 84.0, 100.0]);
    }
}
