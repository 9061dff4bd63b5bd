//! `ninefold hint`

use std::ffi::{OsStr, OsString};

use anyhow::anyhow;
use ninefold_core::{AnyGrid, Symbols};
use ninefold_formats::Marks;
use ninefold_logic::{Step, Technique};
use ninefold_operations::{Review, Workspace};
use ninefold_render::steps::Account;
use ninefold_render::steps::words::and;
use ninefold_render::terminal::{Pen, paragraph};
use serde_json::{Value, json};

use crate::shell::{Exit, InputArgs, Policy, ProseArgs, Reply, Run, Style, exit, interrupt, place};

/// Say what to do next
///
/// A hint is the next digit to place, after any eliminations that it needs. Wrong entries, and pencil
/// marks that have lost the true digit, are pointed out first, and the hint assumes that you mend them.
/// Of several puzzles, each gets its hint.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  ninefold hint puzzle.txt --reveal where        Only a nudge
  ninefold hint puzzle.txt --progress mine.txt   Check your grid, and go on from it
  ninefold hint puzzle.txt --technique x-wing    Is there one?")]
#[command(mut_arg("threads", |arg| arg.hide(true)))]
pub(crate) struct Args {
    /// How much to give away
    #[arg(long, value_name = "WHAT", default_value = "step")]
    reveal: Reveal,

    /// Your grid so far, or a file with it, with or without pencil marks
    #[arg(long, value_name = "GRID", value_hint = clap::ValueHint::FilePath)]
    progress: Option<OsString>,

    /// List every step that is available now
    #[arg(long)]
    all: bool,

    /// Look only for this technique, such as x-wing
    #[arg(long, value_name = "T")]
    technique: Option<Technique>,

    #[command(flatten)]
    prose: ProseArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Reveal {
    /// Only where to look
    Where,
    /// Where to look, and for what
    Technique,
    /// The whole step, with its reason
    Step,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let (run, style) = args.prose.run(args.progress.as_ref().map(Into::into))?;
    let (mut waiting, is_typed) = (Vec::new(), args.prose.input.is_typed());
    let mut ending = run.in_turn(|reply| {
        if reply.work.ordinal > 0 && args.progress.is_some() {
            exit::abort(anyhow!("--progress goes with one puzzle, and here are several"));
        }
        if let Some(text) = hint(&args, reply, style).filter(|text| !text.is_empty()) {
            reply.counts_as_result();
            waiting.push((style.heading(reply), text));
        }
        // The first hint waits for a second puzzle, which shows that it needs a heading.
        if reply.work.ordinal > 0 {
            waiting.drain(..).for_each(|(heading, text)| reply.print(heading + &text));
        }
        if is_typed {
            reply.stop();
        }
    })?;
    waiting
        .iter()
        .try_for_each(|(_, text)| ending.destinations[0].writer.append(text.as_bytes()))?;
    ending.summarize()
}

fn hint(args: &Args, reply: &mut Reply, style: Style) -> Option<String> {
    let (symbols, marks) = (*reply.record.symbols(), reply.record.marks());
    let progress = args.progress.as_ref().map(|it| read_progress(&args.prose.input, it, symbols));
    let progress =
        progress.as_ref().map(|(grid, marks)| (grid.as_ref(), marks.as_ref().map(|it| &it[..])));
    let review =
        Review::new((reply.puzzle(), marks.map(|it| &it[..])), progress, &mut Workspace::default());
    let review = reply.accept(review)?.with_symbols(symbols);
    let steps = review.steps(args.technique, args.all);
    if let Some(technique) =
        args.technique.filter(|_| steps.is_empty() && !review.position.is_solved())
    {
        reply.fail(format_args!(
            "no {technique} step is available now; without --technique, you get the simplest step"
        ));
    }
    Some(match style.is_json {
        true => style.lines(reply, args.objects(&review, &steps, reply.record.line())),
        false => args.text(&review, &steps, style.pen),
    })
}

/// The one grid in `argument`, read with the flags of `input`. Anything else ends the process.
fn read_progress(
    input: &InputArgs,
    argument: &OsStr,
    symbols: Symbols,
) -> (AnyGrid, Option<Marks>) {
    let (mut input, mut only) = (input.with_inputs([argument]), None);
    // A full grid does not show whether its 0 is a digit.
    input.symbols = Some(symbols).filter(|&it| it != Symbols::USUAL).or(input.symbols);
    let run = Run::new(&input, Vec::new(), Policy { uses_marks: true, ..Policy::PUZZLES });
    let ending = run.in_turn(|reply| {
        if only.replace((reply.puzzle().into(), reply.record.marks().copied())).is_some() {
            exit::abort(anyhow!(
                "{}: --progress takes one grid, and this is a second",
                place(reply)
            ));
        }
        if input.is_typed() {
            reply.stop();
        }
    });
    let exit = ending.map_or_else(|error| exit::report(&error), |ending| ending.exit());
    let grid = only.filter(|_| exit == Exit::Success);
    grid.unwrap_or_else(|| interrupt::leave(exit.max(Exit::Failure) as i32))
}

/// A hint as text or JSON, giving away no more than was asked for. With `--all` the steps are
/// alternatives, rather than a sequence.
impl Args {
    fn text(&self, review: &Review, steps: &[Step], pen: Pen) -> String {
        let (position, is_full) = (&review.position, self.reveal == Reveal::Step);
        let mistakes = review.mistakes.iter().map(|&it| paragraph(&review.describe(it, is_full)));
        let preamble = match steps.len() {
            0 if position.is_solved() => paragraph("The puzzle is solved."),
            0 | 1 => String::new(),
            count if self.all => paragraph(&format!("{count} steps are available.")),
            count => paragraph(&format!("The next digit takes {count} steps.")),
        };
        let mut blocks = vec![mistakes.collect(), preamble];
        let numbered = steps.iter().zip((1..).map(|number| (steps.len() > 1).then_some(number)));
        let nudge = |(step, number): (_, Option<_>)| {
            paragraph(&format!("{}{}", and(number.map(|it| format!("{it}. "))), self.nudge(step)))
        };
        match self.reveal {
            Reveal::Step if self.all => {
                blocks.extend(numbered.map(|(it, n)| pen.brief_step(it, n)))
            }
            Reveal::Step => blocks.extend(numbered.map(|(step, number)| pen.step(step, number))),
            _ => blocks.push(numbered.map(nudge).collect()),
        }
        let drawn = if is_full && !self.all { steps } else { &[] };
        // The words name a variant's cages and regions, so those must be seen somewhere.
        let has_grid = drawn.iter().any(|step| !step.technique().is_single());
        if !steps.is_empty() {
            blocks
                .extend((!has_grid && !position.rules().is_plain()).then(|| pen.digits(position)));
            blocks.push(pen.key(position, drawn));
        }
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n")
    }

    fn objects(&self, review: &Review, steps: &[Step], line: u64) -> impl Iterator<Item = Value> {
        let mistakes = review.mistakes.iter().map(move |&mistake| {
            let text = review.describe(mistake, self.reveal == Reveal::Step);
            let mut object = remark(line, Some(mistake.name()), &text);
            object["cells"] = json!([mistake.at.cell.to_string()]);
            object
        });
        let steps = steps.iter().zip(1..).map(move |(step, number)| match self.reveal {
            Reveal::Where => remark(line, None, &self.nudge(step)),
            Reveal::Technique => remark(line, Some(step.technique().name()), &self.nudge(step)),
            Reveal::Step => Account::new(step).json(line, number),
        });
        mistakes.chain(steps)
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
