//! `ninefold explain`

use ninefold_core::Grid;
use ninefold_formats::Marks;
use ninefold_logic::{Flaw, Position, Step};
use ninefold_render::steps::{self, Text};

use crate::shell::{Exit, InputArgs, OutputArgs, Reply, Run, TextFormat, Threads};

const EXAMPLES: &str = "\
Examples:
  ninefold explain puzzle.txt                  Every step, with its reason
  ninefold explain puzzle.txt --html out.html  The same, drawn on the grid
  ninefold explain -f jsonl puzzles.txt        One JSON object a step";

/// Show every step that a person would take, and why
///
/// Each step is the simplest one available, and a named pattern comes before a general chain.
/// Pencil marks in the input are the starting point. `ninefold learn` teaches the techniques.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,

    /// The output format [default: by the ending of -o, else text]
    #[arg(short, long)]
    format: Option<TextFormat>,

    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    let format = TextFormat::choose(args.format, &args.output);
    let output = args.output.open(&args.input.paths())?;
    let totals = Run::text(&args.input, output, args.threads).using_marks().each(|reply| {
        match start(reply.puzzle(), reply.record().marks()) {
            Ok(position) => {
                reply.tally("explained");
                write(reply, &position, format);
            }
            Err(flaw) => {
                reply.tally("refused");
                reply.fail(flaw);
            }
        }
    })?;
    Ok(totals.summarize())
}

fn start(puzzle: &Grid, marks: Option<&Marks>) -> Result<Position, Flaw> {
    match marks {
        Some(marks) => Position::with_marks(puzzle, marks),
        None => Position::new(puzzle),
    }
}

fn write(reply: &mut Reply, position: &Position, format: TextFormat) {
    let steps: Vec<Step> = position.explain().collect();
    let line = reply.line();
    match format {
        TextFormat::Text => {
            let gap = if reply.ordinal() == 0 { "" } else { "\n" };
            let text = Text::new().colored(reply.is_colored()).explanation(position, &steps);
            reply.print(format_args!("{gap}# {}:{line}\n{text}", reply.source()));
        }
        TextFormat::Jsonl => {
            for (step, number) in steps.iter().zip(1..) {
                reply.print(steps::json(step, line, number) + "\n");
            }
        }
    }
}
