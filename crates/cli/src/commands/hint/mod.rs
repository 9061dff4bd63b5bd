//! `ninefold hint`

mod report;

use std::ffi::OsString;
use std::io::Write;

use ninefold_logic::Technique;
use ninefold_operations::{Refusal, Review, Workspace};

use self::report::{Report, Reveal};
use crate::shell::{Exit, OutputArgs, Puzzle, PuzzleArgs, TextFormat};

const EXAMPLES: &str = "\
Examples:
  ninefold hint puzzle.txt --reveal where        Only a nudge
  ninefold hint puzzle.txt --progress mine.txt   Check your grid, and go on from it
  ninefold hint puzzle.txt --technique x-wing    Is there one?";

/// Say what to do next
///
/// A hint is the next digit to place, after any eliminations that it needs. Wrong entries, and pencil
/// marks that have lost the true digit, are pointed out first, and the hint assumes that you mend them.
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
    puzzle: PuzzleArgs,

    #[command(flatten)]
    output: OutputArgs,

    /// The output format [default: by the ending of -o, else text]
    #[arg(short, long)]
    format: Option<TextFormat>,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    let mut inputs = args.puzzle.paths();
    inputs.extend(args.progress.iter().map(Into::into));
    let mut output = args.output.open(&inputs)?;
    let read = || {
        let puzzle = args.puzzle.read()?;
        let progress = args
            .progress
            .as_deref()
            .map(|grid| args.puzzle.read_other(grid, &puzzle))
            .transpose()?;
        Ok((review(&puzzle, progress.as_ref())?, puzzle))
    };
    let (review, puzzle) = match read() {
        Ok(read) => read,
        Err(exit) => return output.finish_empty(exit),
    };

    let steps =
        if args.all { review.all_steps(args.technique) } else { review.hint(args.technique) };
    let report = Report { review: &review, steps: &steps, reveal: args.reveal, is_list: args.all };
    let text = match TextFormat::choose(args.format, &args.output) {
        TextFormat::Text => report.text(output.is_colored()),
        TextFormat::Jsonl => report.jsonl(puzzle.line),
    };
    output.write_all(text.as_bytes())?;
    let missing = args.technique.filter(|_| steps.is_empty() && !review.position.is_solved());
    // A refusal alone is no reason to replace a file.
    if missing.is_none() || !text.is_empty() {
        output.finish()?;
    }
    Ok(missing.map_or(Exit::Success, |technique| {
        puzzle.fail(format_args!(
            "no {technique} step is available now; without --technique, you get the simplest step"
        ))
    }))
}

/// An error has already been shown, and is the status to end with.
fn review(puzzle: &Puzzle, progress: Option<&Puzzle>) -> Result<Review, Exit> {
    let review = Review::new(puzzle.sheet(), progress.map(Puzzle::sheet), &mut Workspace::new());
    review.map(|review| review.with_symbols(puzzle.symbols)).map_err(|refusal| match refusal {
        Refusal::OtherPuzzle(changed) => progress.unwrap_or(puzzle).fail(format_args!(
            "the --progress grid changes {changed} clues, so it seems to be from another puzzle"
        )),
        refusal => puzzle.fail(refusal),
    })
}
