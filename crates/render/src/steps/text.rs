//! Steps laid out for a terminal or a text file.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use ninefold_core::search::Need;
use ninefold_logic::{Candidate, Pattern, Position, Step};

use super::{Account, notation};
use crate::numbers::{counted, push};
use crate::terminal::{self, BOLD, INDENT, Pen, View, paragraph, wrap};

/// How many singles share a line, and the width of each, up to 9×9 and above it.
const SINGLES: [(usize, usize); 2] = [(4, 19), (3, 24)];

static SINGLES_KEY: LazyLock<String> = LazyLock::new(|| {
    paragraph(
        "After each single comes the unit where the digit has no other place, or \"cell\" if the \
         cell has no other digit.",
    )
});
const MARKS_KEY: &str =
    "In the pencil marks, * is a cell of the pattern, -5 removes a 5, and =5 places\none.\n";

/// Steps in 80 columns. Every line of a result ends with a newline.
impl Pen {
    /// The puzzle, its `steps` with the runs of singles folded, and a count by technique.
    pub fn explanation(self, start: &Position, steps: &[Step]) -> String {
        let Some(last) = steps.last() else {
            return self.digits(start) + "\nThe grid is already full.\n";
        };
        let mut out = String::with_capacity(256 * steps.len());
        out.extend([&self.digits(start), "\n", &SINGLES_KEY, &self.key(start, steps), "\n"]);
        let is_single = |step: &Step| step.technique().is_single();
        let mut number = 1;
        for run in steps.chunk_by(|a, b| is_single(a) && is_single(b)) {
            match run {
                [step] if !is_single(step) => out += &self.step(step, Some(number)),
                _ => self.write_singles(run, number, &mut out),
            }
            out.push('\n');
            number += run.len();
        }

        out + &self.digits(&last.after()) + "\n" + &self.tally(steps)
    }

    /// One step: its name and, unless it is a single, the pencil marks; then its reason.
    pub fn step(self, step: &Step, number: Option<usize>) -> String {
        let (account, mut text) = (Account::new(step), self.heading(step, number));
        if !step.technique().is_single() {
            text += &self.grid(step.position(), View::Marks, account.cells, &account.picture);
        }
        text + &account.reason()
    }

    /// One step without the pencil marks.
    pub fn brief_step(self, step: &Step, number: Option<usize>) -> String {
        self.heading(step, number) + &Account::new(step).reason()
    }

    /// The digits of `position`, within the walls of any cages or regions.
    pub fn digits(self, position: &Position) -> String {
        match position.rules().is_plain() {
            true => position.board().boxed(position.symbols(), '.') + "\n",
            false => self.plain_grid(position, View::Digits),
        }
    }

    /// How to read the pencil marks, if any of `steps` shows them, and the rules of a variant.
    pub fn key(self, position: &Position, steps: &[Step]) -> String {
        let shows_marks = steps.iter().any(|step| !step.technique().is_single());
        terminal::key(position.rules()) + if shows_marks { MARKS_KEY } else { "" }
    }

    fn heading(self, step: &Step, number: Option<usize>) -> String {
        let number = number.map_or(String::new(), |number| format!("{number}. "));
        let title = format!("{number}{}", step.technique().title());
        let heading = wrap(&format!("{title}: {}", notation(step)), "", INDENT);
        heading.replacen(&title, &self.paint(&title, BOLD), 1)
    }

    fn write_singles(self, run: &[Step], first: usize, out: &mut String) {
        let title = match run.len() {
            1 => format!("{first}. Single"),
            count => format!("{first}-{}. Singles", first + count - 1),
        };
        *out += &self.paint(&title, BOLD);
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
        let title = counted(steps.len() as u64, "step");
        let lines = counts.iter().map(|(technique, count)| format!("{count:6} {technique}\n"));
        format!("{}\n{}", self.paint(&title, BOLD), lines.collect::<String>())
    }
}

/// Appends `r1c2=5 (box 1)`. Most steps are singles, so this does without `format!`.
fn write_single(step: &Step, out: &mut String) {
    let Some(Candidate { cell, digit }) = step.placement() else { return };
    push(out, [("r", cell.row() + 1), ("c", cell.column() + 1)]);
    out.push('=');
    out.push(step.position().symbols().of(digit));
    match step.pattern() {
        Pattern::Single(Need::Unit(unit, _)) => {
            out.extend([" (", unit.kind().name()]);
            push(out, [(" ", unit.position() + 1)]);
            out.push(')');
        }
        _ => *out += " (cell)",
    }
}

impl Account<'_> {
    /// The sentence, any proof and any notation, indented.
    fn reason(&self) -> String {
        let hanging = format!("{INDENT}  ");
        let mut text = wrap(&self.sentence, INDENT, INDENT);
        for (place, line) in self.proof.iter().flat_map(|branch| branch.iter().enumerate()) {
            // A branch stands in from its supposition.
            let indent = if place == 0 { INDENT } else { &hanging };
            text += &wrap(&line.text, indent, &format!("{indent}{INDENT}"));
        }
        text.extend(self.eureka.iter().map(|it| wrap(&format!("Eureka: {it}"), INDENT, &hanging)));
        text
    }
}
