//! `ninefold minimize`

use ninefold_core::Defect;
use ninefold_formats::Change;
use ninefold_generate::Puzzle;
use ninefold_operations::Minimize;

use super::search::Budget;
use crate::shell::{BatchArgs, Conclude, Exit, Policy, Reply, passing};

const EXAMPLES: &str = "\
Examples:
  ninefold minimize puzzles.txt                 One minimal puzzle a line
  ninefold minimize data.csv -o minimal.csv     With your other columns";

/// Take out clues until every one that is left is needed
///
/// The solution stays the same, but the puzzle may get harder. A puzzle that does not have exactly
/// one solution is reported and left out, and gives exit status 1.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    budget: Budget,

    #[command(flatten)]
    batch: BatchArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    let run = args.batch.carry(passing(Change::Clues), &[], Policy::PUZZLES)?;
    Ok(run.operate(&Minimize { max_nodes: args.budget.max_nodes }, write)?.summarize())
}

fn write(reply: &mut Reply, result: Result<Puzzle, Defect>) {
    let (puzzle, is_minimal) = match &result {
        Ok(dug) => (dug.givens(), !dug.has_unproven_clues()),
        Err(defect) => return reply.refuse(defect.clone()),
    };
    let is_changed = puzzle != reply.puzzle();
    reply.tally(if is_changed || !is_minimal { "minimized" } else { "already minimal" });
    if !is_minimal {
        reply.fail("it may not be minimal: some clues were kept because their removal was too dear to prove");
    }
    if let Some(places) = reply.places() {
        reply.write_changed(&places, puzzle, None, &[]);
    }
}
