//! `ninefold convert`

use anyhow::{bail, ensure};
use ninefold_core::AnyGrid;
use ninefold_formats::{Carry, Format};
use ninefold_operations::Export;

use crate::shell::{BatchArgs, Exit, Policy, Run};

/// Rewrite puzzles in another format
///
/// The layout of the input is worked out from its content. Puzzles are not judged, so one whose
/// givens clash is written like any other.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  ninefold convert forum-post.txt            One puzzle a line
  ninefold convert -f grid puzzles.txt       Drawn grids
  ninefold convert data.csv -o data.jsonl    Another format, with every column kept
  ninefold convert -f dimacs puzzle.txt      One puzzle for any SAT solver
  ninefold convert -f cover puzzle.txt       The same for Knuth's DLX programs")]
#[command(mut_arg("format", |arg| arg.value_parser(format_names()).help(FORMAT_HELP)))]
pub(crate) struct Args {
    /// With -f dimacs, write every clause that `ninefold learn sat` teaches, whatever the clues
    #[arg(long)]
    textbook: bool,

    #[command(flatten)]
    batch: BatchArgs,
}

const FORMAT_HELP: &str = "The output format [default: by the ending of -o, else line, or grid for one puzzle on a terminal]";

fn format_names() -> Vec<&'static str> {
    Format::NAMED.iter().map(|it| it.0).chain(["dimacs", "cover"]).collect()
}

pub(super) fn run(Args { textbook, batch }: Args) -> anyhow::Result<Exit> {
    let known = |name: &str| format_names().into_iter().find(|&it| it == name);
    let format = batch.rows.format.as_deref().or_else(|| batch.rows.output.implied(known));
    ensure!(!textbook || format == Some("dimacs"), "--textbook is for -f dimacs");
    match format {
        Some("dimacs") if textbook => return export(Export::TextbookDimacs, &batch),
        Some("dimacs") => return export(Export::Dimacs, &batch),
        Some("cover") => return export(Export::Cover, &batch),
        _ => {}
    }
    let run = batch.run(Carry::default(), &[], Policy { is_quick: true, ..Policy::PUZZLES })?;
    let ending = run.each(|reply, _| {
        if batch.input.blank().is_none() {
            reply.write(reply.row());
        } else if let Some(places) = reply.places() {
            reply.write_changed(&places, reply.puzzle(), None, &[]);
        }
    });
    ending?.summarize()
}

fn export(form: Export, BatchArgs { input, rows, .. }: &BatchArgs) -> anyhow::Result<Exit> {
    let (output, mut puzzles) = (rows.output.open(&input.paths())?, Vec::<AnyGrid>::new());
    let ending = Run::reading(input).in_turn(|reply| {
        puzzles.push(reply.puzzle().into());
        if puzzles.len() > 1 {
            reply.stop();
        }
    })?;
    match &puzzles[..] {
        [] => output.finish_empty(ending.exit()),
        [puzzle] => output.finish_with(form.text(puzzle)?).map(|()| ending.exit()),
        _ => bail!(
            "this format holds one puzzle, and the input has more; pick one, as `ninefold select -n 1` does"
        ),
    }
}
