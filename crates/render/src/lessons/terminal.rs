//! Lessons and exercises as text, 80 columns wide.

mod figures;
mod grids;
mod markdown;

use anstyle::{AnsiColor, Style};
use ninefold_core::Digit;
use textwrap::{Options, WordSeparator, WordSplitter};

use super::course::{CHAPTERS, Part};
use super::{Exercise, Lesson};

const WIDTH: usize = 80;
const INDENT: &str = "    ";

const BOLD: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const HEADING: Style = AnsiColor::Yellow.on_default().bold();
const CODE: Style = AnsiColor::Cyan.on_default();

/// Writes with ANSI styles, or without.
#[derive(Clone, Copy)]
struct Pen {
    colored: bool,
}

impl Pen {
    fn paint(self, text: &str, style: Style) -> String {
        if self.colored { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    /// A heading, which is underlined with `rule` if there is no colour to set it apart.
    fn heading(self, text: &str, rule: &str) -> String {
        let underline = format!("{}\n", rule.repeat(text.chars().count()));
        let needs_rule = !self.colored || rule == "=";
        format!("{}\n{}", self.paint(text, HEADING), if needs_rule { &underline } else { "" })
    }
}

fn wrap(text: &str, first_indent: &str, later_indent: &str) -> String {
    let options = Options::new(WIDTH)
        .initial_indent(first_indent)
        .subsequent_indent(later_indent)
        .break_words(false)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(text, options) + "\n"
}

/// The list of lessons by chapter, with ANSI colours if `colored`.
pub fn contents(colored: bool) -> String {
    let pen = Pen { colored };
    let width = Lesson::all().map(|lesson| lesson.name().len()).max().unwrap_or(0);
    let entry = |lesson: &Lesson| {
        let name = pen.paint(&format!("{:width$}", lesson.name()), CODE);
        wrap(lesson.summary(), &format!("  {name}  "), &" ".repeat(width + 4))
    };
    let chapters = CHAPTERS.iter().map(|chapter| {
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

/// Suggestions of what to run next, each with the arguments for `ninefold learn`.
fn commands(pen: Pen, suggestions: &[(&str, &str)]) -> String {
    let width = suggestions.iter().map(|(label, _)| label.len() + 1).max().unwrap_or(0);
    let line = |(label, arguments): &(&str, &str)| {
        let command = pen.paint(&format!("ninefold learn {arguments}"), CODE);
        format!("{:width$} {command}\n", format!("{label}:"))
    };
    suggestions.iter().map(line).collect()
}

impl Lesson {
    /// The lesson for a terminal, with ANSI colours if `colored`.
    pub fn text(&self, colored: bool) -> String {
        let pen = Pen { colored };
        let mut blocks = vec![pen.heading(self.title(), "="), wrap(self.summary(), "", "")];
        for part in self.parts() {
            match part {
                Part::Markdown(text) => blocks.extend(markdown::blocks(&text, pen)),
                Part::Figure { caption, figure } => {
                    blocks.push(wrap(&pen.paint(caption, BOLD), "  > ", INDENT));
                    blocks.extend(figures::blocks(&figure, pen));
                }
            }
        }
        let name = self.name();
        let (practice, page) = (format!("{name} --practice"), format!("{name} --html lesson.html"));
        let mut suggestions = vec![("With pictures", page.as_str())];
        suggestions.extend((!self.techniques().is_empty()).then_some(("Practise", &*practice)));
        suggestions.extend(self.next().map(|next| ("Next", next.name())));
        blocks.push(commands(pen, &suggestions));
        blocks.join("\n")
    }
}

impl Exercise {
    /// The task and its position for a terminal, with ANSI colours if `colored`.
    pub fn text(&self, colored: bool) -> String {
        let pen = Pen { colored };
        let heading = pen.heading(&format!("Practice: {}", self.technique().title()), "=");
        let grid = if self.technique().is_single() {
            grids::digits(self.position().grid(), &[], None, pen)
        } else {
            grids::pencil_marks(self.position(), None, pen)
        };
        [heading, grid, wrap(self.task(), "", "")].join("\n")
    }

    /// A map of where `digit` can go, with ANSI colours if `colored`.
    pub fn digit_text(&self, digit: Digit, colored: bool) -> String {
        grids::places(self.position(), digit, None, Pen { colored })
    }

    pub(super) fn task(&self) -> &'static str {
        if self.instances().iter().all(|step| step.placement().is_some()) {
            "Find the pattern. Which digit does it place?"
        } else {
            "Find the pattern. Which candidates does it remove?"
        }
    }
}
