//! `ninefold shuffle`

use std::num::NonZeroU64;

use ninefold_formats::{Change, Field, Kind};
use ninefold_operations::{Answer, Disguised};

use super::flags::Seed;
use crate::shell::{BatchArgs, Exit, Policy, parse_positive, passing};

const NUMBERS: [Field; 2] = [Field::new("group", Kind::Integer), Field::new("copy", Kind::Integer)];

/// Write random equivalent copies of puzzles
///
/// Each copy is drawn uniformly from all the ways to transpose a grid, reorder its bands, stacks
/// and the lines within them, and relabel its digits. The copies of a puzzle stand together, and
/// depend only on that puzzle, the number of its record and the seed.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  ninefold shuffle puzzles.txt --seed 1              Each puzzle in disguise
  ninefold shuffle -n 100 train.csv -o more.csv      100 copies of each, with solutions to match")]
pub(crate) struct Args {
    /// How many copies of each puzzle
    #[arg(short = 'n', value_name = "N", default_value = "1", value_parser = parse_positive)]
    copies: NonZeroU64,

    /// In a table, append `group`, the number of the record, and `copy`; both count from 1
    #[arg(long)]
    numbered: bool,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    batch: BatchArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let fields = if args.numbered { &NUMBERS[..] } else { &[] };
    let run = args.batch.run(passing(Change::Places), fields, Policy::PUZZLES)?;
    let seed = args.seed.choose();
    let ending = run.each(|reply, _| {
        let Some(places) = reply.places() else { return };
        let copies = Disguised::copies(reply.puzzle(), &Answer::NotAsked, seed, reply.work.ordinal);
        for (number, copy) in (1..=args.copies.get()).zip(copies) {
            let values = [(reply.work.ordinal + 1).into(), number.into()];
            reply.write_changed(&places, copy.puzzle.as_ref(), Some(&copy.transform), &values);
            if reply.work.is_stopped {
                break;
            }
        }
    });
    ending?.summarize()
}
