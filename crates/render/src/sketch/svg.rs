//! A sketch as SVG that needs no style sheet.

use std::fmt::{self, Write};

use super::{CELL, Form, Layer, Sketch};
use crate::page::escape;

impl Sketch {
    /// An `svg` element with the board above its captions. It takes its font from around it.
    pub fn svg<'a>(&'a self, label: &'a str) -> impl fmt::Display {
        Svg(self, label)
    }
}

struct Svg<'a>(&'a Sketch, &'a str);

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Sketch { side, layers, captions, .. }, label) = (self.0, escape(self.1));
        // A caption is as large on every size of board.
        let mut words = Layer::lettered("captions", 100, side / 25);
        let (margin, line) = (CELL / 20, words.font_size * 14 / 10);
        let mut bottom = side + margin;
        for caption in captions {
            words.write([side / 2, bottom + line * 6 / 10], caption);
            bottom += line;
        }
        let (width, height) = (side + 2 * margin, bottom + margin);
        write!(
            f,
            r#"<svg viewBox="-{margin} -{margin} {width} {height}" role="img" aria-label="{label}" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">"#
        )?;
        let words = (!captions.is_empty()).then_some(&words);
        layers.iter().chain(words).try_for_each(|each| layer(f, each))?;
        f.write_str("</svg>")
    }
}

fn grey(shade: u8) -> String {
    format!("#{0:02x}{0:02x}{0:02x}", 255 - u32::from(shade) * 255 / 100)
}

fn layer(f: &mut fmt::Formatter<'_>, layer: &Layer) -> fmt::Result {
    write!(f, r#"<g class="{}" fill="{}""#, layer.name, layer.fill.map_or("none".into(), grey))?;
    if let Some((shade, width)) = layer.stroke {
        write!(f, r#" stroke="{}" stroke-width="{width}""#, grey(shade))?;
    }
    if let Some(dash) = layer.dash {
        write!(f, r#" stroke-dasharray="{dash}" stroke-linecap="butt""#)?;
    }
    if layer.font_size > 0 {
        let weight = if layer.is_bold { 700 } else { 400 };
        write!(f, r#" font-size="{}" font-weight="{weight}""#, layer.font_size)?;
    }
    f.write_char('>')?;
    let (mut lines, mut loops) = (String::new(), String::new());
    for form in &layer.forms {
        match form {
            Form::Line(points) => lines += &path(points),
            Form::Loop(points) => loops += &(path(points) + "z"),
            Form::Circle([x, y], r) => write!(f, r#"<circle cx="{x}" cy="{y}" r="{r}"/>"#)?,
            Form::Text([x, y], text) => {
                write!(f, r#"<text x="{x}" y="{y}">{}</text>"#, escape(text))?
            }
        }
    }
    for (data, fill) in [(lines, r#" fill="none""#), (loops, "")] {
        if !data.is_empty() {
            write!(f, r#"<path d="{data}"{fill}/>"#)?;
        }
    }
    f.write_str("</g>")
}

fn path(points: &[[i32; 2]]) -> String {
    format!("M{}", Vec::from_iter(points.iter().map(|[x, y]| format!("{x} {y}"))).join(" "))
}
