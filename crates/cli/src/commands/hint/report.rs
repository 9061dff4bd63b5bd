//! A hint as text or JSON, giving away no more than was asked for.

use ninefold_logic::Step;
use ninefold_operations::{Mistake, Review};
use ninefold_render::steps::Account;
use ninefold_render::steps::words::and;
use ninefold_render::terminal::{Pen, paragraph};
use serde_json::{Value, json};

use crate::shell::Puzzle;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Reveal {
    /// Only where to look
    Where,
    /// Where to look, and for what
    Technique,
    /// The whole step, with its reason
    Step,
}

pub(super) struct Report<'a> {
    pub(super) review: &'a Review,
    pub(super) steps: &'a [Step],
    pub(super) reveal: Reveal,
    /// Whether the steps are alternatives, rather than a sequence.
    pub(super) is_list: bool,
}

impl Report<'_> {
    pub(super) fn text(&self, colored: bool) -> String {
        let pen = Pen { colored };
        let mistakes = self.review.mistakes.iter().map(|m| paragraph(&self.describe(m)));
        let mut blocks = vec![mistakes.collect(), self.preamble()];
        let numbers = (1..).map(|number| Some(number).filter(|_| self.steps.len() > 1));
        let (steps, position) = (self.steps.iter().zip(numbers), &self.review.position);
        let nudge = |(step, number): (_, Option<_>)| {
            paragraph(&format!("{}{}", and(number.map(|it| format!("{it}. "))), self.nudge(step)))
        };
        match self.reveal {
            Reveal::Step if self.is_list => {
                blocks.extend(steps.map(|(it, n)| pen.brief_step(it, n)))
            }
            Reveal::Step => blocks.extend(steps.map(|(step, number)| pen.step(step, number))),
            _ => blocks.push(steps.map(nudge).collect()),
        }
        let drawn = if self.reveal == Reveal::Step && !self.is_list { self.steps } else { &[] };
        // The words name a variant's cages and regions, so those must be seen somewhere.
        let has_grid = drawn.iter().any(|step| !step.technique().is_single());
        if !self.steps.is_empty() {
            blocks
                .extend((!has_grid && !position.rules().is_plain()).then(|| pen.digits(position)));
            blocks.push(pen.key(position, drawn));
        }
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n")
    }

    fn preamble(&self) -> String {
        match self.steps.len() {
            0 if self.review.position.is_solved() => paragraph("The puzzle is solved."),
            0 | 1 => String::new(),
            count if self.is_list => paragraph(&format!("{count} steps are available.")),
            count => paragraph(&format!("The next digit takes {count} steps.")),
        }
    }

    pub(super) fn jsonl(&self, &Puzzle { line, ref whose, .. }: &Puzzle) -> String {
        let mistakes = self.review.mistakes.iter().map(|mistake| {
            let mut object = remark(line, Some(mistake.name()), &self.describe(mistake));
            object["cells"] = json!([mistake.cell().to_string()]);
            object
        });
        let steps = self.steps.iter().zip(1..).map(|(step, number)| match self.reveal {
            Reveal::Where => remark(line, None, &self.nudge(step)),
            Reveal::Technique => remark(line, Some(step.technique().name()), &self.nudge(step)),
            Reveal::Step => Account::new(step).json(line, number),
        });
        let objects = mistakes.chain(steps).map(|object| object.to_string());
        objects.map(|json| format!("{}{whose}}}\n", &json[..json.len() - 1])).collect()
    }

    fn describe(&self, mistake: &Mistake) -> String {
        self.review.describe(*mistake, self.reveal == Reveal::Step)
    }

    fn nudge(&self, step: &Step) -> String {
        let place = Account::new(step).whereabouts();
        match self.reveal {
            Reveal::Where => format!("Look at {place}."),
            _ => format!("{}: look at {place}.", step.technique().title()),
        }
    }
}

/// An object with the fields that every step has, but with no effect to tell of.
fn remark(line: u64, technique: Option<&str>, text: &str) -> Value {
    json!({ "line": line, "technique": technique, "text": text, "placements": [], "eliminations": [] })
}
