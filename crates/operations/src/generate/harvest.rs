//! Takes the puzzles that were found in the order of their attempts, and says when to stop. So
//! neither the output nor the place of giving up depends on the threads.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::{GenerateError, Generated};

/// What each of some consecutive attempts came to.
pub type Crop = Vec<Option<Generated>>;

/// Counts what has been found, and how long it has been since.
#[derive(Debug, Default)]
pub struct Harvest {
    wanted: u64,
    max_misses: u64,
    found: u64,
    attempts: u64,
    /// How many attempts in a row have failed.
    misses: u64,
    /// Whether one of those gave a puzzle again.
    has_repeated: bool,
    /// The lines so far, if puzzles can ever repeat. A board would keep its rules in memory.
    seen: Option<HashSet<String>>,
}

impl Harvest {
    pub(super) fn new(wanted: u64, max_misses: u64, may_repeat: bool) -> Harvest {
        Harvest { wanted, max_misses, seen: may_repeat.then(HashSet::new), ..Harvest::default() }
    }

    /// Appends the puzzles that are still wanted, and breaks when there is no point in going on.
    pub fn take(&mut self, crop: Crop, puzzles: &mut Vec<Generated>) -> ControlFlow<()> {
        for attempt in crop {
            self.flow()?;
            self.attempts += 1;
            self.misses += 1;
            let Some(new) = attempt else { continue };
            self.has_repeated =
                self.seen.as_mut().is_some_and(|seen| !seen.insert(new.puzzle().to_string()));
            if !self.has_repeated {
                (self.found, self.misses) = (self.found + 1, 0);
                puzzles.push(new);
            }
        }
        self.flow()
    }

    fn flow(&self) -> ControlFlow<()> {
        let is_over = self.found == self.wanted || self.misses == self.max_misses;
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// How many attempts it took to find the puzzles.
    ///
    /// # Errors
    ///
    /// Too few were found.
    pub fn finish(&self) -> Result<u64, GenerateError> {
        let Harvest { wanted, max_misses: attempts, found, .. } = *self;
        if found == wanted {
            Ok(self.attempts)
        } else if self.has_repeated {
            Err(GenerateError::RanOut { found, wanted, attempts })
        } else {
            Err(GenerateError::GaveUp { found, wanted, attempts })
        }
    }
}
