//! Lessons and exercises as text, 80 columns wide.

mod figures;
mod grids;
mod markdown;

use anstyle::{AnsiColor, Style};
use ninefold_core::Digit;
use ninefold_logic::{Cells, Step};

use super::{Article, Contents, Entry, Part, Task};
use crate::numbers::counted;
use crate::steps::{self, Text};
use crate::terminal::{INDENT, Pen, wrap};

const BOLD: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const HEADING: Style = AnsiColor::Yellow.on_default().bold();
const CODE: Style = AnsiColor::Cyan.on_default();

impl Pen {
    /// A heading, which is underlined with `rule` if there is no colour to set it apart.
    fn heading(self, text: &str, rule: &str) -> String {
        let underline = format!("{}\n", rule.repeat(text.chars().count()));
        let needs_rule = !self.colored || rule == "=";
        format!("{}\n{}", self.paint(text, HEADING), if needs_rule { &underline } else { "" })
    }
}

impl Contents {
    /// The list for a terminal, with ANSI colours if `colored`.
    pub fn text(&self, colored: bool) -> String {
        let pen = Pen { colored };
        let lessons = self.chapters.iter().flat_map(|chapter| &chapter.lessons);
        let width = lessons.map(|lesson| lesson.name.len()).max().unwrap_or(0);
        let entry = |lesson: &Entry| {
            let name = pen.paint(&format!("{:width$}", lesson.name), CODE);
            wrap(lesson.summary, &format!("  {name}  "), &" ".repeat(width + 4))
        };
        let chapters = self.chapters.iter().map(|chapter| {
            let entries: String = chapter.lessons.iter().map(entry).collect();
            format!("{}\n{entries}\n", pen.paint(chapter.title, HEADING))
        });
        chapters.collect::<String>()
            + &commands(
                pen,
                &[
                    ("Read one", "rules"),
                    ("Or any technique", "naked-pair"),
                    ("Practise", "x-wing --practice"),
                    ("All, with pictures", "--html course.html"),
                ],
            )
    }
}

/// Suggestions of what to run next, each with the arguments for `ninefold learn`.
fn commands(pen: Pen, suggestions: &[(&str, &str)]) -> String {
    let width = suggestions.iter().map(|(label, _)| label.len() + 1).max().unwrap_or(0);
    let line = |(label, arguments): &(&str, &str)| {
        let command = pen.paint(&format!("ninefold learn {arguments}"), CODE);
        format!("{:width$} {command}\n", format!("{label}:"))
    };
    suggestions.iter().map(line).collect()
}

impl Article {
    /// The lesson for a terminal, with ANSI colours if `colored`.
    pub fn text(&self, colored: bool) -> String {
        let pen = Pen { colored };
        let Entry { name, title, summary, practice: has_practice } = self.entry;
        let mut blocks = vec![pen.heading(title, "="), wrap(summary, "", "")];
        for part in &self.parts {
            match part {
                Part::Markdown(text) => blocks.extend(markdown::blocks(text, pen)),
                Part::Figure(caption, figure) => {
                    blocks.push(wrap(&pen.paint(caption, BOLD), "  > ", INDENT));
                    blocks.extend(figures::blocks(figure, pen));
                }
            }
        }
        let (practice, page) = (format!("{name} --practice"), format!("{name} --html lesson.html"));
        let mut suggestions = vec![("With pictures", page.as_str())];
        suggestions.extend(has_practice.then_some(("Practise", &*practice)));
        suggestions.extend(self.next.map(|next| ("Next", next)));
        blocks.push(commands(pen, &suggestions));
        blocks.join("\n")
    }
}

impl Task {
    /// The task and its position for a terminal, with ANSI colours if `colored`.
    pub fn text(&self, colored: bool) -> String {
        let pen = Pen { colored };
        let heading = pen.heading(&format!("Practice: {}", self.technique().title()), "=");
        let grid = if self.technique().is_single() {
            grids::digits(&self.position().board(), &[], None, pen)
        } else {
            grids::pencil_marks(self.position(), Cells::NONE, pen)
        };
        [heading, grid, wrap(self.question(), "", "")].join("\n")
    }

    /// A map of where `digit` can go, with ANSI colours if `colored`.
    pub fn digit_text(&self, digit: Digit, colored: bool) -> String {
        grids::places(self.position(), digit, None, Pen { colored })
    }
}

/// What a terminal says to an answer that lacks `more` of its removals.
pub fn incomplete(more: usize) -> String {
    let more = counted(more as u64, "more candidate");
    format!("So far so good, but it removes {more}. Give them all.\n")
}

/// The first of `instances` in full, and what some others do.
pub fn revealed(instances: &[Step], text: Text) -> String {
    const LISTED: usize = 8;
    let (first, others) = instances.split_first().expect("an exercise has an answer");
    let mut listed: Vec<String> = others.iter().take(LISTED).map(steps::notation).collect();
    if others.len() > LISTED {
        listed.push(format!("and {} more", others.len() - LISTED));
    }
    let also = text.paragraph(&format!("Also right: {}.", listed.join("; ")));
    text.step(first, None) + &if others.is_empty() { String::new() } else { format!("\n{also}") }
}
