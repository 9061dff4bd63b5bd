//! The Markdown that the lessons use, as wrapped text and as HTML.

use std::mem;

use anstyle::{AnsiColor, Style};
use ninefold_operations::Strategy;
use ninefold_render::page::escape;
use ninefold_render::steps::words::joined;
use ninefold_render::terminal::{BOLD, INDENT, Pen, paragraph, wrap};
use pulldown_cmark::{Alignment, CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use textwrap::core::display_width;

pub(crate) const HEADING: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const CODE: Style = AnsiColor::Cyan.on_default();

/// A heading, which is underlined with `rule` if there is no colour to set it apart.
pub(crate) fn heading(text: &str, rule: &str, pen: Pen) -> String {
    let underline = format!("{}\n", rule.repeat(text.chars().count()));
    let needs_rule = !pen.colored || rule == "=";
    format!("{}\n{}", pen.paint(text, HEADING), if needs_rule { &underline } else { "" })
}

/// The paragraphs, headings, lists and tables of `markdown`, each ending with a newline.
pub(crate) fn blocks(markdown: &str, pen: Pen) -> Vec<String> {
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
                TagEnd::Paragraph => Some(paragraph(&mem::take(&mut text))),
                TagEnd::Heading(_) => Some(heading(&mem::take(&mut text), "-", pen)),
                TagEnd::CodeBlock => Some(textwrap::indent(&mem::take(&mut text), INDENT)),
                TagEnd::List(_) => Some(mem::take(&mut list)),
                TagEnd::Table => Some(aligned(&mem::take(&mut cells), &alignments)),
                _ => None,
            }),
            _ => {}
        }
    }
    blocks
}

/// `cells` are in reading order, and may have ANSI styles.
fn aligned(cells: &[String], alignments: &[Alignment]) -> String {
    let columns = alignments.len();
    let widest = |column| cells[column..].iter().step_by(columns).map(|c| display_width(c)).max();
    let widths: Vec<usize> = (0..columns).filter_map(widest).collect();
    let line = |row: &[String]| {
        let padded = row.iter().zip(&widths).zip(alignments).map(|((cell, width), alignment)| {
            let gap = " ".repeat(width - display_width(cell));
            if *alignment == Alignment::Right { gap + cell } else { format!("{cell}{gap}") }
        });
        format!("{INDENT}{}\n", joined(padded, "   ").trim_end())
    };
    let rule: Vec<String> = widths.iter().map(|&width| "-".repeat(width)).collect();
    let (head, body) = cells.split_at(columns);
    [head, &rule].into_iter().chain(body.chunks(columns)).map(line).collect()
}

/// A Markdown table. A column of numbers is aligned to the right, unless it is the first, which
/// names the rows.
pub(crate) fn table(
    heads: &[&str],
    rows: impl IntoIterator<Item = (String, Vec<String>)>,
) -> String {
    let rows = Vec::from_iter(rows);
    let is_number = |entry: &str| entry.trim_start_matches("over ").starts_with(char::is_numeric);
    let rule =
        |at: usize| if rows.iter().all(|row| is_number(&row.1[at])) { "--:|" } else { "---|" };
    let rules: String = (0..heads.len() - 1).map(rule).collect();
    let lines: String =
        rows.iter().map(|(name, row)| format!("|{name}|{}|\n", row.join("|"))).collect();
    format!("|{}|\n|---|{rules}\n{lines}", heads.join("|"))
}

/// In a lesson that `stands_alone`, a link to another gives the command that shows it.
pub(crate) fn html(markdown: &str, stands_alone: bool) -> String {
    let parser = Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter();
    let events = parser.map(|(event, source)| match event {
        Event::Start(Tag::Link { dest_url, .. }) => {
            let attribute = if stands_alone { "title=\"ninefold learn " } else { "href=\"#" };
            let lesson = escape(dest_url.trim_end_matches(".md"));
            Event::Html(format!("<a {attribute}{lesson}\">").into())
        }
        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => {
            watch(&markdown[source]).map_or(event, |html| Event::Html(html.into()))
        }
        other => other,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// The start of a block of `commands` that run a search. The app shows a link to that in its place.
fn watch(commands: &str) -> Option<String> {
    let after =
        |sign| commands.split(sign).skip(1).filter_map(|rest| rest.split_whitespace().next());
    let named = after(" -s ").flat_map(|list| list.split(',')).flat_map(str::parse::<Strategy>);
    let mut strategies = Vec::from_iter(named.filter(|strategy| strategy.method().is_ok()));
    strategies.dedup();
    let puzzle = after("puzzle=").next().filter(|_| !strategies.is_empty())?;
    Some(format!(
        "<p class=\"watch\" data-strategies=\"{}\" data-puzzle=\"{puzzle}\"></p>\n<pre class=\"shell\"><code>",
        joined(strategies, ",")
    ))
}
