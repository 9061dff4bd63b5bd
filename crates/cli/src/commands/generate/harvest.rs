//! Takes the puzzles that were found in the order of their attempts, writes them, and says when to
//! stop. So neither the output nor the place of giving up depends on the threads.

use std::io::Write;
use std::ops::{ControlFlow, Range};
use std::time::Instant;

use indicatif::HumanCount;
use ninefold_formats::{Format, Row, Value, Writer};
use ninefold_generate::{Difficulty, Puzzle};
use ninefold_logic::{Position, Rating, Technique};

use super::Args;
use crate::shell::{Exit, Output, Progress, console, exit};

const PLAIN_FIELDS: &[&str] = &["solution", "clues"];
const RATED_FIELDS: &[&str] =
    &["solution", "clues", "er", "ep", "ed", "exact", "level", "technique"];

/// What some consecutive attempts came to.
pub(super) struct Crop {
    finds: Vec<Find>,
    attempts: Range<u64>,
}

struct Find {
    attempt: u64,
    puzzle: Puzzle,
    rating: Option<Rating>,
}

impl Crop {
    /// The wanted ones among `puzzles`, which are the attempts from number `first` on.
    pub(super) fn pick(
        puzzles: &[Puzzle],
        first: u64,
        wanted: &Difficulty,
        is_rated: bool,
    ) -> Crop {
        let admitted = puzzles.iter().zip(first..).filter(|(puzzle, _)| wanted.admits(puzzle));
        let finds = admitted.map(|(&puzzle, attempt)| {
            let rating = is_rated.then(|| Position::assume_unique(puzzle.grid()).rate());
            Find { attempt, puzzle, rating }
        });
        Crop { finds: finds.collect(), attempts: first..first + puzzles.len() as u64 }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Crop>() + size_of_val(self.finds.as_slice())
    }
}

pub(super) struct Harvest<'a> {
    args: &'a Args,
    output: Output,
    writer: Writer,
    bytes: Vec<u8>,
    progress: Progress,
    start: Instant,
    found: u64,
    /// How many attempts it took to find them.
    attempts: u64,
}

impl<'a> Harvest<'a> {
    pub(super) fn new(
        args: &'a Args,
        output: Output,
        format: Format,
        is_rated: bool,
    ) -> Harvest<'a> {
        let fields = if is_rated { RATED_FIELDS } else { PLAIN_FIELDS };
        let mut writer = Writer::new(format, fields).blank(args.blank).colored(output.is_colored());
        let mut bytes = Vec::new();
        writer.start(&mut bytes, None);
        let (progress, start) = (Progress::new(Some(args.count.get()), "attempt"), Instant::now());
        Harvest { args, output, writer, bytes, progress, start, found: 0, attempts: 0 }
    }

    pub(super) fn take(&mut self, crop: &Crop) -> ControlFlow<()> {
        let found_before = self.found;
        for find in &crop.finds {
            if !self.is_complete() && find.attempt < self.patience_end() {
                (self.found, self.attempts) = (self.found + 1, find.attempt + 1);
                self.write(find);
            }
        }
        if let Err(error) = self.output.write_all(&self.bytes).and_then(|()| self.output.flush()) {
            exit::abort(error);
        }
        self.bytes.clear();
        self.progress.advance(self.found - found_before, crop.attempts.end - crop.attempts.start);
        if self.is_complete() || crop.attempts.end >= self.patience_end() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn is_complete(&self) -> bool {
        self.found == self.args.count.get()
    }

    /// The first attempt that is not made, unless something is found before it.
    fn patience_end(&self) -> u64 {
        self.attempts.saturating_add(self.args.max_attempts.get())
    }

    fn write(&mut self, Find { puzzle, rating, .. }: &Find) {
        let mut values = [Value::Missing; RATED_FIELDS.len()];
        let (plain, rated) = values.split_at_mut(PLAIN_FIELDS.len());
        plain.copy_from_slice(&[puzzle.solution().into(), puzzle.grid().clue_count().into()]);
        if let Some(rating) = rating {
            let [er, ep, ed] =
                [rating.er(), rating.ep(), rating.ed()].map(|score| f64::from(score).into());
            let (level, technique) =
                (rating.level().name(), rating.technique().map(Technique::name));
            rated.copy_from_slice(&[
                er,
                ep,
                ed,
                rating.is_exact().into(),
                level.into(),
                technique.into(),
            ]);
        }
        let row = Row::new(puzzle.grid()).values(&values);
        self.writer.write(&mut self.bytes, &row).expect("only an input can bring a new column");
    }

    pub(super) fn finish(self) -> anyhow::Result<Exit> {
        let is_complete = self.is_complete();
        let Harvest { args, output, progress, start, found, attempts, .. } = self;
        drop(progress);
        // A search that found nothing has nothing to put in the place of an existing file.
        if found > 0 {
            output.finish()?;
        }
        if !is_complete {
            console::error(format_args!(
                "found {} of {} for {}, and gave up after {} in a row; ask for less, or raise --max-attempts",
                HumanCount(found),
                console::counted(args.count.get(), "puzzle"),
                args.wishes.flags(),
                console::counted(args.max_attempts.get(), "failed attempt"),
            ));
            return Ok(Exit::Failure);
        }
        if found > 1 {
            let (puzzles, seconds) =
                (console::counted(found, "puzzle"), start.elapsed().as_secs_f64());
            let effort = if attempts > found {
                format!(" in {} attempts", HumanCount(attempts))
            } else {
                String::new()
            };
            console::summary(format_args!("{puzzles}{effort} ({seconds:.3} s)"));
        }
        Ok(Exit::Success)
    }
}
