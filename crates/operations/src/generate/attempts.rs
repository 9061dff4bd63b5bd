//! The numbered attempts at a puzzle, which depend on nothing but their numbers.

use std::iter;
use std::ops::{Range, RangeInclusive};

use ninefold_core::Shape;
use ninefold_generate::{BoardGenerator, CluesError, Difficulty, Generator, Puzzle};
use ninefold_logic::{Position, Score};

use super::{Crop, Generate, GenerateError, Generated, Harvest};
use crate::{Unsupported, Workspace};

/// Enough puzzles to keep the engine's lanes full.
const FULL_BATCH: u64 = 2048;

/// Rating is slow. Small batches at first let threads share a small request, and small crops from
/// later ones let the run stop soon after it has enough.
const SMALL_BATCH: u64 = 64;

/// A minimal puzzle has no last value to start from, and `rate` settles no rating as high as 11.
const WITHIN_REACH: RangeInclusive<Score> = Score::from_tenths(12)..=Score::from_tenths(109);

/// An endless series of tries at what a [`Generate`] asks for.
#[derive(Debug)]
pub struct Attempts<'a> {
    wishes: &'a Generate,
    source: Source,
}

#[derive(Debug)]
enum Source {
    Classic(Generator),
    Boards(BoardGenerator),
}

impl Generate {
    /// The attempts, unless the wishes are known to be out of reach.
    #[doc(hidden)]
    pub fn attempts(&self) -> Result<Attempts<'_>, GenerateError> {
        if self.shape != Shape::CLASSIC && (self.is_rated || self.difficulty != Difficulty::ANY) {
            let unsupported = Unsupported::Size { job: "difficulty", shape: self.shape };
            return Err(GenerateError::Unsupported(unsupported));
        }
        let (lowest, highest) = WITHIN_REACH.into_inner();
        let from = if self.clues.is_some() { Score::default() } else { lowest };
        if self.difficulty.with_rating(from..=highest).is_err() {
            let reason = format!("minimal puzzles are rated from {lowest}, and seldom above 9.0");
            return Err(GenerateError::OutOfReach(reason));
        }
        let source = self.source().map_err(|error| GenerateError::OutOfReach(error.to_string()))?;
        Ok(Attempts { wishes: self, source })
    }

    fn source(&self) -> Result<Source, CluesError> {
        let clues = self.clues.clone().into_iter();
        Ok(if self.shape == Shape::CLASSIC {
            let generator = Generator::new(self.seed).with_symmetry(self.symmetry);
            Source::Classic({ clues }.try_fold(generator, Generator::with_clues)?)
        } else {
            let generator = BoardGenerator::new(self.shape, self.seed).with_symmetry(self.symmetry);
            Source::Boards({ clues }.try_fold(generator, BoardGenerator::with_clues)?)
        })
    }
}

impl Attempts<'_> {
    /// The rule that takes their crops in order.
    pub fn harvest(&self) -> Harvest {
        // Each step up in size makes an attempt about four times as dear.
        let steps_up = self.wishes.shape.size().saturating_sub(9);
        let usual = (200_000_u64 >> (2 * steps_up)).max(5);
        Harvest::new(self.wishes.count, self.wishes.max_attempts.unwrap_or(usual))
    }

    /// Their numbers, in batches that grow.
    pub fn batches(&self) -> impl Iterator<Item = Range<u64>> + Send + use<> {
        let is_sure = !self.is_picky() && self.wishes.clues.is_none();
        let end = if is_sure { self.wishes.count } else { u64::MAX };
        let smallest = self.crop_size();
        let largest = if matches!(self.source, Source::Classic(_)) { FULL_BATCH } else { smallest };
        let from = move |start: u64| {
            let size = start.clamp(smallest, largest).min(end - start);
            (size > 0).then_some(start..start + size)
        };
        iter::successors(from(0), move |last| from(last.end))
    }

    /// Makes the attempts with these numbers.
    pub fn make(&self, numbers: Range<u64>, workspace: &Workspace) -> impl Iterator<Item = Crop> {
        let (cancel, size) = (workspace.cancel(), self.crop_size());
        let classic = match &self.source {
            Source::Classic(generator) => generator.attempts(numbers.clone()),
            Source::Boards(_) => Vec::new(),
        };
        numbers.clone().step_by(size as usize).map(move |first| {
            let find = |number: u64| match &self.source {
                Source::Classic(_) => self.judge(classic[(number - numbers.start) as usize]?),
                Source::Boards(generator) => {
                    generator.attempt(number, cancel.flag()).map(|puzzle| Generated {
                        puzzle: puzzle.board().clone().into(),
                        solution: puzzle.solution().clone().into(),
                        rating: None,
                        has_unproven_clues: puzzle.unproven() > 0 && self.wishes.clues.is_none(),
                    })
                }
            };
            let attempts = first..numbers.end.min(first + size);
            let finds = attempts.clone().filter_map(|number| Some((number, find(number)?)));
            Crop { finds: finds.collect(), attempts }
        })
    }

    fn judge(&self, puzzle: Puzzle) -> Option<Generated> {
        self.wishes.difficulty.admits(&puzzle).then(|| Generated {
            puzzle: (*puzzle.grid()).into(),
            solution: (*puzzle.solution().grid()).into(),
            rating: self.wishes.is_rated.then(|| Position::assume_unique(puzzle.grid()).rate()),
            has_unproven_clues: false,
        })
    }

    fn is_picky(&self) -> bool {
        self.wishes.difficulty != Difficulty::ANY
    }

    fn crop_size(&self) -> u64 {
        match self.source {
            Source::Boards(_) if self.wishes.shape.size() > 6 => 1,
            Source::Classic(_) if !self.is_picky() && self.wishes.clues.is_none() => FULL_BATCH,
            _ => SMALL_BATCH,
        }
    }
}
