//! The flags that many commands have.

use std::fmt::Display;
use std::num::NonZeroU64;

use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use ninefold_operations::{Strategy, named};
use ninefold_runner::Runner;

const MAX_THREADS: u64 = 1024;

/// For the commands that use the stored answers.
#[derive(Debug, clap::Args)]
pub(crate) struct AnswerArgs {
    /// The column with the answers, named as for --puzzle-column [default: solution, answer or
    /// the like]
    #[arg(long, value_name = "NAME", display_order = 800)]
    pub(crate) solution_column: Option<String>,
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(short = 'j', long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(0..=MAX_THREADS))]
    threads: Option<usize>,
}

impl Threads {
    pub(crate) const ONE: Threads = Threads { threads: Some(1) };

    /// A runner with that many. As in ripgrep, 0 asks for the default.
    pub(crate) fn runner<'a>(self) -> Runner<'a> {
        Runner::new().with_threads(self.threads.unwrap_or(0))
    }
}

/// Parses the name of a strategy, and lists them all in `--help`.
pub(crate) fn strategy_parser() -> impl TypedValueParser<Value = Strategy> {
    let describe = |strategy: &Strategy| {
        PossibleValue::new(strategy.name()).aliases(strategy.aliases()).help(strategy.summary())
    };
    PossibleValuesParser::new(Strategy::ALL.iter().map(describe))
        .try_map(|name| name.parse::<Strategy>())
}

/// Parses the `name` of one of `all`.
pub(crate) fn one_of<T: Copy + Display + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(|name| named(all, &name))
}

/// Parses a number that may not be 0, with a message for people rather than about types.
pub(crate) fn parse_positive(text: &str) -> Result<NonZeroU64, String> {
    text.parse().map_err(|_| format!("expected a whole number from 1 to {}", u64::MAX))
}

/// Parses `--blank`, and refuses a symbol with which our output would not read back.
pub(crate) fn parse_blank(text: &str) -> Result<char, &'static str> {
    match text.parse() {
        Err(_) => Err("a blank is one character"),
        Ok('1'..='9') => Err("the digits 1 to 9 are clues"),
        Ok(blank) if char::is_whitespace(blank) || char::is_control(blank) => {
            Err("a blank must be visible")
        }
        Ok(blank) if "#%,;:|!+\"'[]{}()".contains(blank) => {
            Err("that character marks comments, fields or rules in puzzle files")
        }
        Ok(blank) => Ok(blank),
    }
}
