use std::collections::HashSet;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use clap::builder::TypedValueParser;
use clap::value_parser;
use ninefold_core::Limits;
use ninefold_runner::strategy::Strategy;

use super::format::Format;
use crate::shell::{InputArgs, OutputArgs, Threads, parse_positive, strategy_parser};

const MAX_REPEATS: i64 = 1_000_000;

const EXAMPLES: &str = "\
Examples:
  ninefold compare puzzles.txt                           Every strategy, as a table
  ninefold compare puzzles.txt --html race.html          And a page of charts
  ninefold compare --strategies simd,dlx --first a.txt   Stop at the first solution
  ninefold compare --external 'mine=./solver {}' a.txt   Time your own solver too";

/// Time strategies side by side, and check their answers
///
/// All get the same puzzles, after a warm-up and with reading and writing off the clock. A
/// collection that would take long is sampled. A wrong answer or a failed rival gives status 1.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("threads", |arg| {
    arg.default_value("1").help("How many threads each strategy gets; 0 is one for each core")
}))]
pub(crate) struct Args {
    #[command(flatten)]
    pub(super) input: InputArgs,

    /// The strategies, with commas between [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = strategy_parser())]
    strategies: Vec<Strategy>,

    /// Also time a shell command that prints a solution on each line
    ///
    /// It gets the puzzles one a line, on standard input, or in a temporary file where the command
    /// has {}. Its time includes start-up and I/O. Repeat the flag for more rivals.
    #[arg(long, value_name = "NAME=COMMAND", value_parser = parse_rival)]
    pub(super) external: Vec<RivalArg>,

    /// End an external command that runs for longer
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    pub(super) timeout: Duration,

    /// Stop at the first solution, without proving it unique
    #[arg(long)]
    pub(super) first: bool,

    /// Give up on a puzzle after trying this many digits in cells
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    pub(super) max_nodes: u64,

    /// Use this many puzzles, the same in every run [default: as many as take a few seconds]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    pub(super) sample: Option<NonZeroU64>,

    /// Replace each puzzle by a random equivalent, so that no order of search is favoured
    #[arg(long, value_name = "SEED")]
    pub(super) shuffle: Option<u64>,

    /// How many times to time each [default: 5, and more for a quick strategy]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_REPEATS).try_map(NonZeroU32::try_from))]
    pub(super) repeat: Option<NonZeroU32>,

    /// Also write a page of charts, which works offline
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,

    /// The output format [default: by the ending of -o, else table]
    #[arg(short, long)]
    format: Option<Format>,

    #[command(flatten)]
    pub(super) output: OutputArgs,

    #[command(flatten)]
    pub(super) threads: Threads,
}

#[derive(Clone, Debug)]
pub(super) struct RivalArg {
    pub(super) name: String,
    pub(super) command: String,
}

impl Args {
    pub(super) fn strategies(&self) -> &[Strategy] {
        if self.strategies.is_empty() { Strategy::ALL } else { &self.strategies }
    }

    pub(super) fn limits(&self) -> Limits {
        if self.first { Limits::FIRST } else { Limits::UNIQUE }.with_max_nodes(self.max_nodes)
    }

    pub(super) fn format(&self) -> Format {
        self.format.unwrap_or_else(|| Format::implied_by(&self.output))
    }

    /// The strategies' names, then the rivals'.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        let strategies = self.strategies().iter().map(|strategy| strategy.name());
        strategies.chain(self.external.iter().map(|rival| rival.name.as_str()))
    }

    pub(super) fn check_names(&self) -> anyhow::Result<()> {
        let mut seen = HashSet::new();
        for name in self.names() {
            ensure!(seen.insert(name), "two of those compared are called {name}");
        }
        Ok(())
    }
}

fn parse_rival(text: &str) -> Result<RivalArg, &'static str> {
    match text.split_once('=').map(|(name, command)| (name.trim(), command.trim())) {
        None | Some(("", _) | (_, "")) => {
            Err("a rival is NAME=COMMAND, such as 'mine=./solver {}'")
        }
        Some((name, _)) if name.contains(char::is_control) => Err("a name is one line of text"),
        Some((name, command)) => Ok(RivalArg { name: name.into(), command: command.into() }),
    }
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let seconds = seconds.ok_or("a timeout is a number of seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
