//! `ninefold vary`

use std::num::NonZeroU64;

use anyhow::Context;
use ninefold_formats::Carry;
use ninefold_generate::Move;
use ninefold_operations::{Generated, Keys, Sameness, Vary};
use ninefold_runner::RunError;

use super::against::Against;
use super::finds::Finds;
use super::select::Tests;
use crate::shell::{
    Exit, FormatArgs, InputArgs, OutputArgs, Policy, Run, Threads, console, parse_positive,
};

const EXAMPLES: &str = "\
Examples:
  ninefold vary 17.txt --against known.txt                 New puzzles with as few clues
  ninefold vary 19.txt --remove 2 --add 1                  With one clue less
  ninefold vary hard.txt --rating 10.5.. --rounds 9 -n 500 -o harder.csv
  ninefold vary heart.txt --keep-pattern --remove 2        Other digits in the same cells";

/// Find the puzzles that are a few clues away from some that you have
///
/// It writes every such puzzle that has exactly one solution and passes the tests: one of each class
/// of equivalents, and none of a seed's own. In a table, `family` is that of the seed, or else its number.
///
/// If it is interrupted, what was found for -o NAME is kept in NAME.partial. It stops at 1 GB.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// How many clues go out [default: 1]
    #[arg(long, value_name = "N")]
    remove: Option<usize>,

    /// How many come in, perhaps into a cell that was just emptied [default: 1]
    #[arg(long, value_name = "M")]
    add: Option<usize>,

    /// Change digits and never cells, so that as many come in as go out
    #[arg(long)]
    keep_pattern: bool,

    /// Go on from the puzzles that pass, until there have been this many rounds
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_positive)]
    rounds: NonZeroU64,

    /// Stop at this many puzzles
    #[arg(short = 'n', value_name = "N")]
    count: Option<u64>,

    #[command(flatten)]
    against: Against,

    #[command(flatten)]
    tests: Tests,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    format: FormatArgs,

    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(mut args: Args) -> anyhow::Result<Exit> {
    let step = Move::of(args.remove, args.add, args.keep_pattern)
        .context("with --keep-pattern, --remove and --add are the same number")?;
    let (against, paths) = args.against.settle(&mut args.input)?;
    let (select, carry) =
        (args.tests.select(), Carry { blank: args.input.blank(), ..Carry::PLAIN });
    let fields = Generated::fields(select.tests_ratings(), true);
    let output = args.format.open(&args.output, &paths, &fields, carry, || false)?;
    let is_rated = select.tests_ratings() && output.writer.format().has_fields();
    let vary = Vary { step, rounds: args.rounds.get(), select, count: args.count, is_rated };

    let (mut tour, mut seeds) = (vary.tour(), 0);
    let exit = args.input.for_each_reply(Policy::PUZZLES, |reply| {
        let family = reply.record().column("family").and_then(|text| text.parse().ok());
        match tour.add_seed(reply.puzzle(), family.unwrap_or(reply.ordinal() + 1)) {
            Ok(()) => seeds += 1,
            Err(refusal) => reply.refuse(refusal),
        }
    });
    if let Some(against) = against {
        let run = Run::new(&against, args.threads, Vec::new(), Policy::PUZZLES);
        let keys = Keys::from(Sameness::Puzzle);
        let ending =
            run.operate_in_order(&keys, |_, key| key.iter().for_each(|it| tour.exclude(it)))?;
        Against::require_whole(&ending.finish([])?)?;
    }
    if seeds == 0 && exit != Exit::Success {
        return Ok(exit);
    }

    let mut finds = Finds::new(output, args.count, true);
    let ended = args.threads.runner().vary_each(tour, |crop| finds.take(crop));
    finds.finish(ended.is_err())?;
    match ended {
        Err(RunError::Vary(full)) => {
            console::error(format_args!(
                "stopped early: {full}; narrow the tests, or take fewer seeds"
            ));
            return Ok(exit.max(Exit::Failure));
        }
        ended => args.tests.warn_of_doubts(ended?),
    }
    Ok(exit)
}
