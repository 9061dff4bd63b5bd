//! `ninefold stats`

use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::ensure;
use ninefold_core::Limits;
use ninefold_operations::{Field, Statistics, Stats};
use ninefold_render::card::Card;

use super::flags::{Budget, NestedArgs};
use crate::shell::{
    Exit, InputArgs, Output, OutputArgs, Progress, Run, console, named_as, parse_positive,
};

/// Describe a collection, as one would when publishing it
///
/// Every record is counted by status, size, clues and their symmetry, and repeats are counted in
/// any disguise. Level, rating, hardest technique and minimality are slow, so in a large collection
/// they count a random sample of the unique puzzles, which is the same each time.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  ninefold stats puzzles.txt                   A table
  ninefold stats data.csv --html card.html     A page with charts
  ninefold stats data.csv -f json              For a program")]
pub(crate) struct Args {
    /// Write a page with charts
    #[arg(long, value_name = "FILE", value_parser = named_as("page", "html"), conflicts_with_all = ["path", "format"])]
    html: Option<PathBuf>,

    /// How many unique puzzles the slow figures may count [default: 10000]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    sample: Option<NonZeroU64>,

    #[command(flatten)]
    nested: NestedArgs,

    #[command(flatten)]
    budget: Budget,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    output: OutputArgs,

    /// The output format [default: by the ending of -o, else table]
    #[arg(short, long)]
    format: Option<Format>,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    #[default]
    #[value(alias = "text")]
    Table,
    Json,
    Html,
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    let format = args.output.format(args.format.or(args.html.as_ref().map(|_| Format::Html)));
    let path = args.html.as_deref().or(args.output.path.as_deref());
    let output = Output::open(path, &args.input.paths())?;
    let stats = Stats {
        sample: args.sample.map_or(Stats::DEFAULT_SAMPLE, u64::from),
        rate: args.nested.rate(),
        limits: args.budget.on(Limits::UNIQUE),
    };
    let mut census = stats.census();
    let ending = Run::reading(&args.input).operate_in_order(&stats, |reply, surveyed| {
        census.add(reply.work.ordinal, reply.puzzle(), &surveyed);
    })?;
    ensure!(
        ending.exit() != Exit::Trouble,
        "not all of the input could be read, so there are no statistics"
    );

    let (quick, profile) = census.finish(ending.totals.count(Field::UNREADABLE));
    let size = profile.sample().iter().map(|puzzles| puzzles.len() as u64).sum();
    let progress = Progress::new(Some(size), "rated puzzle");
    let advance = |done| progress.advance(done, done);
    let statistics =
        args.input.threads.runner().with_progress(&advance).complete((quick, profile))?;
    drop(progress);
    match format {
        Format::Table => output.finish_with(card(&args, &statistics).text())?,
        Format::Json => output.finish_with(statistics.to_json() + "\n")?,
        Format::Html => output.finish_page(&card(&args, &statistics).html())?,
    }
    Ok(ending.exit())
}

fn card<'a>(args: &Args, statistics: &'a Statistics) -> Card<'a> {
    let paths = args.input.paths();
    let mut names = paths.iter().filter_map(|path| path.file_name()).filter(|&name| name != "-");
    let name = match (names.next().map(|name| name.to_string_lossy()), names.count()) {
        (None, _) => "Statistics".to_owned(),
        (Some(name), 0) => name.into_owned(),
        (Some(name), more) => format!("{name} and {}", console::counted(more as u64, "more file")),
    };
    let mut notes = statistics.notes();
    notes.extend(
        statistics.has_lower_bounds().then(|| format!("For those, {}.", args.nested.advice())),
    );
    Card { name, statistics, notes }
}
