//! `ninefold vary`

use std::num::NonZeroU64;

use anyhow::Context;
use ninefold_generate::Move;
use ninefold_operations::{Sameness, Vary};
use ninefold_runner::RunError;

use super::against::Against;
use super::finds::{Columns, Finds};
use super::select::Tests;
use crate::shell::{Exit, InputArgs, RowArgs, Run, console, parse_positive};

/// Find the puzzles that are a few clues away from some that you have
///
/// It writes every such puzzle that has exactly one solution and passes the tests: one of each class
/// of equivalents, and none of a seed's own. In a table, `family` is that of the seed, or else its number.
///
/// If it is interrupted, what was found for -o NAME is kept in NAME.partial. It stops at 1 GB.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  ninefold vary 17.txt --against known.txt                 New puzzles with as few clues
  ninefold vary 19.txt --remove 2 --add 1                  With one clue less
  ninefold vary hard.txt --rating 10.5.. --rounds 9 -n 500 -o harder.csv
  ninefold vary heart.txt --keep-pattern --remove 2        Other digits in the same cells")]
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
    rows: RowArgs,
}

pub(super) fn run(mut args: Args) -> anyhow::Result<Exit> {
    let step = Move::of(args.remove, args.add, args.keep_pattern)
        .context("with --keep-pattern, --remove and --add are the same number")?;
    let (against, paths) = args.against.settle(&mut args.input)?;
    let select = args.tests.select();
    let columns = Columns { rating: select.tests_ratings(), family: true, minimal: false };
    let mut finds = Finds::open(&args.rows, &paths, args.input.blank(), columns, args.count)?;
    let is_rated = finds.shows_ratings;
    let vary = Vary { step, rounds: args.rounds.get(), select, count: args.count, is_rated };

    let (mut tour, mut seeds) = (vary.tour(), 0);
    let ending = Run::reading(&args.input).in_turn(|reply| {
        let family = reply.record.column("family").and_then(|text| text.parse().ok());
        let added = tour.add_seed(reply.puzzle(), family.unwrap_or(reply.work.ordinal + 1));
        seeds += usize::from(reply.accept(added).is_some());
    })?;
    if let Some(against) = against {
        Against::read(&against, Sameness::Puzzle.into(), |_, key| tour.exclude(&key))?;
    }
    if seeds == 0 && ending.exit() != Exit::Success {
        return Ok(ending.exit());
    }

    let ended = args.input.threads.runner().vary_each(&mut tour, |crop| finds.take(crop));
    finds.finish(ended.is_err())?;
    let (nested, in_doubt) = (args.tests.nested, console::counted(tour.in_doubt, "puzzle"));
    let doubts = format!("{in_doubt} left out, since a test was in doubt");
    if tour.in_doubt > 0 && nested.asks_for_bounds() {
        console::warning(format_args!("{doubts}; {}", nested.advice()));
    }
    console::error(match ended {
        Err(full @ RunError::TooManyToVary) => {
            format!("stopped early: {full}; narrow the tests, or take fewer seeds")
        }
        Ok(()) if tour.in_doubt > 0 && !nested.asks_for_bounds() => doubts,
        ended => return Ok(ended.map(|()| ending.exit())?),
    });
    Ok(ending.exit().max(Exit::Failure))
}
