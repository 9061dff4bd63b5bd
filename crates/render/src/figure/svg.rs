//! A sheet as SVG that needs no style sheet.

use super::{Figure, POINT, Sheet};
use crate::page::escape;
use crate::sketch::{Align, Form, Layer, Point};

/// Draws a layer's text as shapes.
pub(crate) type Outlines = fn(&Layer, Point, &str) -> String;

/// With `outlines`, it needs no font. The text is still there, unseen, to be found and copied.
pub(crate) fn write(sheet: &Sheet, outlines: Option<Outlines>) -> String {
    let paint = |layers: &[Layer]| String::from_iter(layers.iter().map(|it| layer(it, outlines)));
    let ([right, bottom], [width, height]) = (sheet.size, sheet.size.map(in_points));
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="sheet" width="{width}" height="{height}" viewBox="0 0 {right} {bottom}" font-family="system-ui, sans-serif" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">"#
    );
    if !sheet.title.is_empty() {
        svg += &format!("<title>{}</title>", escape(&sheet.title));
    }
    svg += &format!(r##"<rect width="{right}" height="{bottom}" fill="#fff"/>"##);
    svg += &paint(&sheet.layers);
    for Figure { label, origin: [x, y], scale, layers, .. } in &sheet.boards {
        let shapes = paint(layers);
        svg += &format!(
            r#"<g role="img" aria-label="{label}" transform="translate({x} {y}) scale({scale})">{shapes}</g>"#
        );
    }
    svg + "</svg>\n"
}

pub(crate) fn in_points(length: i32) -> String {
    format!("{}pt", length as f32 / POINT as f32)
}

fn grey(shade: u8) -> String {
    format!("#{0:02x}{0:02x}{0:02x}", 255 - u32::from(shade) * 255 / 100)
}

fn layer(layer: &Layer, outlines: Option<Outlines>) -> String {
    let fill = layer.fill.map_or("none".into(), grey);
    let mut svg = format!(r#"<g class="{}" fill="{fill}""#, layer.name);
    if let Some((shade, width)) = layer.stroke {
        svg += &format!(r#" stroke="{}" stroke-width="{width}""#, grey(shade));
    }
    if let Some(dash) = layer.dash {
        svg += &format!(r#" stroke-dasharray="{dash}" stroke-linecap="butt""#);
    }
    if layer.font_size > 0 {
        let weight = if layer.is_bold { 700 } else { 400 };
        svg += &format!(r#" font-size="{}" font-weight="{weight}""#, layer.font_size);
    }
    svg += match layer.align {
        Align::Start => r#" text-anchor="start">"#,
        Align::Middle => ">",
        Align::End => r#" text-anchor="end">"#,
    };
    let (mut lines, mut loops) = (String::new(), String::new());
    for form in &layer.forms {
        match form {
            Form::Line(points) => lines += &path(points),
            Form::Loop(points) => loops += &(path(points) + "z"),
            Form::Circle([x, y], r) => svg += &format!(r#"<circle cx="{x}" cy="{y}" r="{r}"/>"#),
            Form::Text(at @ [x, y], text) => {
                let unseen = if outlines.is_some() { r#" fill-opacity="0""# } else { "" };
                svg.extend(outlines.map(|draw| draw(layer, *at, text)));
                svg += &format!(r#"<text x="{x}" y="{y}"{unseen}>{}</text>"#, escape(text));
            }
        }
    }
    for (data, fill) in [(lines, r#" fill="none""#), (loops, "")] {
        if !data.is_empty() {
            svg += &format!(r#"<path d="{data}"{fill}/>"#);
        }
    }
    svg + "</g>"
}

fn path(points: &[Point]) -> String {
    format!("M{}", Vec::from_iter(points.iter().map(|[x, y]| format!("{x} {y}"))).join(" "))
}
