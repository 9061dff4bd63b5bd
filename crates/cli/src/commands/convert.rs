//! `ninefold convert`

use anyhow::{anyhow, bail, ensure};
use ninefold_clauses::Encoding;
use ninefold_core::Board;
use ninefold_dlx::matrix_text;
use ninefold_formats::{Carry, Format};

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
    let no_sums =
        |rule| anyhow!("an exact cover has no sums, such as {rule}; DIMACS takes any rule");
    match format {
        _ if textbook => return export(&batch, |it| Ok(Encoding::textbook(it).to_string())),
        Some("dimacs") => return export(&batch, |it| Ok(Encoding::new(it).to_string())),
        Some("cover") => return export(&batch, |it| matrix_text(it).map_err(no_sums)),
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

/// Writes the only puzzle as a problem for another kind of solver.
fn export(
    batch: &BatchArgs,
    text: impl Fn(&Board) -> anyhow::Result<String>,
) -> anyhow::Result<Exit> {
    let (output, mut puzzles) = (batch.rows.output.open(&batch.input.paths())?, Vec::new());
    let ending = Run::reading(&batch.input).in_turn(|reply| {
        puzzles.push(reply.puzzle().to_board().into_owned());
        if puzzles.len() > 1 {
            reply.stop();
        }
    })?;
    match &puzzles[..] {
        [] => output.finish_empty(ending.exit()),
        [puzzle] => output.finish_with(text(puzzle)?).map(|()| ending.exit()),
        _ => bail!(
            "this format holds one puzzle, and the input has more; pick one, as `ninefold select -n 1` does"
        ),
    }
}
