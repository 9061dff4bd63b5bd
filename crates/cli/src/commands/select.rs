//! `ninefold select`

use std::io::{BufWriter, Read, Seek, SeekFrom, Write};
use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use anyhow::{Context, anyhow};
use ninefold_core::{Limits, Status};
use ninefold_formats::Change;
use ninefold_generate::Symmetry;
use ninefold_logic::{Level, Score, Technique};
use ninefold_operations::{
    Doubt, MOST_HELD, Mark, Order, Select, Selected, Shortlist, named, parse_clues, parse_ratings,
};
use ninefold_render::numbers::{counted, grouped};

use super::flags::{Budget, NestedArgs, Seed};
use crate::shell::{
    BatchArgs, Exit, Policy, Reply, Run, console, exit, one_of, parse_positive, passing,
};

/// Past this, the rows that wait to be sorted or sampled go to a temporary file.
const HELD_BYTES: usize = 32 << 20;
const TOO_MANY: &str = "at most 10,000,000 records can be held to be sorted or sampled; add -n, or narrow the selection";
const NO_ROOM: &str = "cannot keep the records in a temporary file; TMPDIR says where that goes";

/// Keep the records that pass every test
///
/// Records are written as they came, with their columns or the text around them. Those that pass are
/// then sampled, sorted and cut short, in that order. Dropping a record is no failure.
///
/// Only a puzzle with exactly one solution has a rating, a level or a technique, or is minimal. One
/// that a test cannot settle is reported and left out, also with --invert. That gives exit status 1,
/// unless --no-nested or a smaller --max-work asked for lower bounds.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  ninefold select data.csv --status unique --answer correct -o clean.csv
  ninefold select puzzles.txt --rating 7..8.5 --sort -rating -n 20
  ninefold select puzzles.txt --level easy,medium --clues 30.. --sample 12 --seed 1")]
pub(crate) struct Args {
    #[command(flatten)]
    tests: Tests,

    /// The mark that `check` gives the stored answer, such as correct; several with commas
    #[arg(long, value_name = "MARK", value_delimiter = ',', value_parser = |it: &str| named(Mark::ALL, it))]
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
    pub(super) nested: NestedArgs,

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
            limits: self.budget.on(Limits::UNIQUE),
            ..Select::new()
        }
    }
}

pub(super) fn run(mut args: Args) -> anyhow::Result<Exit> {
    let select = Select { marks: args.answer.clone(), order: args.sort, ..args.tests.select() };
    let uses_answers = args.answer.is_some();
    args.batch.input.options.is_marking = uses_answers;
    let policy = Policy { uses_answers, ..Policy::PUZZLES };
    let run = args.batch.run(passing(Change::Nothing), &[], policy)?;
    let ending = match args.first {
        _ if args.sample.is_some() || args.sort.is_some() => return shortlist(&args, run, &select),
        None => run.operate(&select, |reply, selected| {
            if args.passes(reply, &selected) {
                reply.write(reply.row());
            }
        }),
        Some(mut wanted) => run.operate_in_order(&select, |reply, selected| {
            if args.passes(reply, &selected) && wanted > 0 {
                reply.write(reply.row());
                wanted -= 1;
            }
            if wanted == 0 {
                reply.stop();
            }
        }),
    };
    ending?.summarize()
}

impl Args {
    /// Whether the record is kept. One that could not be judged is reported.
    fn passes(&self, reply: &mut Reply, selected: &Selected) -> bool {
        if self.answer.is_some() && !reply.record.has_answer_column() {
            reply.fail("it has no column of answers; --solution-column names one");
            return false;
        }
        let (nested, advice) = (self.tests.nested, self.tests.nested.advice());
        match selected.doubt {
            None => {}
            Some(doubt @ Doubt::Minimality) => reply.fail(doubt),
            Some(doubt) if nested.asks_for_bounds() => reply.warn(format!("{doubt}; {advice}")),
            Some(doubt) => reply.fail(format!("{doubt}; {advice}")),
        }
        reply.tally(if selected.is_kept { "passed" } else { "dropped" });
        reply.counts_as_result();
        selected.is_kept
    }
}

/// Holds the records that may be wanted, and writes them when all have been seen.
fn shortlist(args: &Args, run: Run, select: &Select) -> anyhow::Result<Exit> {
    let sample = args.sample.map(|size| (size.get(), args.seed.choose()));
    let mut shortlist = Shortlist::new(sample, args.first);
    let mut rows = tempfile::spooled_tempfile(HELD_BYTES);
    let (list, mut spool, mut end) = (&mut shortlist, BufWriter::new(&mut rows), 0);
    let mut ending = run.operate_in_order(select, move |reply, selected| {
        if args.passes(reply, &selected) {
            let keep = |row: &[u8]| {
                spool.write_all(row).context(NO_ROOM).unwrap_or_else(|error| exit::abort(error));
                end += row.len() as u64;
                end - row.len() as u64..end
            };
            list.offer(reply.work.ordinal, selected.rank, || reply.hold(reply.row(), keep));
            if list.held().len() > MOST_HELD {
                exit::abort(anyhow!(TOO_MANY));
            }
        }
    })?;
    let mut row = Vec::new();
    for place in shortlist.finish() {
        row.resize((place.end - place.start) as usize, 0);
        rows.seek(SeekFrom::Start(place.start)).context(NO_ROOM)?;
        rows.read_exact(&mut row).context(NO_ROOM)?;
        ending.destinations[0].writer.append(&row)?;
    }
    let passed = ending.totals.count("passed");
    if let Some(size) = args.sample.filter(|size| size.get() > passed) {
        let (size, passed) = (grouped(size.get()), counted(passed, "record"));
        console::warning(format!("the sample is smaller than {size}, since only {passed} passed"));
    }
    ending.summarize()
}
