//! The flags that many commands have.

use std::fmt::Display;
use std::num::NonZeroU64;

use anyhow::anyhow;
use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use ninefold_core::Shape;
use ninefold_operations::{Strategy, named, shape_of};
use ninefold_runner::Runner;

const MAX_THREADS: u64 = 1024;

#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct ShapeArgs {
    /// The number of rows: 4, 6, 8, 9, 10, 12, 16 or 25
    #[arg(long, value_name = "N", display_order = 802)]
    size: Option<usize>,

    /// The rows and columns of a box, such as 3x2 [default: as square as can be, and wider than tall]
    #[arg(long = "box", value_name = "RxC", value_parser = parse_box, display_order = 803)]
    boxes: Option<Shape>,
}

impl ShapeArgs {
    /// The shape that the flags ask for, if they do.
    pub(crate) fn shape(self, is_variant: bool) -> anyhow::Result<Option<Shape>> {
        let wrong =
            |why| anyhow!("invalid value '{}' for '--size <N>': {why}", self.size.unwrap_or(0));
        shape_of(self.size, self.boxes, is_variant).map_err(wrong)
    }
}

fn parse_box(text: &str) -> Result<Shape, String> {
    let sides = text.split_once(['x', 'X', '×']);
    let sides = sides.and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
    let (rows, columns) = sides.ok_or("write the rows and columns of a box, such as 2x3")?;
    Shape::with_boxes(rows, columns).map_err(|error| error.to_string())
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(short = 'j', long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(0..=MAX_THREADS))]
    pub(super) threads: Option<usize>,
}

impl Threads {
    /// A runner with that many. As in ripgrep, 0 asks for the default.
    pub(crate) fn runner<'a>(self) -> Runner<'a> {
        Runner::new().with_threads(self.threads.unwrap_or(0))
    }
}

/// Parses the name of a strategy, and lists them all in `--help`.
pub(crate) fn strategy_parser() -> impl TypedValueParser<Value = Strategy> {
    let describe = |strategy: &Strategy| {
        PossibleValue::new(strategy.name())
            .aliases(strategy.about().aliases)
            .help(strategy.about().summary)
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
