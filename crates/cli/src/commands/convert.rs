//! `ninefold convert`

use std::io::Write;

use anyhow::bail;
use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use ninefold_core::AnyGrid;

use super::notes::{NotesArgs, noted};
use crate::shell::{
    BatchArgs, Exit, FormatArgs, InputArgs, OutputArgs, RowFormat, RunOptions, Threads, console,
};

const EXAMPLES: &str = "\
Examples:
  ninefold convert forum-post.txt            One puzzle a line
  ninefold convert -f grid puzzles.txt       Drawn grids
  ninefold convert data.csv -o data.jsonl    Another format, with every column kept
  ninefold convert -f dimacs puzzle.txt      One puzzle for any SAT solver";

/// Rewrite puzzles in another format
///
/// The layout of the input is worked out from its content. Puzzles are not judged, so one whose
/// givens clash is written like any other.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    notes: NotesArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,

    /// The output format [default: by the ending of -o, else line, or grid for one puzzle on a
    /// terminal]
    #[arg(short, long, value_parser = target_parser())]
    format: Option<Target>,

    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, Debug)]
enum Target {
    Rows(RowFormat),
    Dimacs,
}

fn target_parser() -> impl TypedValueParser<Value = Target> {
    let rows = RowFormat::value_variants().iter().filter_map(ValueEnum::to_possible_value);
    PossibleValuesParser::new(rows.chain([PossibleValue::new("dimacs")]))
        .map(|name| RowFormat::from_str(&name, false).map_or(Target::Dimacs, Target::Rows))
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { notes, input, output, format, threads } = args;
    let format = match format {
        Some(Target::Dimacs) => return write_dimacs(&input, &output),
        Some(Target::Rows(format)) => Some(format),
        None => None,
    };
    let batch = BatchArgs { input, output, format: FormatArgs { format }, threads };
    let totals = batch.run(RunOptions { is_quick: true, ..notes.options() })?.each(|reply| {
        let row = reply.row().any_puzzle(reply.any_puzzle());
        noted(reply, row, notes.notes, |reply, row| reply.write(row));
    })?;
    Ok(totals.summarize())
}

fn write_dimacs(input: &InputArgs, output: &OutputArgs) -> anyhow::Result<Exit> {
    let mut output = output.open(&input.paths())?;
    let mut puzzles: Vec<AnyGrid> = Vec::new();
    let exit = input.for_each_reply(RunOptions::default(), |reply| {
        puzzles.push(reply.any_puzzle().into());
        if puzzles.len() > 1 {
            reply.stop();
        }
    });
    match &puzzles[..] {
        [] => console::warning("the input has no puzzle"),
        [puzzle] => {
            write!(output, "{}", ninefold_operations::dimacs(puzzle.into()))?;
            output.finish()?;
        }
        _ => bail!(
            "a DIMACS file holds one puzzle, and the input has more; pick one, as `ninefold select -n 1` does"
        ),
    }
    Ok(exit)
}
