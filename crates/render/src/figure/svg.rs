//! A sheet as SVG that needs no style sheet.

use super::{Figure, POINT, Sheet};
use crate::numbers::push;
use crate::page::escape;
use crate::sketch::{Align, Form, Layer, Point};

/// Draws a layer's text as shapes.
pub(crate) type Outlines = fn(&Layer, Point, &str) -> String;

/// With `outlines`, it needs no font. The text is still there, unseen, to be found and copied.
pub(crate) fn write(sheet: &Sheet, outlines: Option<Outlines>) -> String {
    let mut svg = String::new();
    append(&mut svg, sheet, outlines);
    svg
}

pub(crate) fn append(svg: &mut String, sheet: &Sheet, outlines: Option<Outlines>) {
    let ([right, bottom], [width, height]) = (sheet.size, sheet.size.map(in_points));
    *svg += &format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="sheet" width="{width}" height="{height}" viewBox="0 0 {right} {bottom}" font-family="system-ui, sans-serif" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">"#
    );
    if !sheet.title.is_empty() {
        *svg += &format!("<title>{}</title>", escape(&sheet.title));
    }
    *svg += &format!(r##"<rect width="{right}" height="{bottom}" fill="#fff"/>"##);
    sheet.layers.iter().for_each(|layer| paint(svg, layer, outlines));
    for Figure { label, origin: [x, y], scale, layers, .. } in &sheet.boards {
        *svg += &format!(
            r#"<g role="img" aria-label="{label}" transform="translate({x} {y}) scale({scale})">"#
        );
        layers.iter().for_each(|layer| paint(svg, layer, outlines));
        *svg += "</g>";
    }
    *svg += "</svg>\n";
}

pub(crate) fn in_points(length: i32) -> String {
    format!("{}pt", length as f32 / POINT as f32)
}

fn grey(shade: u8) -> String {
    format!("#{:06x}", 0x01_01_01 * (255 - u32::from(shade) * 255 / 100))
}

fn paint(svg: &mut String, layer: &Layer, outlines: Option<Outlines>) {
    let fill = layer.fill.map_or("none".into(), grey);
    svg.extend([r#"<g class=""#, layer.name, r#"" fill=""#, &fill]);
    if let Some((shade, width)) = layer.stroke {
        svg.extend([r#"" stroke=""#, &grey(shade)]);
        push(svg, [(r#"" stroke-width=""#, width)]);
    }
    if let Some(dash) = layer.dash {
        *svg += &format!(r#"" stroke-dasharray="{dash}" stroke-linecap="butt"#);
    }
    if layer.font_size > 0 {
        let weight = if layer.is_bold { 700 } else { 400 };
        push(svg, [(r#"" font-size=""#, layer.font_size), (r#"" font-weight=""#, weight)]);
    }
    *svg += match layer.align {
        Align::Start => r#"" text-anchor="start">"#,
        Align::Middle => r#"">"#,
        Align::End => r#"" text-anchor="end">"#,
    };
    let (mut lines, mut loops) = (String::new(), String::new());
    for form in &layer.forms {
        match *form {
            Form::Line(ref points) => path(&mut lines, points, ""),
            Form::Loop(ref points) => path(&mut loops, points, "z"),
            Form::Circle([x, y], r) => *svg += &format!(r#"<circle cx="{x}" cy="{y}" r="{r}"/>"#),
            Form::Text([x, y], ref text) => {
                let unseen = if outlines.is_some() { r#"" fill-opacity="0">"# } else { r#"">"# };
                svg.extend(outlines.map(|draw| draw(layer, [x, y], text)));
                push(svg, [(r#"<text x=""#, x), (r#"" y=""#, y)]);
                svg.push_str(unseen);
                svg.push_str(&escape(text));
                svg.push_str("</text>");
            }
        }
    }
    for (data, end) in [(lines, r#"" fill="none"/>"#), (loops, r#""/>"#)] {
        if !data.is_empty() {
            svg.extend([r#"<path d=""#, &data, end]);
        }
    }
    *svg += "</g>";
}

fn path(data: &mut String, points: &[Point], end: &str) {
    for (at, &[x, y]) in points.iter().enumerate() {
        push(data, [(if at == 0 { "M" } else { " " }, x), (" ", y)]);
    }
    *data += end;
}
