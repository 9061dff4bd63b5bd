//! `ninefold convert`

use std::io::Write;

use anyhow::{bail, ensure};
use ninefold_core::AnyGrid;
use ninefold_formats::Format;
use ninefold_operations::Export;

use crate::shell::{
    BatchArgs, Conclude, Exit, FormatArgs, GuardArgs, InputArgs, NotesArgs, OutputArgs, Policy,
    Threads,
};

const EXAMPLES: &str = "\
Examples:
  ninefold convert forum-post.txt            One puzzle a line
  ninefold convert -f grid puzzles.txt       Drawn grids
  ninefold convert data.csv -o data.jsonl    Another format, with every column kept
  ninefold convert -f dimacs puzzle.txt      One puzzle for any SAT solver
  ninefold convert -f cover puzzle.txt       The same for Knuth's DLX programs";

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
    guard: GuardArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,

    /// The output format [default: by the ending of -o, else line, or grid for one puzzle on a
    /// terminal]
    #[arg(short, long, value_parser = Vec::from_iter(format_names()))]
    format: Option<String>,

    /// With -f dimacs, write every clause that `ninefold learn sat` teaches, whatever the clues
    #[arg(long)]
    textbook: bool,

    #[command(flatten)]
    threads: Threads,
}

fn format_names() -> impl Iterator<Item = &'static str> {
    Format::NAMED.iter().map(|it| it.0).chain(["dimacs", "cover"])
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { notes, guard, input, output, format, textbook, threads } = args;
    let offered = Vec::from_iter(format_names().map(|name| (name, name)));
    let format = format.as_deref().or_else(|| output.implied(&offered));
    ensure!(!textbook || format == Some("dimacs"), "--textbook is for -f dimacs");
    let format = match format {
        Some("dimacs") if textbook => return export(Export::TextbookDimacs, &input, &output),
        Some("dimacs") => return export(Export::Dimacs, &input, &output),
        Some("cover") => return export(Export::Cover, &input, &output),
        name => name.and_then(Format::named),
    };
    let respells = input.blank().is_some();
    let batch = BatchArgs { input, output, format: FormatArgs { format, guard }, notes, threads };
    let totals = batch.run(&[], Policy { is_quick: true, ..Policy::PUZZLES })?.each(|reply| {
        if !respells {
            reply.write(reply.row());
        } else if let Some(places) = reply.places() {
            reply.write_changed(&places, reply.puzzle(), None, &[]);
        }
    })?;
    Ok(totals.summarize())
}

fn export(form: Export, input: &InputArgs, output: &OutputArgs) -> anyhow::Result<Exit> {
    let mut output = output.open(&input.paths())?;
    let mut puzzles: Vec<AnyGrid> = Vec::new();
    let exit = input.for_each_reply(Policy::PUZZLES, |reply| {
        puzzles.push(reply.puzzle().into());
        if puzzles.len() > 1 {
            reply.stop();
        }
    });
    match &puzzles[..] {
        [] => return output.finish_empty(exit),
        [puzzle] => {
            output.write_all(form.text(puzzle)?.as_bytes())?;
            output.finish()?;
        }
        _ => bail!(
            "this format holds one puzzle, and the input has more; pick one, as `ninefold select -n 1` does"
        ),
    }
    Ok(exit)
}
