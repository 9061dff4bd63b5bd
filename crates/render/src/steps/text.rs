//! Steps laid out for a terminal or a text file.

use std::collections::BTreeMap;

use anstyle::Style;
use ninefold_logic::{Pattern, Position, Step};
use textwrap::{Options, WordSplitter};

use super::{details, eureka, marks, notation, sentence};

const WIDTH: usize = 80;
const INDENT: &str = "    ";
const SINGLES_PER_LINE: usize = 4;

const SINGLES_KEY: &str = "After each single comes the unit where the digit has no other place, or \
                           \"cell\" if the cell has no other digit.";

/// Lays steps out in 80 columns. Every line of its results ends with a newline.
#[derive(Clone, Copy, Debug, Default)]
pub struct Text {
    colored: bool,
}

impl Text {
    /// Plain text.
    pub fn new() -> Text {
        Text::default()
    }

    /// Whether to add ANSI colours.
    #[must_use]
    pub fn colored(self, colored: bool) -> Text {
        Text { colored }
    }

    /// The puzzle, its `steps` with the runs of singles folded, and a count by technique.
    pub fn explanation(self, start: &Position, steps: &[Step]) -> String {
        let mut blocks = vec![grid(start)];
        if steps.is_empty() {
            return blocks.concat() + "\nThe grid is already full.\n";
        }
        blocks.push(wrap(SINGLES_KEY, "", "") + &self.key(steps));
        let is_single = |step: &Step| step.technique().is_single();
        let mut number = 1;
        for run in steps.chunk_by(|a, b| is_single(a) && is_single(b)) {
            blocks.push(match run {
                [step] if !is_single(step) => self.step(step, Some(number)),
                _ => self.singles(run, number),
            });
            number += run.len();
        }
        let mut end = start.clone();
        steps.iter().for_each(|step| end.apply(step));
        blocks.extend([grid(&end), self.tally(steps)]);
        blocks.join("\n")
    }

    /// One step: its name and, unless it is a single, the pencil marks; then its reason.
    pub fn step(self, step: &Step, number: Option<usize>) -> String {
        let mut text = self.heading(step, number);
        if !step.technique().is_single() {
            text.extend(marks::lines(step, self).iter().map(|line| format!("{INDENT}{line}\n")));
        }
        text + &reason(step)
    }

    /// One step without the pencil marks.
    pub fn brief_step(self, step: &Step, number: Option<usize>) -> String {
        self.heading(step, number) + &reason(step)
    }

    /// How to read the pencil marks, if any of `steps` shows them.
    pub fn key(self, steps: &[Step]) -> String {
        let shows_marks = steps.iter().any(|step| !step.technique().is_single());
        if shows_marks { self.paragraph(marks::KEY) } else { String::new() }
    }

    /// Any other prose, wrapped to the same width.
    pub fn paragraph(self, prose: &str) -> String {
        wrap(prose, "", "")
    }

    fn heading(self, step: &Step, number: Option<usize>) -> String {
        let number = number.map_or(String::new(), |number| format!("{number}. "));
        let title = format!("{number}{}", step.technique().title());
        let heading = wrap(&format!("{title}: {}", notation(step)), "", INDENT);
        heading.replacen(&title, &self.bold(&title), 1)
    }

    fn singles(self, run: &[Step], first: usize) -> String {
        let title = match run.len() {
            1 => format!("{first}. Single"),
            count => format!("{first}-{}. Singles", first + count - 1),
        };
        let entry = |step: &Step| match step.pattern() {
            Pattern::LastValue(unit) | Pattern::HiddenSingle(unit) => {
                format!("{} ({unit})", notation(step))
            }
            _ => format!("{} (cell)", notation(step)),
        };
        let lines = run.chunks(SINGLES_PER_LINE).map(|line| {
            let entries: String = line.iter().map(|step| format!("{:19}", entry(step))).collect();
            format!("{INDENT}{}\n", entries.trim_end())
        });
        format!("{}\n{}", self.bold(&title), lines.collect::<String>())
    }

    fn tally(self, steps: &[Step]) -> String {
        let mut counts = BTreeMap::new();
        steps.iter().for_each(|step| *counts.entry(step.technique()).or_insert(0) += 1);
        let title = format!("{} step{}", steps.len(), if steps.len() == 1 { "" } else { "s" });
        let lines = counts.iter().map(|(technique, count)| format!("{count:6} {technique}\n"));
        format!("{}\n{}", self.bold(&title), lines.collect::<String>())
    }

    fn bold(self, text: &str) -> String {
        self.paint(text, Style::new().bold())
    }

    pub(super) fn paint(self, text: &str, style: Style) -> String {
        if self.colored { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }
}

fn grid(position: &Position) -> String {
    format!("{}\n", position.grid().boxed('.').to_string().trim_end())
}

fn reason(step: &Step) -> String {
    let hanging = format!("{INDENT}  ");
    let mut text = wrap(&sentence(step), INDENT, INDENT);
    text.extend(details(step).iter().map(|branch| wrap(branch, &format!("{INDENT}- "), &hanging)));
    text.extend(eureka(step).map(|chain| wrap(&format!("Eureka: {chain}"), INDENT, &hanging)));
    text
}

fn wrap(text: &str, first_indent: &str, later_indent: &str) -> String {
    let options = Options::new(WIDTH)
        .initial_indent(first_indent)
        .subsequent_indent(later_indent)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(text, options) + "\n"
}
