//! `ninefold hint`

mod report;

use std::ffi::OsString;
use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};

use anyhow::ensure;
use ninefold_logic::Technique;
use ninefold_operations::{Refusal, Review, Workspace};

use self::report::{Report, Reveal};
use crate::shell::{Exit, InputArgs, Output, OutputArgs, Puzzle, TextFormat};

const EXAMPLES: &str = "\
Examples:
  ninefold hint puzzle.txt --reveal where        Only a nudge
  ninefold hint puzzle.txt --progress mine.txt   Check your grid, and go on from it
  ninefold hint puzzle.txt --technique x-wing    Is there one?";

/// Say what to do next
///
/// A hint is the next digit to place, after any eliminations that it needs. Wrong entries, and pencil
/// marks that have lost the true digit, are pointed out first, and the hint assumes that you mend them.
/// Of several puzzles, each gets its hint.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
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
    input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,

    /// The output format [default: by the ending of -o, else text]
    #[arg(short, long)]
    format: Option<TextFormat>,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    let mut inputs = args.input.paths();
    inputs.extend(args.progress.iter().map(Into::into));
    let output = args.output.open(&inputs)?;
    let mut hints = Hints { args, output, written: 0, exit: Exit::Success };
    // Each puzzle waits for the next, which shows that it needs a heading.
    let (mut waiting, mut are_several, mut result) = (None, false, Ok(()));
    let is_typed = args.input.is_typed();
    let read = args.input.for_each(|puzzle| {
        if let Some(earlier) = waiting.replace(puzzle) {
            are_several = true;
            result = args.progress.as_ref().map_or_else(|| hints.add(&earlier, true), |_| Ok(()));
        }
        let is_over = is_typed || result.is_err() || (are_several && args.progress.is_some());
        if is_over { Break(()) } else { Continue(()) }
    });
    result?;
    ensure!(
        !are_several || args.progress.is_none(),
        "--progress goes with one puzzle, and here are several"
    );
    waiting.map_or(Ok(()), |last| hints.add(&last, are_several))?;
    let Hints { output, written, exit, .. } = hints;
    // A refusal alone is no reason to replace a file, and nor is an input that failed.
    match exit.max(read) {
        exit if written == 0 => output.finish_empty(exit),
        Exit::Trouble => Ok(Exit::Trouble),
        exit => output.finish().map(|()| exit),
    }
}

/// The hints so far.
struct Hints<'a> {
    args: &'a Args,
    output: Output,
    written: usize,
    exit: Exit,
}

impl Hints<'_> {
    fn add(&mut self, puzzle: &Puzzle, has_heading: bool) -> io::Result<()> {
        let args = self.args;
        let review = self.review(puzzle).map_err(|exit| self.exit = self.exit.max(exit));
        let Ok(review) = review else { return Ok(()) };
        let steps =
            if args.all { review.all_steps(args.technique) } else { review.hint(args.technique) };
        let report =
            Report { review: &review, steps: &steps, reveal: args.reveal, is_list: args.all };
        let format = TextFormat::choose(args.format, &args.output);
        let text = match format {
            TextFormat::Text => report.text(self.output.is_colored()),
            TextFormat::Jsonl => report.jsonl(puzzle),
        };
        if has_heading && format == TextFormat::Text && !text.is_empty() {
            writeln!(
                self.output,
                "{}# {}",
                if self.written > 0 { "\n" } else { "" },
                puzzle.name()
            )?;
        }
        self.output.write_all(text.as_bytes())?;
        let missing = args.technique.filter(|_| steps.is_empty() && !review.position.is_solved());
        self.written += usize::from(missing.is_none() || !text.is_empty());
        if let Some(technique) = missing {
            self.exit = self.exit.max(puzzle.fail(format_args!(
                "no {technique} step is available now; without --technique, you get the simplest step"
            )));
        }
        Ok(())
    }

    /// An error has already been shown, and is the status to end with.
    fn review(&self, puzzle: &Puzzle) -> Result<Review, Exit> {
        let Args { progress, input, .. } = self.args;
        let progress =
            progress.as_deref().map(|grid| input.other_grid(grid, puzzle)).transpose()?;
        let review = Review::new(
            puzzle.sheet(),
            progress.as_ref().map(Puzzle::sheet),
            &mut Workspace::new(),
        );
        review.map(|review| review.with_symbols(puzzle.symbols)).map_err(|refusal| {
            match refusal {
            Refusal::OtherPuzzle(changed) => progress.as_ref().unwrap_or(puzzle).fail(format_args!(
                "the --progress grid changes {changed} clues, so it seems to be from another puzzle"
            )),
            refusal => puzzle.fail(refusal),
        }
        })
    }
}
