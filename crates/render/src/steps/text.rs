//! Steps laid out for a terminal or a text file.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anstyle::Style;
use ninefold_logic::{Candidate, Pattern, Position, Reason, Step};

use super::{eureka, forcing, marks, notation, sentence};
use crate::terminal::{INDENT, Pen, push_number, wrap};

/// How many singles share a line, and the width of each, up to 9×9 and above it.
const SINGLES: [(usize, usize); 2] = [(4, 19), (3, 24)];

static SINGLES_KEY: LazyLock<String> = LazyLock::new(|| {
    Text::new().paragraph(
        "After each single comes the unit where the digit has no other place, or \"cell\" if the \
         cell has no other digit.",
    )
});
static MARKS_KEY: LazyLock<String> = LazyLock::new(|| Text::new().paragraph(marks::KEY));

/// Lays steps out in 80 columns. Every line of its results ends with a newline.
#[derive(Clone, Copy, Debug, Default)]
pub struct Text {
    pen: Pen,
}

impl Text {
    /// Plain text.
    pub fn new() -> Text {
        Text::default()
    }

    /// Whether to add ANSI colours.
    #[must_use]
    pub fn colored(self, colored: bool) -> Text {
        Text { pen: Pen { colored } }
    }

    /// The puzzle, its `steps` with the runs of singles folded, and a count by technique.
    pub fn explanation(self, start: &Position, steps: &[Step]) -> String {
        if steps.is_empty() {
            return grid(start) + "\nThe grid is already full.\n";
        }
        let mut out = String::with_capacity(256 * steps.len());
        out.extend([&grid(start), "\n", &SINGLES_KEY, &self.key(steps), "\n"]);
        let is_single = |step: &Step| step.technique().is_single();
        let mut number = 1;
        for run in steps.chunk_by(|a, b| is_single(a) && is_single(b)) {
            match run {
                [step] if !is_single(step) => self.write_step(step, Some(number), &mut out),
                _ => self.write_singles(run, number, &mut out),
            }
            out.push('\n');
            number += run.len();
        }
        let mut end = start.clone();
        steps.iter().for_each(|step| end.apply(step));
        out + &grid(&end) + "\n" + &self.tally(steps)
    }

    /// One step: its name and, unless it is a single, the pencil marks; then its reason.
    pub fn step(self, step: &Step, number: Option<usize>) -> String {
        let mut out = String::new();
        self.write_step(step, number, &mut out);
        out
    }

    fn write_step(self, step: &Step, number: Option<usize>, out: &mut String) {
        *out += &self.heading(step, number);
        if !step.technique().is_single() {
            marks::write(step, self.pen, out);
        }
        *out += &reason(step);
    }

    /// One step without the pencil marks.
    pub fn brief_step(self, step: &Step, number: Option<usize>) -> String {
        self.heading(step, number) + &reason(step)
    }

    /// How to read the pencil marks, if any of `steps` shows them.
    pub fn key(self, steps: &[Step]) -> String {
        let shows_marks = steps.iter().any(|step| !step.technique().is_single());
        if shows_marks { MARKS_KEY.clone() } else { String::new() }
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

    fn write_singles(self, run: &[Step], first: usize, out: &mut String) {
        let title = match run.len() {
            1 => format!("{first}. Single"),
            count => format!("{first}-{}. Singles", first + count - 1),
        };
        *out += &self.bold(&title);
        let (per_line, width) = SINGLES[usize::from(run[0].position().rules().shape().size() > 9)];
        for line in run.chunks(per_line) {
            out.extend(["\n", INDENT]);
            let start = out.len();
            for (index, step) in line.iter().enumerate() {
                (out.len()..start + index * width).for_each(|_| out.push(' '));
                write_single(step, out);
            }
        }
        out.push('\n');
    }

    fn tally(self, steps: &[Step]) -> String {
        let mut counts = BTreeMap::new();
        steps.iter().for_each(|step| *counts.entry(step.technique()).or_insert(0) += 1);
        let title = format!("{} step{}", steps.len(), if steps.len() == 1 { "" } else { "s" });
        let lines = counts.iter().map(|(technique, count)| format!("{count:6} {technique}\n"));
        format!("{}\n{}", self.bold(&title), lines.collect::<String>())
    }

    fn bold(self, text: &str) -> String {
        self.pen.paint(text, Style::new().bold())
    }
}

/// Appends `r1c2=5 (box 1)`. Most steps are singles, so this does without `format!`.
fn write_single(step: &Step, out: &mut String) {
    let Some(Candidate { cell, digit }) = step.placement() else { return };
    push_number(out, "r", cell.row());
    push_number(out, "c", cell.column());
    out.push('=');
    out.push(step.symbol(digit));
    match step.pattern() {
        Pattern::LastValue(unit) | Pattern::HiddenSingle(unit) => {
            out.extend([" (", unit.kind().name()]);
            push_number(out, " ", unit.position());
            out.push(')');
        }
        _ => *out += " (cell)",
    }
}

fn grid(position: &Position) -> String {
    position.board().boxed(position.symbols(), '.') + "\n"
}

fn reason(step: &Step) -> String {
    let hanging = format!("{INDENT}  ");
    let mut text = wrap(&sentence(step), INDENT, INDENT);
    for line in forcing::proof(step).iter().flatten() {
        // A branch stands in from its supposition.
        let indent = if line.found[0].reason == Reason::Assumed { INDENT } else { &hanging };
        text += &wrap(&line.text, indent, &format!("{indent}{INDENT}"));
    }
    text.extend(eureka(step).map(|chain| wrap(&format!("Eureka: {chain}"), INDENT, &hanging)));
    text
}
