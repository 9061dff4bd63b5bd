//! How words are fitted into their places on a sheet.

use super::font;
use crate::figure::{POINT, Sheet};
use crate::sketch::{Align, Form, Layer};

/// Words shrink no further. What is still too long is cut short.
const LEAST_SIZE: i32 = 6 * POINT;

#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) left: i32,
    pub(super) top: i32,
    pub(super) width: i32,
    pub(super) height: i32,
}

/// Some text, and the type that it should have.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    /// The name of its layer.
    pub(super) role: &'static str,
    pub(super) text: &'a str,
    pub(super) size: i32,
    pub(super) is_bold: bool,
}

/// One line, without the characters that neither print nor XML can hold.
pub(super) fn plain(text: &str) -> String {
    let words = text.split(|c: char| c.is_control() || " \u{fffe}\u{ffff}".contains(c));
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

impl<'a> Words<'a> {
    pub(super) fn new(role: &'static str, text: &'a str, size: i32) -> Words<'a> {
        Words { role, text, size, is_bold: false }
    }

    pub(super) fn bold(self) -> Self {
        Words { is_bold: true, ..self }
    }

    pub(super) fn width(&self) -> i32 {
        self.text.chars().map(|character| self.advance(character)).fold(0, i32::saturating_add)
    }

    fn advance(&self, character: char) -> i32 {
        (font::width(character, self.is_bold) * self.size as f32).ceil() as i32
    }

    /// The first line that fits in `width`, and the rest. It ends at a space if it can.
    fn break_line<'t>(&self, text: &'t str, mut width: i32) -> (&'t str, &'t str) {
        let overflow = text.char_indices().find(|&(at, character)| {
            width -= self.advance(character);
            width < 0 && at > 0
        });
        let Some((at, character)) = overflow else { return (text, "") };
        let space = text[..at + character.len_utf8()].rfind(' ');
        space.map_or(text.split_at(at), |space| (&text[..space], &text[space + 1..]))
    }
}

impl Sheet {
    /// Sets `words` at the foot of `area`, wrapped, and as much smaller as it takes.
    pub(super) fn write(&mut self, mut words: Words<'_>, area: Area, align: Align) {
        let text = plain(words.text);
        let lines = loop {
            let (mut lines, mut rest) = (Vec::new(), text.as_str());
            let most = 1 + (area.height - words.size).max(0) / leading(words.size);
            while !rest.is_empty() && lines.len() < most as usize {
                let line;
                (line, rest) = words.break_line(rest, area.width);
                lines.push(line.to_owned());
            }
            if rest.is_empty() {
                break lines;
            } else if let Some(last) = lines.last_mut().filter(|_| words.size <= LEAST_SIZE) {
                *last = words.break_line(last, area.width - words.advance('…')).0.to_owned() + "…";
                self.cut.push(text);
                break lines;
            }
            words.size = (words.size * 15 / 16).max(LEAST_SIZE);
        };
        let x = area.left + (area.width as f32 * align.share()) as i32;
        let first = area.top + area.height - (lines.len() as i32 - 1) * leading(words.size);
        let baselines = (first..).step_by(leading(words.size) as usize);
        let forms =
            Vec::from_iter(baselines.zip(lines).map(|(y, line)| Form::Text([x, y], line.into())));
        let style = Layer::lettered(words.role, 100, words.size);
        let layer = Layer { is_bold: words.is_bold, align, forms, ..style };
        self.layers.extend((!layer.forms.is_empty()).then_some(layer));
    }

    /// Sets words at both ends of `area`. Neither takes more than half from the other.
    pub(super) fn write_ends(&mut self, [left, right]: [Words<'_>; 2], area: Area) {
        let shared = area.width - if right.text.is_empty() { 0 } else { right.size };
        let width = right.width().min(shared.saturating_sub(left.width()).max(shared / 2));
        self.write(left, Area { width: shared - width, ..area }, Align::Start);
        self.write(right, Area { left: area.left + area.width - width, width, ..area }, Align::End);
    }

    /// Draws a line across `area`, so far below it.
    pub(super) fn underline(&mut self, area: Area, below: i32) {
        let y = area.top + area.height + below;
        let forms = vec![Form::Line(vec![[area.left, y], [area.left + area.width, y]])];
        self.layers.push(Layer { forms, ..Layer::stroked("rule", 100, POINT / 2) });
    }
}

fn leading(size: i32) -> i32 {
    size * 6 / 5
}
