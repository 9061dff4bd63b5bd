//! The numbered attempts at a puzzle, which depend on nothing but their numbers.

use std::iter;
use std::ops::Range;

use ninefold_generate::{Attempt, Difficulty, Generator, Puzzle, Variety, WishError};

use super::{Generate, Generated, Harvest};
use crate::sameness::{class_hash, line_hash};
use crate::{Cancel, Rate};

/// Rating is slow. Small batches at first let threads share a small request, and small crops from
/// later ones let the run stop soon after it has enough.
const SMALL_BATCH: u64 = 64;

/// An endless series of tries at what a [`Generate`] asks for.
#[derive(Debug)]
pub struct Attempts<'a> {
    wishes: &'a Generate,
    generator: Generator,
}

impl Generate {
    /// The attempts, for threads to share.
    ///
    /// # Errors
    ///
    /// The wishes are known to be out of reach.
    pub fn attempts(&self) -> Result<Attempts<'_>, WishError> {
        let generator = Generator::new(self.seed).with_variety(self.shape, self.variety.clone())?;
        let generator = generator.with_symmetry(self.symmetry).with_difficulty(self.difficulty);
        let generator = self.pattern.iter().cloned().fold(generator, Generator::with_pattern);
        let generator = self.clues.iter().cloned().try_fold(generator, Generator::with_clues)?;
        generator.check()?;
        Ok(Attempts { wishes: self, generator })
    }
}

impl Attempts<'_> {
    /// Whether they are a search, so that some puzzles are relatives.
    pub fn have_families(&self) -> bool {
        self.generator.searches()
    }

    /// The rule that takes their crops in order.
    pub fn harvest(&self) -> Harvest {
        // Large boards take long, but get several times the attempts that their fewest clues need.
        let usual = match self.wishes.shape.size() {
            ..=9 if self.is_variant() => 2_000,
            _ if self.is_variant() => 100,
            ..=9 => 200_000,
            10 => 50_000,
            12 => 5_000,
            16 => 1_000,
            _ => 250,
        };
        // On a large board, one attempt of a search is only a small part of a move.
        let usual =
            if self.have_families() && self.wishes.shape.size() > 9 { 10 * usual } else { usual };
        Harvest::new(self.wishes.count, self.wishes.max_attempts.unwrap_or(usual))
    }

    /// Their numbers, in batches that grow.
    pub fn batches(&self) -> impl Iterator<Item = Range<u64>> + Send + use<> {
        let end = if self.never_miss() { self.wishes.count } else { u64::MAX };
        let smallest = if self.have_families() { 1 } else { self.crop_size() };
        let best = self.generator.best_batch();
        let from = move |start: u64| {
            let size = start.min(best).max(smallest).min(end - start);
            (size > 0).then_some(start..start + size)
        };
        iter::successors(from(0), move |last| from(last.end))
    }

    /// Makes the attempts with these numbers, some at a time.
    pub fn make<'a>(
        &'a self,
        numbers: Range<u64>,
        cancel: &'a Cancel,
    ) -> impl Iterator<Item = Vec<Attempt<Generated>>> + 'a {
        let mut attempts = self.generator.attempts(numbers, cancel.flag()).map(|it| Attempt {
            puzzle: it.puzzle.map(|puzzle| self.describe(puzzle, cancel)),
            family: it.family,
            best: it.best,
        });
        let some = move || Vec::from_iter(attempts.by_ref().take(self.crop_size() as usize));
        iter::repeat_with(some).take_while(|some| !some.is_empty())
    }

    fn describe(&self, puzzle: Puzzle, cancel: &Cancel) -> Generated {
        let identity = self.may_repeat().then(|| match self.have_families() {
            true => class_hash(puzzle.givens()),
            false => line_hash(puzzle.givens(), 0),
        });
        let rate = self.wishes.is_rated.then(Rate::new);
        Generated { puzzle, rating: None, family: 0, identity }.rated(rate, cancel)
    }

    fn never_miss(&self) -> bool {
        self.wishes.difficulty == Difficulty::ANY
            && self.wishes.clues.is_none()
            && !self.may_repeat()
    }

    /// From 9×9 there are over 10²¹ plain grids, so no run will draw one twice and dig it alike.
    fn may_repeat(&self) -> bool {
        self.wishes.shape.size() < 9 || self.is_variant() || self.have_families()
    }

    fn is_variant(&self) -> bool {
        self.wishes.variety != Variety::PLAIN
    }

    fn crop_size(&self) -> u64 {
        match self.generator.best_batch() {
            _ if self.have_families() && self.wishes.shape.size() <= 9 => SMALL_BATCH / 8,
            _ if self.wishes.shape.size() <= 6 && !self.is_variant() => SMALL_BATCH,
            best if self.never_miss() => best,
            best => best.min(SMALL_BATCH),
        }
    }
}
