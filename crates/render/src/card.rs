//! The statistics of a collection, as a table and as a page with charts.

use ninefold_operations::{Figure, Statistics};

use crate::numbers::{counted, grouped};
use crate::page::{Page, escape};

/// The length of the longest bar in text.
const BAR_WIDTH: u64 = 40;

/// With more values than this, numbers stand along an axis rather than in a list.
const MOST_LISTED_NUMBERS: usize = 6;

/// What someone would publish with a dataset.
#[derive(Debug)]
pub struct Card<'a> {
    /// What the collection is called, as plain text.
    pub name: String,
    /// Its figures. One without values is left out.
    pub statistics: &'a Statistics,
    /// Sentences on how they were got.
    pub notes: Vec<String>,
}

impl Card<'_> {
    /// The card for a terminal.
    pub fn text(&self) -> String {
        let mut text = format!("{}\n", self.headline());
        for chart in self.statistics.figures().iter().filter(|chart| !chart.counts.is_empty()) {
            text += &format!("\n{}{}\n{}\n", chart.title, basis(chart), bars(&chart.counts));
        }
        let notes: String = self.notes.iter().map(|note| format!("{note}\n")).collect();
        if notes.is_empty() { text } else { text + "\n" + &notes }
    }

    /// The card as a page of its own.
    pub fn html(&self) -> String {
        Page { title: &self.name, styles: &[Card::STYLE], ..Page::default() }.render(&self.body())
    }

    /// The CSS that [`Card::body`] needs.
    pub const STYLE: &'static str = include_str!("../assets/card.css");

    /// The card as HTML, to go inside a page.
    pub fn body(&self) -> String {
        let charts = charts_html(&self.statistics.figures());
        let note = |note: &String| format!("<p class=\"muted\">{}</p>\n", escape(note));
        let (headline, notes) = (self.headline(), String::from_iter(self.notes.iter().map(note)));
        format!("<div class=\"statistics\">\n<h2>{headline}</h2>\n{charts}{notes}</div>")
    }

    fn headline(&self) -> String {
        let (puzzles, repeats) = (self.statistics.puzzles, self.statistics.repeats);
        format!("{}, {}", counted(puzzles, "puzzle"), counted(repeats, "repeat"))
    }
}

/// The charts that have values, as HTML to go inside an element of the class `statistics`.
pub fn charts_html(charts: &[Figure]) -> String {
    let drawn = charts.iter().filter(|chart| !chart.counts.is_empty()).map(chart_html);
    format!("<div class=\"charts\">\n{}</div>\n", String::from_iter(drawn))
}

/// A line for each value, with its count, its share and a bar.
pub fn bars(counts: &[(String, u64)]) -> String {
    let (total, tallest) = extent(counts);
    let label_width = counts.iter().map(|(label, _)| label.len()).fold(10, usize::max);
    let count_width = grouped(tallest).len();
    let line = |(label, count): &(String, u64)| {
        let bar = "#".repeat((count * BAR_WIDTH).div_ceil(tallest) as usize);
        let (number, share) = (grouped(*count), percent(*count, total));
        let line = format!("  {label:label_width$} {number:>count_width$} {share:5.1}% {bar}");
        line.trim_end().to_owned()
    };
    counts.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// The sum of the counts and the largest, neither less than 1.
fn extent(counts: &[(String, u64)]) -> (u64, u64) {
    let counts = || counts.iter().map(|&(_, count)| count);
    (counts().sum::<u64>().max(1), counts().fold(1, u64::max))
}

fn percent(count: u64, total: u64) -> f64 {
    100.0 * count as f64 / total as f64
}

fn basis(chart: &Figure) -> String {
    let sample = grouped(extent(&chart.counts).0);
    if chart.is_sampled { format!(", in a sample of {sample}") } else { String::new() }
}

fn chart_html(chart: &Figure) -> String {
    let mut body = table(chart);
    if let Some(steps) = steps(chart).filter(|steps| steps.len() > MOST_LISTED_NUMBERS) {
        let histogram = histogram(chart, &steps);
        body = format!("{histogram}<details><summary>The counts</summary>{body}</details>");
    }
    let caption = format!("{}{}", chart.title, basis(chart));
    format!(
        "<figure class=\"card\"><figcaption class=\"eyebrow\">{caption}</figcaption>\n{body}</figure>\n"
    )
}

/// The values in their smallest step, which is one or a tenth, if they are all numbers.
fn steps(chart: &Figure) -> Option<Vec<u32>> {
    chart.counts.iter().map(|(label, _)| label.replace(['.', '+'], "").parse().ok()).collect()
}

fn table(chart: &Figure) -> String {
    let (total, tallest) = extent(&chart.counts);
    let row = |(label, count): &(String, u64)| {
        let (label, number) = (escape(label), grouped(*count));
        let (width, share) = (percent(*count, tallest).max(0.5), percent(*count, total));
        format!(
            "<tr><th scope=\"row\">{label}</th><td class=\"bar\"><svg aria-hidden=\"true\">\
             <rect width=\"{width:.1}%\" height=\"100%\" rx=\"2\"/></svg></td>\
             <td>{number}</td><td class=\"muted\">{share:.1}%</td></tr>\n"
        )
    };
    format!("<table>\n{}</table>", String::from_iter(chart.counts.iter().map(row)))
}

/// Columns over an axis. Marks are placed by percentages, so text keeps its size at any width.
fn histogram(chart: &Figure, steps: &[u32]) -> String {
    let (low, high) = (steps[0], steps[steps.len() - 1]);
    let width = 100.0 / f64::from(high - low + 1);
    let x = |step: u32| f64::from(step - low) * width;
    let height_of = |step| -> u64 {
        steps.iter().zip(&chart.counts).filter(|&(&own, _)| own == step).map(|(_, c)| c.1).sum()
    };
    let tallest = steps.iter().map(|&step| height_of(step)).fold(1, u64::max);
    let top = round_steps().find(|&top| top >= tallest).unwrap_or(tallest);
    let has_tenths = chart.counts[0].0.contains('.');
    let name = |step: u32| {
        if has_tenths { format!("{}.{}", step / 10, step % 10) } else { step.to_string() }
    };

    let mut svg = String::new();
    for count in [0, top / 2, top] {
        let (y, count) = (100.0 - percent(count, top), grouped(count));
        svg += &format!(r#"<line x2="100%" y1="{y}%" y2="{y}%"/>"#);
        svg += &format!(r#"<text class="count" x="-6" y="{y}%">{count}</text>"#);
    }
    for (step, count) in (low..=high).map(|step| (step, height_of(step))).filter(|c| c.1 > 0) {
        let (height, breadth) = (percent(count, top).max(0.8), 0.84 * width);
        let (x, y) = (x(step) + 0.08 * width, 100.0 - height);
        svg += &format!(
            r#"<rect x="{x:.2}%" y="{y:.2}%" width="{breadth:.2}%" height="{height:.2}%">"#
        );
        svg += &format!("<title>{}: {}</title></rect>", name(step), counted(count, "puzzle"));
    }
    let gap = round_steps().find(|&gap| u64::from(high - low) / gap < 9).unwrap_or(1);
    for step in (low..=high).filter(|&step| u64::from(step).is_multiple_of(gap)) {
        let x = x(step) + width / 2.0;
        svg += &format!(r#"<text x="{x:.2}%" y="100%" dy="1.3em">{}</text>"#, name(step));
    }
    let margin = grouped(top).len() + 1;
    format!(
        "<div class=\"histogram\" style=\"padding-left: {margin}ch\">\
         <svg role=\"img\" aria-label=\"Puzzles by {}\">{svg}</svg></div>",
        chart.title.to_lowercase(),
    )
}

/// 1, 2, 5, 10, 20, 50 and so on.
fn round_steps() -> impl Iterator<Item = u64> {
    (0..18).flat_map(|exponent| [1, 2, 5].map(|lead| lead * 10_u64.pow(exponent)))
}
