//! The numbered attempts at a puzzle, which depend on nothing but their numbers.

use std::iter;
use std::ops::Range;

use ninefold_generate::{Attempt, Difficulty, Puzzle};

use super::{Generate, Generated};
use crate::sameness::{class_hash, line_hash};
use crate::{Cancel, Rate};

/// Rating is slow. Small batches at first let threads share a small request, and small crops from
/// later ones let the run stop soon after it has enough.
const SMALL_BATCH: u64 = 64;

impl Generate {
    /// The numbers of the attempts, in batches for threads to share.
    pub fn batches(&self) -> impl Iterator<Item = Range<u64>> + Send + use<> {
        let first = if self.generator.searches() { 1 } else { self.crop_size() };
        self.generator.batches(first, if self.never_misses() { self.count } else { u64::MAX })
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
        let identity = self.may_repeat().then(|| match self.generator.searches() {
            true => class_hash(puzzle.givens()),
            false => line_hash(puzzle.givens(), 0),
        });
        let rate = self.is_rated.then(Rate::new);
        let is_minimal = self.generator.is_minimal().then_some(!puzzle.has_unproven_clues);
        Generated { puzzle, rating: None, family: 0, is_minimal, identity }.rated(rate, cancel)
    }

    fn never_misses(&self) -> bool {
        self.generator.difficulty == Difficulty::ANY
            && self.generator.clues.is_none()
            && !self.may_repeat()
    }

    /// From 9×9 there are over 10²¹ plain grids, so no run will draw one twice and dig it alike.
    fn may_repeat(&self) -> bool {
        self.generator.shape.size() < 9 || !self.generator.is_plain() || self.generator.searches()
    }

    fn crop_size(&self) -> u64 {
        match (self.generator.shape.size(), self.generator.best_batch()) {
            (..=9, _) if self.generator.searches() => SMALL_BATCH / 8,
            (..=6, _) if self.generator.is_plain() => SMALL_BATCH,
            (_, best) if self.never_misses() => best,
            (_, best) => best.min(SMALL_BATCH),
        }
    }
}
