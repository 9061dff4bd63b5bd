//! What the charts share: a logarithmic scale, marks, and a frame in a page or in a file.
//!
//! Marks stand so many percent across and so many pixels down, so a chart fits any width without
//! shrinking its text.

use super::Row;
use crate::numbers::power_of_ten;
use crate::page::escape;

pub(super) const STYLE: &str = include_str!("../../assets/charts.css");
/// How many colours that has for contenders.
const COLORS: usize = 8;
/// The characters of a caption that fit across a file.
const COLUMNS: usize = 112;

pub(super) struct Chart {
    /// A class for its frame.
    pub(super) kind: &'static str,
    pub(super) title: &'static str,
    /// How to read it, and then any remarks, in plain text.
    pub(super) caption: Vec<String>,
    pub(super) marks: String,
    pub(super) height: f64,
}

impl Chart {
    pub(super) fn figure(&self) -> String {
        let Chart { kind, title, caption, marks, height } = self;
        let caption =
            String::from_iter(caption.iter().map(|it| format!("<div>{}</div>", escape(it))));
        format!(
            "<figure class=\"card {kind}\"><figcaption><h3 class=\"eyebrow\">{title}</h3>{caption}\
             </figcaption><svg class=\"chart\" height=\"{height}\">{marks}</svg></figure>\n"
        )
    }
}

/// One SVG file with all the charts, each under its heading.
pub(super) fn stack(charts: impl Iterator<Item = (String, Chart)>) -> String {
    let (mut parts, mut y) = (String::new(), 0.0);
    for (subject, Chart { title, caption, marks, height, .. }) in charts {
        y += 40.0;
        parts += &text("heading", [2.5, y], &format!("{title}: {subject}"));
        for line in textwrap::wrap(&caption.join("\n"), COLUMNS) {
            y += 18.0;
            parts += &text("muted", [2.5, y], &line);
        }
        y += 12.0;
        parts +=
            &format!("<svg x=\"2.5%\" y=\"{y}\" width=\"95%\" height=\"{height}\">{marks}</svg>\n");
        y += height;
    }
    y += 20.0;
    format!(include_str!("../../assets/charts.svg"), height = y, style = STYLE, parts = parts)
}

/// An axis from one power of ten to another.
pub(super) struct Axis {
    low: i32,
    high: i32,
    /// The places of those two.
    ends: [f64; 2],
}

impl Axis {
    /// The shortest that has a place for each of the `values` above 0.
    pub(super) fn spanning(values: impl IntoIterator<Item = f64>, ends: [f64; 2]) -> Axis {
        let exponents: Vec<f64> =
            values.into_iter().map(f64::log10).filter(|exponent| exponent.is_finite()).collect();
        let low = exponents.iter().map(|exponent| exponent.floor() as i32).min().unwrap_or(0);
        let high = exponents.iter().map(|exponent| exponent.ceil() as i32).fold(low + 1, i32::max);
        Axis { low, high, ends }
    }

    pub(super) fn place(&self, value: f64) -> f64 {
        let share = (value.log10() - f64::from(self.low)) / f64::from(self.high - self.low);
        self.ends[0] + share * (self.ends[1] - self.ends[0])
    }

    /// The label and the place of each power of ten.
    pub(super) fn decades(&self) -> impl Iterator<Item = (String, f64)> {
        (self.low..=self.high).map(|power| (power_of_ten(power), self.place(10f64.powi(power))))
    }
}

/// The class that gives a contender the same colour in every chart of `all` the rows.
pub(super) fn color(row: &Row, all: &[Row]) -> String {
    let first = all.iter().position(|other| other.strategy == row.strategy);
    format!("color-{}", first.unwrap_or(0) % COLORS)
}

pub(super) fn line(class: &str, [x1, y1]: [f64; 2], [x2, y2]: [f64; 2]) -> String {
    format!(r#"<line class="{class}" x1="{x1:.2}%" y1="{y1:.1}" x2="{x2:.2}%" y2="{y2:.1}"/>"#)
}

pub(super) fn text(class: &str, [x, y]: [f64; 2], text: &str) -> String {
    format!(r#"<text class="{class}" x="{x:.2}%" y="{y:.1}">{}</text>"#, escape(text))
}
