//! `ninefold canon`

use ninefold_formats::Change;
use ninefold_operations::Canon;

use crate::shell::{BatchArgs, Exit, Policy, passing};

/// Rewrite puzzles in minlex form, which equivalent puzzles share
///
/// Puzzles are equivalent if transposing, reordering bands, stacks and the lines within them, and
/// relabelling digits can turn one into the other. The minlex form is the equivalent whose line
/// sorts first, with blanks before digits. Any grid has one, even one that breaks the rules. Above
/// 9×9, equivalent puzzles share a form too, but it is not the one that sorts first.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  ninefold canon puzzles.txt                One minlex form a line
  ninefold canon data.csv -o minlex.csv     With your columns, and solutions to match")]
pub(crate) struct Args {
    #[command(flatten)]
    batch: BatchArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let run = args.batch.run(passing(Change::Places), &[], Policy::PUZZLES)?;
    let ending = run.operate(&Canon, |reply, form| {
        if let Some(places) = reply.places() {
            reply.write_changed(&places, form.puzzle.as_ref(), Some(&form.transform), &[]);
        }
    });
    ending?.summarize()
}
