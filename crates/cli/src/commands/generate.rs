//! `ninefold generate`

use std::fmt::Display;
use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::Context;
use ninefold_core::Shape;
use ninefold_generate::{Difficulty, Generator, Pattern, Symmetry, Variety, WishError};
use ninefold_logic::{Level, Score, Technique};
use ninefold_operations::{Generate, GenerateError, parse_clues, parse_ratings};
use ninefold_runner::RunError;

use super::finds::{Columns, Finds};
use super::flags::Seed;
use crate::shell::{
    Exit, RowArgs, ShapeArgs, Threads, console, one_of, parse_blank, parse_positive,
};

/// Make new puzzles
///
/// Each has exactly one solution, and none comes twice. Without --clues or --pattern, clues are dug
/// out for as long as the symmetry and any level or technique allow. Variants and boards above 9×9 have a
/// budget too, and in a table `minimal` says whether every clue was proved to be needed. The same
/// seed and flags give the same puzzles on any number of threads, and a larger -n only adds to them.
/// Asking for another kind of puzzle gives unrelated ones.
///
/// A pattern, and at 9×9 a technique, 20 clues or fewer or a rating above 9.0, take a search. Its puzzles
/// are never equivalent, and in a table relatives share a `family`. If it is interrupted, what was
/// found for -o NAME is kept in NAME.partial.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  ninefold generate                                      One puzzle
  ninefold generate -n 100000 --seed 1 -o data.csv       A data set, with solutions
  ninefold generate -n 6 --level easy --clues 36..45 --symmetry half-turn
  ninefold generate -n 6 --rules killer,diagonal --level medium
  ninefold generate -n 6 --pattern heart.txt --level medium
  ninefold generate -n 20 --rating 10.. -o hardest.csv
  ninefold generate -n 12 --size 6 | ninefold print -o sheet.html")]
pub(crate) struct Args {
    /// How many puzzles
    #[arg(short = 'n', value_name = "N", default_value = "1", value_parser = parse_positive)]
    count: NonZeroU64,

    #[command(flatten)]
    seed: Seed,

    /// Make variants, at any size from 4 to 16: diagonal, windoku, anti-knight, anti-king, jigsaw or killer, with commas between
    #[arg(long, value_name = "LIST")]
    rules: Option<Variety>,

    /// The number of clues, ends included: 36..45, 30.. or 17
    #[arg(long, value_name = "RANGE", value_parser = parse_clues)]
    clues: Option<RangeInclusive<usize>>,

    /// The level that `rate` gives: easy, medium, hard or diabolical
    #[arg(long, value_name = "L")]
    level: Option<Level>,

    /// The ER that `rate` gives, ends included: 3..4.5, 10.. or 2.6; only 9×9 has one
    #[arg(long, value_name = "A..B", value_parser = parse_ratings)]
    rating: Option<RangeInclusive<Score>>,

    /// The hardest technique that `explain` uses, such as x-wing
    #[arg(long, value_name = "T")]
    technique: Option<Technique>,

    /// Put clues in exactly these cells: a line or a file, with x or a digit for a clue, and . or 0 for a blank
    #[arg(long, value_name = "P", value_parser = parse_pattern, allow_hyphen_values = true)]
    pattern: Option<Pattern>,

    /// The symmetry of the clues; mirror is left to right, and flip is top to bottom
    #[arg(long, value_name = "S", default_value_t, value_parser = one_of(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,

    /// Give up when this many puzzles in a row are not as asked [default: 200000, or fewer above 9×9 and for variants]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    max_attempts: Option<NonZeroU64>,

    #[command(flatten)]
    shape: ShapeArgs,

    #[command(flatten)]
    rows: RowArgs,

    #[command(flatten)]
    threads: Threads,

    /// The symbol written for a blank cell
    #[arg(long, value_name = "CHAR", default_value_t = '.', value_parser = parse_blank)]
    blank: char,
}

/// A pattern, or the name of a file that holds one.
fn parse_pattern(text: &str) -> Result<Pattern, String> {
    let written = Path::new(text).exists().then(|| std::fs::read_to_string(text));
    match written.transpose().map_err(|error| error.to_string())? {
        Some(written) => written.parse().map_err(|error| format!("in that file, {error}")),
        None => text
            .parse()
            .map_err(|error| format!("no file has that name, and as a pattern, {error}")),
    }
}

impl Args {
    fn generator(&self) -> anyhow::Result<Generator> {
        let shape = self.shape.shape(self.rules.is_some());
        let difficulty = Difficulty::new(self.level, self.rating.clone(), self.technique);
        Ok(Generator {
            shape: shape?.or(self.pattern.as_ref().map(Pattern::shape)).unwrap_or(Shape::CLASSIC),
            variety: self.rules.clone().unwrap_or_default(),
            symmetry: self.symmetry,
            pattern: self.pattern.clone(),
            clues: self.clues.clone(),
            difficulty: difficulty
                .with_context(|| format!("no puzzle can meet {}", self.flags()))?,
            seed: 0,
        })
    }

    /// The flags as they could be typed, for messages.
    fn flags(&self) -> String {
        let flags = [
            self.pattern.as_ref().map(|_| "that --pattern".to_owned()),
            self.rules.as_ref().map(|rules| format!("--rules {rules}")),
            self.clues.as_ref().map(|clues| format!("--clues {}", typed(clues, &usize::MAX))),
            self.level.map(|level| format!("--level {level}")),
            self.rating.as_ref().map(|scores| format!("--rating {}", typed(scores, &Score::MAX))),
            self.technique.map(|technique| format!("--technique {technique}")),
        ];
        flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

fn typed<T: Display + PartialEq>(range: &RangeInclusive<T>, open: &T) -> String {
    match (range.start(), range.end()) {
        (least, most) if most == open => format!("{least}.."),
        (least, most) if most == least => least.to_string(),
        (least, most) => format!("{least}..{most}"),
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<Exit> {
    // What no seed can meet is refused before a seed is chosen and announced.
    let mut generator = args.generator()?;
    if let Err(error) = generator.check() {
        return fall_short(&args, error.into());
    }
    let (count, max_attempts) = (args.count.get(), args.max_attempts.map(u64::from));
    let has_budget = generator.shape.size() > 9 || args.rules.is_some();
    let columns = Columns {
        rating: args.level.is_some() || args.rating.is_some(),
        family: generator.searches(),
        minimal: has_budget && generator.is_minimal(),
    };
    let mut finds = Finds::open(&args.rows, &[], Some(args.blank), columns, Some(count))?;
    generator.seed = args.seed.choose();
    let generate = Generate { count, generator, max_attempts, is_rated: finds.shows_ratings };
    let ended = args.threads.runner().generate_each(&generate, |crop| finds.take(crop));
    finds.finish(ended.is_err())?;
    match ended {
        Err(RunError::Generate(error)) => fall_short(&args, error),
        ended => Ok(ended.map(|()| Exit::Success)?),
    }
}

fn fall_short(args: &Args, error: GenerateError) -> anyhow::Result<Exit> {
    let flags = args.flags();
    console::error(match error {
        GenerateError::Wish(wrong @ WishError::Wrong(_)) => return Err(wrong.into()),
        GenerateError::Wish(reason) => format!("found no puzzle for {flags}: {reason}"),
        GenerateError::GaveUp(counts) => {
            let wishes = if flags.is_empty() { "fewer" } else { &format!("less than {flags}") };
            format!("{counts}; ask for {wishes}, or raise --max-attempts")
        }
    });
    Ok(Exit::Failure)
}
