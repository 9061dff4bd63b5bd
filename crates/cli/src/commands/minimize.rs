//! `ninefold minimize`

use ninefold_formats::Change;
use ninefold_operations::Minimize;

use super::flags::Budget;
use crate::shell::{BatchArgs, Exit, Policy, passing};

/// Take out clues until every one that is left is needed
///
/// The solution stays the same, but the puzzle may get harder. A puzzle that does not have exactly
/// one solution is reported and left out, and gives exit status 1.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  ninefold minimize puzzles.txt                 One minimal puzzle a line
  ninefold minimize data.csv -o minimal.csv     With your other columns")]
pub(crate) struct Args {
    #[command(flatten)]
    budget: Budget,

    #[command(flatten)]
    batch: BatchArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let run = args.batch.run(passing(Change::Clues), &[], Policy::PUZZLES)?;
    let ending = run.operate(&Minimize { max_nodes: args.budget.max_nodes }, |reply, dug| {
        let Some(dug) = reply.accept(dug) else { return };
        let was_minimal = dug.givens() == reply.puzzle() && !dug.has_unproven_clues;
        reply.tally(if was_minimal { "already minimal" } else { "minimized" });
        if dug.has_unproven_clues {
            reply.fail("it may not be minimal: some clues were kept because their removal was too dear to prove");
        }
        if let Some(places) = reply.places() {
            reply.write_changed(&places, dug.givens(), None, &[]);
        }
    });
    ending?.summarize()
}
