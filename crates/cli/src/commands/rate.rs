//! `ninefold rate`

use ninefold_formats::{Carry, Change, Notes, Row};
use ninefold_logic::{Level, Score, Technique};
use ninefold_operations::{Outcome, Rate, Rated};
use ninefold_render::card::bars;

use super::flags::NestedArgs;
use crate::shell::{BatchArgs, Exit, Policy, Reply, Totals, console};

/// The histogram's label for ratings that stopped before their level was known.
const ABOVE_LIMIT: &str = "cut short";
/// The tally of the lower bounds that more work on nested chains would raise.
const BOUND: &str = "lower bound";

/// Rate difficulty on the Sudoku Explainer scale
///
/// ED=7.2/1.5/1.2 gives the value of the hardest step, of the hardest up to the first placement,
/// and of the first. The level and the hardest technique follow. Levels are easy (below 1.5), medium
/// (below 2.5), hard (below 5.0) and diabolical. Other sizes than 9×9 get only the level and the
/// technique, by the same steps.
///
/// A value such as 9.5+ is a lower bound: --max-rating, --no-nested or --max-work stopped the solve.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  ninefold rate puzzles.txt                   PUZZLE ED=7.2/1.2/1.2 diabolical forcing-chain
  ninefold rate data.csv -o rated.csv         Your columns, then ours
  ninefold rate --max-rating 4.9 puzzles.txt  Waste no time on the diabolical ones")]
pub(crate) struct Args {
    /// Stop with a lower bound once a rating is known to be above this
    #[arg(long, value_name = "R")]
    max_rating: Option<Score>,

    #[command(flatten)]
    nested: NestedArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let limit = args.max_rating.unwrap_or(Score::MAX);
    let carry = Carry { notes: Notes::Kept, change: Change::Rating, ..Carry::default() };
    let run = args.batch.run(carry, Rated::FIELDS, Policy::RESULTS)?;
    let rate = Rate { limit, ..args.nested.rate() };
    let totals = run.operate(&rate, |reply, rated| write(reply, &rated, limit))?.finish()?;
    if totals.records > 1 {
        console::note(histogram(&totals));
    }
    if let bounds @ 1.. = totals.count(BOUND) {
        let bounds = console::counted(bounds, "puzzle");
        console::note(format_args!("{bounds} got only a lower bound; {}", args.nested.advice()));
    }
    Ok(Exit::of(&totals))
}

fn write(reply: &mut Reply, rated: &Rated, limit: Score) {
    let rating = rated.rating().inspect_err(|defect| reply.fail(defect));
    if let Ok(rating) = rating {
        let has_level = rating.is_exact() || rating.level() == Level::Diabolical;
        reply.tally(if has_level { rating.level().name() } else { ABOVE_LIMIT });
        if rating.is_classic() && !rating.is_exact() && rating.er() <= limit {
            reply.tally(BOUND);
        }
    }
    let note = match rating.map(|it| (it, it.technique().map_or("-", Technique::name))) {
        _ if reply.work.format.has_fields() => return reply.write_fields(rated),
        Ok((it, technique)) if it.is_classic() => &format!("ED={it} {} {technique}", it.level()),
        Ok((it, technique)) => &format!("{it} {technique}"),
        Err(defect) => defect.status().name(),
    };
    reply.write(Row { note, ..reply.row() });
}

fn histogram(totals: &Totals) -> String {
    let row = |level: &Level| (level.to_string(), totals.count(level.name()));
    let mut rows = Vec::from_iter(Level::ALL.iter().map(row));
    let cut_short = totals.count(ABOVE_LIMIT);
    let unrated = totals.records - cut_short - rows.iter().map(|row| row.1).sum::<u64>();
    let others = [(ABOVE_LIMIT.to_owned(), cut_short), ("not rated".to_owned(), unrated)];
    rows.extend(others.into_iter().filter(|row| row.1 > 0));
    format!("{}\n{}", console::counted(totals.records, "puzzle"), bars(&rows))
}
