//! `ninefold stats`

use std::io::Write;
use std::num::NonZeroU64;
use std::path::PathBuf;

use ninefold_operations::{Field, Statistics, Stats};
use ninefold_render::card::Card;

use super::search::{Budget, NestedArgs};
use crate::shell::{
    Conclude, Exit, InputArgs, Output, OutputArgs, Policy, Progress, Run, Threads, console,
    page_parser, parse_positive,
};

const EXAMPLES: &str = "\
Examples:
  ninefold stats puzzles.txt                   A table
  ninefold stats data.csv --html card.html     A page with charts
  ninefold stats data.csv -f json              For a program";

/// Describe a collection, as one would when publishing it
///
/// Every record is counted by status, size, clues and their symmetry, and repeats are counted in
/// any disguise. Level, rating, hardest technique and minimality are slow, so in a large collection
/// they count a random sample of the unique puzzles, which is the same each time.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Write a page with charts
    #[arg(long, value_name = "FILE", value_parser = page_parser(), conflicts_with_all = ["path", "format"])]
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

    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    #[value(alias = "text")]
    Table,
    Json,
    #[value(skip)]
    Html,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    let implied = || args.output.implied(&[("html", Format::Html), ("json", Format::Json)]);
    let format = args.format.or(args.html.as_ref().map(|_| Format::Html));
    let format = format.or_else(implied).unwrap_or(Format::Table);
    let path = args.html.as_deref().or(args.output.path.as_deref());
    let mut output = Output::open(path, &args.input.paths())?;

    let (statistics, exit) = gather(args)?;
    if exit == Exit::Trouble {
        console::error("not all of the input could be read, so there are no statistics");
        return Ok(exit);
    }
    let text = match format {
        Format::Table => card(args, &statistics).text(),
        Format::Json => statistics.to_json() + "\n",
        Format::Html => card(args, &statistics).html(),
    };
    output.write_all(text.as_bytes())?;
    output.finish()?;
    args.html.as_deref().inspect(|page| console::wrote_page(page));
    Ok(exit)
}

fn gather(args: &Args) -> anyhow::Result<(Statistics, Exit)> {
    let stats = Stats {
        sample: args.sample.map_or(Stats::DEFAULT_SAMPLE, u64::from),
        rate: args.nested.rate(),
        limits: args.budget.limits(),
    };
    let mut census = stats.census();
    let run = Run::new(&args.input, args.threads, Vec::new(), Policy::PUZZLES);
    let ending = run.operate_in_order(&stats, |reply, surveyed| {
        census.add(reply.ordinal(), reply.puzzle(), &surveyed);
    });
    let totals = ending?.finish([])?;
    let (statistics, profile) = census.finish(totals.count(Field::UNREADABLE));

    let size = profile.sample().iter().map(|puzzles| puzzles.len() as u64).sum();
    let progress = Progress::new(Some(size), "rated puzzle");
    let advance = |done| progress.advance(done, done);
    let runner = args.threads.runner().with_progress(&advance);
    Ok((runner.complete((statistics, profile))?, totals.exit()))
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
        (statistics.lower_bounds() > 0).then(|| format!("For those, {}.", args.nested.advice())),
    );
    Card { name, statistics, notes }
}
