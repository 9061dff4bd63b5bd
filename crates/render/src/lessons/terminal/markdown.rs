//! The Markdown that the lessons use, as wrapped text.

use std::mem;

use anstyle::Style;
use pulldown_cmark::{Alignment, Event, Options, Parser, Tag, TagEnd};
use textwrap::core::display_width;

use super::{BOLD, CODE, INDENT, Pen, wrap};

/// The paragraphs, headings, lists and tables of `markdown`, each ending with a newline.
pub(super) fn blocks(markdown: &str, pen: Pen) -> Vec<String> {
    let mut blocks = Vec::new();
    let (mut text, mut list, mut style) = (String::new(), String::new(), Style::new());
    let (mut alignments, mut cells) = (Vec::new(), Vec::new());
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Text(words) => text += &pen.paint(&words, style),
            Event::Code(code) => text += &pen.paint(&code, CODE),
            Event::SoftBreak => text += " ",
            Event::Start(Tag::Emphasis) => style = Style::new().italic(),
            Event::Start(Tag::Strong) => style = BOLD,
            Event::Start(Tag::Table(columns)) => alignments = columns,
            Event::End(TagEnd::Emphasis | TagEnd::Strong) => style = Style::new(),
            Event::End(TagEnd::Item) => list += &wrap(&mem::take(&mut text), "  - ", INDENT),
            Event::End(TagEnd::TableCell) => cells.push(mem::take(&mut text)),
            Event::End(end) => blocks.extend(match end {
                TagEnd::Paragraph => Some(wrap(&mem::take(&mut text), "", "")),
                TagEnd::Heading(_) => Some(pen.heading(&mem::take(&mut text), "-")),
                TagEnd::CodeBlock => Some(textwrap::indent(&mem::take(&mut text), INDENT)),
                TagEnd::List(_) => Some(mem::take(&mut list)),
                TagEnd::Table => Some(table(&mem::take(&mut cells), &alignments)),
                _ => None,
            }),
            _ => {}
        }
    }
    blocks
}

/// `cells` are in reading order, and may have ANSI styles.
fn table(cells: &[String], alignments: &[Alignment]) -> String {
    let columns = alignments.len();
    let widest = |column| cells[column..].iter().step_by(columns).map(|c| display_width(c)).max();
    let widths: Vec<usize> = (0..columns).filter_map(widest).collect();
    let line = |row: &[String]| {
        let padded = row.iter().zip(&widths).zip(alignments).map(|((cell, width), alignment)| {
            let gap = " ".repeat(width - display_width(cell));
            if *alignment == Alignment::Right { gap + cell } else { format!("{cell}{gap}") }
        });
        format!("{INDENT}{}\n", padded.collect::<Vec<_>>().join("   ").trim_end())
    };
    let rule: Vec<String> = widths.iter().map(|&width| "-".repeat(width)).collect();
    let (head, body) = cells.split_at(columns);
    [head, &rule].into_iter().chain(body.chunks(columns)).map(line).collect()
}
