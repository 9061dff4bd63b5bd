//! `ninefold generate`

mod wishes;

use std::num::NonZeroU64;
use std::time::Instant;

use ninefold_core::Shape;
use ninefold_formats::{Carry, Row};
use ninefold_generate::{Symmetry, Variety};
use ninefold_operations::{Generate, GenerateError, Generated, Outcome};
use ninefold_render::numbers::{counted, grouped};
use ninefold_runner::RunError;

use self::wishes::Wishes;
use super::seed::Seed;
use crate::shell::{
    Destination, Exit, FormatArgs, OutputArgs, Progress, ShapeArgs, Threads, console, exit, one_of,
    parse_blank, parse_positive,
};

const EXAMPLES: &str = "\
Examples:
  ninefold generate                                      One puzzle
  ninefold generate -n 100000 --seed 1 -o data.csv       A data set, with solutions
  ninefold generate -n 6 --level easy --clues 36..45 --symmetry half-turn
  ninefold generate -n 6 --rules killer,diagonal --level medium
  ninefold generate -n 12 --size 6 | ninefold print -o sheet.html";

/// Make new puzzles
///
/// Each has exactly one solution, and none comes twice. Without --clues, it is as minimal as its
/// symmetry allows and, on any board but the classic one, its level or technique. The same seed and flags
/// give the same puzzles on any number of threads, and a larger -n only adds to them. Asking for
/// another kind of puzzle gives unrelated ones.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// How many puzzles
    #[arg(short = 'n', value_name = "N", default_value = "1", value_parser = parse_positive)]
    count: NonZeroU64,

    #[command(flatten)]
    seed: Seed,

    /// Make variants, at any size from 4 to 16: diagonal, windoku, anti-knight, anti-king, jigsaw or killer, with commas between
    #[arg(long, value_name = "LIST")]
    rules: Option<Variety>,

    #[command(flatten)]
    wishes: Wishes,

    /// The pattern of the clues; mirror is left to right, and flip is top to bottom
    #[arg(long, value_name = "S", default_value_t, value_parser = one_of(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,

    /// Give up when this many puzzles in a row are not as asked [default: 200000, or fewer above 9×9 and for variants]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    max_attempts: Option<NonZeroU64>,

    #[command(flatten)]
    shape: ShapeArgs,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    format: FormatArgs,

    #[command(flatten)]
    threads: Threads,

    /// The symbol written for a blank cell
    #[arg(long, value_name = "CHAR", default_value_t = '.', value_parser = parse_blank)]
    blank: char,
}

impl Args {
    fn generate(&self) -> anyhow::Result<Generate> {
        let shape =
            if self.rules.is_some() { self.shape.variant_shape() } else { self.shape.shape() };
        self.wishes.apply(Generate {
            shape: shape?.unwrap_or(Shape::CLASSIC),
            variety: self.rules.clone().unwrap_or_default(),
            symmetry: self.symmetry,
            max_attempts: self.max_attempts.map(u64::from),
            ..Generate::new(self.count.get(), 0)
        })
    }
}

pub(super) fn run(args: &Args) -> anyhow::Result<Exit> {
    // What no seed can meet is refused before a seed is chosen and announced.
    let trial = args.generate()?;
    if let Err(error) = trial.attempts() {
        return fall_short(args, error);
    }
    let is_single = || args.count.get() == 1;
    let carry = Carry { blank: Some(args.blank), ..Carry::PLAIN };
    let mut output = args.format.open(&args.output, &[], trial.fields(), carry, is_single)?;
    let is_rated = trial.is_rated && output.writer.format().has_fields();
    let generate = Generate { seed: args.seed.choose(), is_rated, ..trial };

    let (progress, start) = (Progress::new(Some(args.count.get()), "attempt"), Instant::now());
    let (mut found, mut unproven) = (0, 0);
    let runner = args.threads.runner();
    let attempts = runner.generate_each(&generate, |puzzles, attempts| {
        write(&mut output, puzzles).unwrap_or_else(|error| exit::abort(error));
        found += puzzles.len() as u64;
        unproven += puzzles.iter().filter(|puzzle| puzzle.has_unproven_clues()).count() as u64;
        progress.advance(puzzles.len() as u64, attempts);
    });
    drop(progress);
    // A search that found nothing has nothing to put in the place of an existing file.
    if found > 0 || attempts.is_ok() {
        Destination::finish_all([output])?;
    }
    if unproven > 0 {
        let puzzles = counted(unproven, "puzzle");
        console::warning(format_args!(
            "{puzzles} may not be minimal: some clues were kept because their removal was too dear to prove"
        ));
    }
    let attempts = match attempts {
        Err(RunError::Generate(error)) => return fall_short(args, error),
        attempts => attempts?,
    };
    if found > 1 {
        let effort = (attempts > found).then(|| format!(" in {} attempts", grouped(attempts)));
        let (puzzles, seconds) = (counted(found, "puzzle"), start.elapsed().as_secs_f64());
        console::summary(format_args!("{puzzles}{} ({seconds:.3} s)", effort.unwrap_or_default()));
    }
    Ok(Exit::Success)
}

fn write(output: &mut Destination, puzzles: &[Generated]) -> std::io::Result<()> {
    for new in puzzles {
        let row = Row { puzzle: Some(new.puzzle()), ..Row::default() };
        output.writer.write(&row.values(new.values(0).as_ref()))?;
    }
    output.writer.stream.flush()
}

fn fall_short(args: &Args, error: GenerateError) -> anyhow::Result<Exit> {
    let rules = args.rules.as_ref().map(|rules| format!("--rules {rules} ")).unwrap_or_default();
    let flags = rules + &args.wishes.flags();
    let flags = flags.trim_end();
    console::error(match error {
        GenerateError::OutOfReach(reason) => format!("found no puzzle for {flags}: {reason}"),
        GenerateError::GaveUp { found, wanted, attempts, .. } => format!(
            "found {} of {} for {flags}, and gave up after {} in a row; ask for less, or raise --max-attempts",
            grouped(found),
            counted(wanted, "puzzle"),
            counted(attempts, "failed attempt"),
        ),
        GenerateError::RanOut { found, wanted, attempts, .. } => format!(
            "the different puzzles ran out at {} of {}: {} in a row gave none that was new",
            grouped(found),
            grouped(wanted),
            counted(attempts, "attempt"),
        ),
        wrong_call => return Err(wrong_call.into()),
    });
    Ok(Exit::Failure)
}
