//! `ninefold rate`

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ninefold_formats::{Carry, Change, Notes};
use ninefold_logic::{Level, Score, Technique};
use ninefold_operations::{Outcome, Rated};
use ninefold_render::card::bars;

use super::search::{MarksArgs, NestedArgs};
use crate::shell::{BatchArgs, Conclude, Exit, Policy, Reply, Totals, console};

/// The histogram's label for ratings that stopped before their level was known.
const ABOVE_LIMIT: &str = "cut short";

const EXAMPLES: &str = "\
Examples:
  ninefold rate puzzles.txt                   PUZZLE ED=7.2/1.2/1.2 diabolical forcing-chain
  ninefold rate data.csv -o rated.csv         Your columns, then ours
  ninefold rate --max-rating 4.9 puzzles.txt  Waste no time on the diabolical ones";

/// Rate difficulty on the Sudoku Explainer scale
///
/// ED=7.2/1.5/1.2 gives the value of the hardest step, of the hardest up to the first placement,
/// and of the first. The level and the hardest technique follow. Levels are easy (below 1.5), medium
/// (below 2.5), hard (below 5.0) and diabolical. Other sizes than 9×9 get only the level and the
/// technique, by the same steps.
///
/// A value such as 9.5+ is a lower bound: --max-rating, --no-nested or --max-work stopped the solve.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Stop with a lower bound once a rating is known to be above this
    #[arg(long, value_name = "R")]
    max_rating: Option<Score>,

    #[command(flatten)]
    nested: NestedArgs,

    #[command(flatten)]
    marks: MarksArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

pub(super) fn run(mut args: Args) -> anyhow::Result<Exit> {
    args.marks.apply(&mut args.batch.input);
    let limit = args.max_rating.unwrap_or(Score::MAX);
    let (rate, bounds) = (args.nested.rate().up_to(limit), AtomicU64::new(0));
    let carry = Carry { notes: Notes::Kept, change: Change::Rating, ..Carry::PLAIN };
    let totals = args.batch.carry(carry, Rated::FIELDS, Policy::RESULTS)?.operate(
        &rate,
        |reply, rated| {
            if rated.rating().is_ok_and(|rating| {
                rating.is_classic() && !rating.is_exact() && rating.er() <= limit
            }) {
                bounds.fetch_add(1, Relaxed);
            }
            write(reply, &rated);
        },
    )?;
    if totals.records > 1 {
        console::note(histogram(&totals));
    }
    if let bounds @ 1.. = bounds.into_inner() {
        let bounds = console::counted(bounds, "puzzle");
        console::note(format_args!("{bounds} got only a lower bound; {}", args.nested.advice()));
    }
    Ok(totals.exit())
}

fn write(reply: &mut Reply, rated: &Rated) {
    match rated.rating() {
        Ok(rating) if rating.is_exact() || rating.level() == Level::Diabolical => {
            reply.tally(rating.level().name());
        }
        Ok(_) => reply.tally(ABOVE_LIMIT),
        Err(defect) => reply.fail(defect),
    }
    match rated.rating() {
        _ if reply.format().has_fields() => reply.write_fields(rated),
        Ok(rating) => {
            let technique = rating.technique().map_or("-", Technique::name);
            let note = match rating.is_classic() {
                true => format!("ED={rating} {} {technique}", rating.level()),
                false => format!("{rating} {technique}"),
            };
            reply.write(reply.row().note(&note));
        }
        Err(defect) => reply.write(reply.row().note(defect.status().name())),
    }
}

fn histogram(totals: &Totals) -> String {
    let mut rows = Level::ALL.map(|level| (level.to_string(), totals.count(level.name()))).to_vec();
    let cut_short = totals.count(ABOVE_LIMIT);
    let unrated = totals.records - cut_short - rows.iter().map(|row| row.1).sum::<u64>();
    let others = [(ABOVE_LIMIT.to_owned(), cut_short), ("not rated".to_owned(), unrated)];
    rows.extend(others.into_iter().filter(|row| row.1 > 0));
    format!("{}\n{}", console::counted(totals.records, "puzzle"), bars(&rows))
}
