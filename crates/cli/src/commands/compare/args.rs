use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use ninefold_operations::Strategy;
use ninefold_runner::compare::{Comparison, External, Leash, Rival};

use super::Format;
use crate::shell::{InputArgs, OutputArgs, named_as, parse_positive, strategy_parser};

const MAX_REPEATS: i64 = 1_000_000;

/// Time strategies side by side, and check their answers
///
/// All get the same puzzles, after a warm-up and with reading and writing off the clock. A
/// collection that would take long is sampled. A wrong answer or a failed rival gives status 1.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  ninefold compare puzzles.txt                           Every strategy, as a table
  ninefold compare puzzles.txt --html race.html          And a page of charts
  ninefold compare --strategies simd,dlx --first a.txt   Stop at the first solution
  ninefold compare --external 'mine=./solver {}' a.txt   Time your own solver too
  ninefold compare --each-file easy.txt hard.txt         A result for each file
  ninefold compare a.txt --strategies none --puzzle-timeout 5 --external 'jo=python3 jo.py'")]
#[command(mut_arg("threads", |arg| {
    arg.default_value("1").help("How many threads each strategy gets; 0 is one for each core")
}))]
pub(crate) struct Args {
    #[command(flatten)]
    pub(super) input: InputArgs,

    /// Give a result for each input, and with --html or --chart a chart of how the cost grows across them
    #[arg(long)]
    pub(super) each_file: bool,

    /// The strategies, with commas between, or none [default: all that take the puzzles]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = strategy_or_none())]
    strategies: Option<Vec<Option<Strategy>>>,

    /// Also time a shell command that prints the solutions, each as a line or in rows
    ///
    /// It gets the puzzles one a line, on standard input, or in a temporary file where the command
    /// has {}. A solution may be followed by unique, multiple or nodes=N, and what it claims is
    /// checked. Its time includes start-up and I/O. Repeat the flag for more rivals.
    #[arg(long, value_name = "NAME=COMMAND", value_parser = parse_rival)]
    external: Vec<(String, String)>,

    /// End an external command that runs for longer
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    timeout: Duration,

    /// End one that takes longer over a puzzle, and give it those that are left one by one
    ///
    /// The same follows a crash. So it loses only the puzzles that it fails, but it gets no time.
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    puzzle_timeout: Option<Duration>,

    /// Stop at the first solution, without proving it unique
    #[arg(long)]
    first: bool,

    /// Give up on a puzzle after trying this many digits in cells [default: 1000000, or
    /// 30000 with larger boards or pencil marks]
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,

    /// Use this many puzzles, the same in every run [default: as many as take a few seconds]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    sample: Option<NonZeroU64>,

    /// Replace each puzzle by a random equivalent, so that no order of search is favoured
    #[arg(long, value_name = "SEED")]
    shuffle: Option<u64>,

    /// How many times to time each [default: 5, and more for a quick strategy]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_REPEATS).try_map(NonZeroU32::try_from))]
    repeat: Option<NonZeroU32>,

    /// Also write a page of charts, which works offline
    #[arg(long, value_name = "FILE", value_parser = named_as("page", "html"))]
    pub(super) html: Option<PathBuf>,

    /// Also write the charts alone, as SVG
    #[arg(long, value_name = "FILE", value_parser = named_as("chart", "svg"))]
    pub(super) chart: Option<PathBuf>,

    /// Also write the verdict on every answer, with its reason: CSV, or JSON Lines for .jsonl
    #[arg(long, value_name = "FILE")]
    pub(super) verdicts: Option<PathBuf>,

    /// The output format [default: by the ending of -o, else table]
    #[arg(short, long)]
    pub(super) format: Option<Format>,

    #[command(flatten)]
    pub(super) output: OutputArgs,
}

impl Args {
    /// The rivals are put on `leash`.
    pub(super) fn comparison(&self, leash: &Leash) -> Comparison {
        let rival = |(name, command)| -> Box<dyn Rival> {
            Box::new(External { name, command, timeout: self.timeout, leash: leash.clone() })
        };
        Comparison {
            strategies: self.strategies.clone().map(|named| named.into_iter().flatten().collect()),
            rivals: self.external.iter().cloned().map(rival).collect(),
            puzzle_timeout: self.puzzle_timeout,
            first: self.first,
            max_nodes: self.max_nodes,
            sample: self.sample.map(|size| size.try_into().unwrap_or(NonZeroUsize::MAX)),
            shuffle: self.shuffle,
            repeats: self.repeat,
            threads: Some(self.input.threads.runner().threads()),
        }
    }
}

fn strategy_or_none() -> impl TypedValueParser<Value = Option<Strategy>> {
    let strategies = strategy_parser();
    let names = strategies.possible_values().into_iter().flatten();
    let none = PossibleValue::new("none").help("Only the external solvers");
    PossibleValuesParser::new(names.chain([none])).map(|name| name.parse().ok())
}

fn parse_rival(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=').map(|(name, command)| (name.trim(), command.trim())) {
        None | Some(("", _) | (_, "")) => {
            Err("a rival is NAME=COMMAND, such as 'mine=./solver {}'")
        }
        Some((name, _)) if name.contains(char::is_control) => Err("a name is one line of text"),
        Some((name, command)) => Ok((name.into(), command.into())),
    }
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let seconds = seconds.ok_or("a timeout is a number of seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
