//! `ninefold select`

use std::io::{BufWriter, Read, Seek, SeekFrom, Write};
use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, anyhow};
use ninefold_core::Status;
use ninefold_formats::Change;
use ninefold_generate::Symmetry;
use ninefold_logic::{Level, Score, Technique};
use ninefold_operations::{
    Mark, Order, Select, Selected, Shortlist, named, parse_clues, parse_ratings,
};
use ninefold_render::numbers::{counted, grouped};

use super::search::{Budget, NestedArgs};
use super::seed::Seed;
use crate::shell::{
    AnswerArgs, BatchArgs, Conclude, Exit, Policy, Reply, Run, Totals, console, exit, one_of,
    parse_positive, passing,
};

/// Past this, the rows that wait to be sorted or sampled go to a temporary file.
const HELD_BYTES: usize = 32 << 20;
const NO_ROOM: &str = "cannot keep the records in a temporary file; TMPDIR says where that goes";

const EXAMPLES: &str = "\
Examples:
  ninefold select data.csv --status unique --answer correct -o clean.csv
  ninefold select puzzles.txt --rating 7..8.5 --sort -rating -n 20
  ninefold select puzzles.txt --level easy,medium --clues 30.. --sample 12 --seed 1";

/// Keep the records that pass every test
///
/// Records are written as they came, with their columns or the text around them. Those that pass are
/// then sampled, sorted and cut short, in that order. Dropping a record is no failure.
///
/// Only a puzzle with exactly one solution has a rating, a level or a technique, or is minimal. A
/// rating that is a lower bound passes only if every rating above it would.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    tests: Tests,

    /// The mark that `check` gives the stored answer, such as correct; several with commas
    #[arg(long, value_name = "MARK", value_delimiter = ',')]
    answer: Option<Vec<Mark>>,

    /// Keep this many, drawn at random, in their order
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    sample: Option<NonZeroU64>,

    #[command(flatten)]
    seed: Seed,

    /// Sort by rating, ep, ed or clues, or downwards as by -rating; it holds up to 10,000,000
    #[arg(long, value_name = "KEY", allow_hyphen_values = true)]
    sort: Option<Order>,

    /// Keep only the first N
    #[arg(short = 'n', value_name = "N")]
    first: Option<u64>,

    #[command(flatten)]
    answers: AnswerArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

/// The tests of a puzzle, which `vary` has too.
#[derive(Debug, clap::Args)]
pub(super) struct Tests {
    /// Any of unique, multiple, unsolvable, invalid and gave-up, with commas
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    #[arg(value_parser = |name: &str| named(Select::STATUSES, name))]
    status: Option<Vec<Status>>,

    /// The number of clues, ends included: 17..22, 30.. or 40
    #[arg(long, value_name = "RANGE", value_parser = parse_clues)]
    clues: Option<RangeInclusive<usize>>,

    /// A symmetry that the clues have, or none
    #[arg(long, value_name = "S", value_parser = one_of(Symmetry::ALL, Symmetry::name))]
    symmetry: Option<Symmetry>,

    /// The ER that `rate` gives, ends included: 3..4.5, 7.. or 2.6
    #[arg(long, value_name = "RANGE", value_parser = parse_ratings)]
    rating: Option<RangeInclusive<Score>>,

    /// The EP, which is the hardest step up to the first placement
    #[arg(long, value_name = "RANGE", value_parser = parse_ratings)]
    ep: Option<RangeInclusive<Score>>,

    /// The ED, which is the first step
    #[arg(long, value_name = "RANGE", value_parser = parse_ratings)]
    ed: Option<RangeInclusive<Score>>,

    /// Any of easy, medium, hard and diabolical, with commas
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    level: Option<Vec<Level>>,

    /// The hardest technique that `explain` uses, such as x-wing
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,

    /// Only puzzles that need every one of their clues
    #[arg(long)]
    minimal: bool,

    /// Keep the records that fail some test instead
    #[arg(long)]
    invert: bool,

    #[command(flatten)]
    nested: NestedArgs,

    #[command(flatten)]
    budget: Budget,
}

impl Tests {
    pub(super) fn select(&self) -> Select {
        Select {
            clues: self.clues.clone(),
            symmetry: self.symmetry,
            statuses: self.status.clone(),
            is_minimal: self.minimal,
            ratings: self.rating.clone(),
            ep: self.ep.clone(),
            ed: self.ed.clone(),
            levels: self.level.clone(),
            technique: self.technique,
            is_inverted: self.invert,
            rate: self.nested.rate(),
            limits: self.budget.limits(),
            ..Select::new()
        }
    }

    /// Tells of the puzzles that were [in doubt](Selected::is_in_doubt).
    pub(super) fn warn_of_doubts(&self, count: u64) {
        let (fate, advice) = (self.fate(), self.nested.advice());
        warn(
            count,
            &format!("{fate}: the rating is a lower bound that leaves the test open; {advice}"),
        );
    }

    fn fate(&self) -> &'static str {
        if self.invert { "kept by --invert" } else { "dropped" }
    }
}

pub(super) fn run(mut args: Args) -> anyhow::Result<Exit> {
    let select = Select { marks: args.answer.take(), order: args.sort, ..args.tests.select() };
    let uses_answers = select.marks.is_some();
    if uses_answers {
        let options = args.batch.input.options();
        (options.solution_column, options.is_marking) = (args.answers.solution_column.take(), true);
    }
    let run = args.batch.carry(
        passing(Change::Nothing),
        &[],
        Policy { uses_answers, ..Policy::PUZZLES },
    )?;
    // The records that could not be judged as the user may have expected.
    let doubts = [const { AtomicU64::new(0) }; 3];
    let passes = |reply: &mut Reply, selected: &Selected| {
        let lacks_answer = uses_answers && !reply.record().has_answer_column();
        let applying =
            doubts.iter().zip([selected.is_in_doubt, selected.has_lower_bound, lacks_answer]);
        applying.filter(|it| it.1).for_each(|(count, _)| _ = count.fetch_add(1, Relaxed));
        reply.tally(if selected.is_kept { "passed" } else { "dropped" });
        reply.counts_as_result();
        selected.is_kept
    };
    let write = |reply: &mut Reply| reply.write(reply.row());

    let totals = match args.first {
        _ if args.sample.is_some() || args.sort.is_some() => {
            shortlist(&args, run, &select, passes)?
        }
        None => run.operate(&select, |reply, selected| {
            if passes(reply, &selected) {
                write(reply);
            }
        })?,
        Some(mut wanted) => {
            let ending = run.operate_in_order(&select, |reply, selected| {
                if passes(reply, &selected) && wanted > 0 {
                    write(reply);
                    wanted -= 1;
                }
                if wanted == 0 {
                    reply.stop();
                }
            });
            ending?.finish([])?
        }
    };
    let ([undecided, bounds, without_answer], tests) =
        (doubts.map(AtomicU64::into_inner), args.tests);
    tests.warn_of_doubts(undecided);
    warn(bounds, &format!("kept with a rating that is a lower bound; {}", tests.nested.advice()));
    warn(
        without_answer,
        &format!("{} for having no column of answers; --solution-column names one", tests.fate()),
    );
    Ok(totals.summarize())
}

/// Holds the records that may be wanted, and writes them when all have been seen.
fn shortlist(
    args: &Args,
    run: Run,
    select: &Select,
    passes: impl Fn(&mut Reply, &Selected) -> bool + Send,
) -> anyhow::Result<Totals> {
    let sample = args.sample.map(|size| (size.get(), args.seed.choose()));
    let mut shortlist = Shortlist::new(sample, args.sort, args.first);
    let mut rows = tempfile::spooled_tempfile(HELD_BYTES);
    let (held, mut spool, mut end) = (&mut shortlist, BufWriter::new(&mut rows), 0);
    let mut ending = run.operate_in_order(select, move |reply, selected| {
        if passes(reply, &selected) {
            let ordinal = reply.ordinal();
            let keep = |row: &[u8]| {
                spool
                    .write_all(row)
                    .unwrap_or_else(|error| exit::abort(anyhow!(error).context(NO_ROOM)));
                end += row.len() as u64;
                end - row.len() as u64..end
            };
            let hold = || reply.hold(reply.row(), keep);
            if let Err(error) = held.offer(ordinal, &selected, hold) {
                exit::abort(anyhow!("{error}; add -n, or narrow the selection"));
            }
        }
    })?;
    let mut row = Vec::new();
    for place in shortlist.finish() {
        row.resize((place.end - place.start) as usize, 0);
        rows.seek(SeekFrom::Start(place.start))
            .and_then(|_| rows.read_exact(&mut row))
            .context(NO_ROOM)?;
        ending.destinations[0].writer.append(&row)?;
    }
    let totals = ending.finish([])?;
    let passed = totals.count("passed");
    if let Some(size) = args.sample.filter(|size| size.get() > passed) {
        let (size, passed) = (grouped(size.get()), counted(passed, "record"));
        console::warning(format_args!(
            "the sample is smaller than {size}, since only {passed} passed"
        ));
    }
    Ok(totals)
}

fn warn(count: u64, what: &str) {
    if count > 0 {
        console::warning(format_args!("{} {what}", counted(count, "puzzle")));
    }
}
