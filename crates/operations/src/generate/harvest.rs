//! Takes the puzzles that were found in the order of their attempts, and says when to stop. So
//! neither the output nor the place of giving up depends on the threads.

use std::collections::HashSet;
use std::ops::ControlFlow;

use ninefold_generate::{Attempt, Best, family_limit};

use super::{Generate, GenerateError, Generated};

/// What some more attempts have come to.
#[derive(Clone, Debug, Default)]
pub struct Crop {
    /// The new puzzles.
    pub puzzles: Vec<Generated>,
    /// How many attempts that took.
    pub attempts: u64,
    /// The best of the whole search so far, whether or not it is good enough.
    pub best: Option<Best>,
}

/// Counts what has been found, and how long it has been since.
#[derive(Debug, Default)]
pub struct Harvest {
    wanted: u64,
    max_misses: u64,
    found: u64,
    /// How many attempts in a row have failed.
    misses: u64,
    /// Whether one of those gave a puzzle again.
    has_repeated: bool,
    /// The [identity](Generated::identity) of each puzzle that has one.
    seen: HashSet<u64>,
    /// How many families have given puzzles. Of the latest, its own number and its room for more.
    families: u64,
    latest: Option<(u64, u64)>,
    best: Option<Best>,
}

impl Harvest {
    /// The rule that takes the crops of `generate` in order.
    ///
    /// # Errors
    ///
    /// Its wishes are known to be out of reach.
    pub fn of(generate: &Generate) -> Result<Harvest, GenerateError> {
        let (generator, size) = (&generate.generator, generate.generator.shape.size());
        generator.check()?;
        // Large boards take long, but get several times the attempts that their fewest clues need.
        let usual = match (size, generator.is_plain()) {
            (..=9, false) => 2_000,
            (_, false) => 100,
            (..=9, _) => 200_000,
            (10, _) => 50_000,
            (12, _) => 5_000,
            (16, _) => 1_000,
            _ => 250,
        };
        // On a large board, one attempt of a search is only a small part of a move.
        let usual = if generator.searches() && size > 9 { 10 * usual } else { usual };
        let max_misses = generate.max_attempts.unwrap_or(usual);
        Ok(Harvest { wanted: generate.count, max_misses, ..Harvest::default() })
    }

    /// The puzzles of the next `attempts` that are still wanted.
    pub fn take(&mut self, attempts: Vec<Attempt<Generated>>) -> Crop {
        let mut crop = Crop::default();
        for Attempt { puzzle, family, best } in attempts {
            if self.flow().is_break() {
                break;
            }
            (crop.attempts, self.misses) = (crop.attempts + 1, self.misses + 1);
            self.best = self.best.into_iter().chain(best).min();
            crop.puzzles.extend(puzzle.and_then(|new| self.admit(new, family)));
        }
        Crop { best: self.best, ..crop }
    }

    fn admit(&mut self, new: Generated, family: u64) -> Option<Generated> {
        let room = self.latest.filter(|it| it.0 == family).map(|(_, room)| room);
        let left = room.unwrap_or(family_limit(self.found)).checked_sub(1)?;
        self.has_repeated = new.identity.is_some_and(|identity| !self.seen.insert(identity));
        if self.has_repeated {
            return None;
        }
        self.families += u64::from(room.is_none());
        (self.latest, self.found, self.misses) = (Some((family, left)), self.found + 1, 0);
        Some(Generated { family: self.families, ..new })
    }

    /// Breaks when there is no point in going on.
    pub fn flow(&self) -> ControlFlow<()> {
        let is_over = self.found == self.wanted || self.misses == self.max_misses;
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Ends the harvest.
    ///
    /// # Errors
    ///
    /// Too few puzzles were found.
    pub fn finish(&self) -> Result<(), GenerateError> {
        let Harvest { wanted, max_misses: attempts, found, best, .. } = *self;
        let best = best.filter(|_| found == 0).map(|best| format!(" (at best, {best})"));
        let count = format!("{found} of {wanted} puzzle{}", if wanted == 1 { "" } else { "s" });
        Err(GenerateError::GaveUp(match self.has_repeated {
            _ if found == wanted => return Ok(()),
            true => format!("ran out at {count}: {attempts} more attempts gave none that was new"),
            false => format!(
                "found {count}, and gave up after {attempts} failed attempts in a row{}",
                best.unwrap_or_default()
            ),
        }))
    }
}
