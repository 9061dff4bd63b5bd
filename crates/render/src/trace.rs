//! A search, event by event: as a story, as JSON lines, or as a page that plays it.
//!
//! ```
//! use ninefold_core::Grid;
//! use ninefold_render::trace::{Algorithm, Trace};
//!
//! let puzzle: Grid =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let trace = Trace::new(Algorithm::Backtrack, puzzle)?.with_max_events(10);
//!
//! let mut story = Vec::new();
//! let outcome = trace.write_text(&mut story)?;
//! assert!(String::from_utf8(story)?.contains("Guess 1 in r1c3, option 1 of 3."));
//! assert!(outcome.is_cut_short());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod algorithm;
mod entry;
mod json;
mod narrator;
mod outcome;
mod player;
mod text;

use std::num::NonZeroU64;
use std::ops::ControlFlow::{Break, Continue};

use ninefold_core::search::Event;
use ninefold_core::{Clash, Grid, Limits};

pub use algorithm::Algorithm;
pub use outcome::Outcome;
pub use player::Player;

use self::entry::Entry;
use self::narrator::Narrator;
use self::outcome::Counter;

/// A search to be watched. It runs anew each time it is written, and streams as it goes.
#[derive(Clone, Copy, Debug)]
pub struct Trace {
    algorithm: Algorithm,
    puzzle: Grid,
    max_solutions: NonZeroU64,
    max_events: u64,
}

impl Trace {
    /// How many events a trace has at most, unless it is told otherwise.
    pub const DEFAULT_MAX_EVENTS: u64 = 100_000;

    /// The search of `puzzle` by `algorithm`, as far as the first solution.
    ///
    /// # Errors
    ///
    /// Two clues clash, so there is no search to watch.
    pub fn new(algorithm: Algorithm, puzzle: Grid) -> Result<Trace, Clash> {
        puzzle.validate()?;
        let (max_solutions, max_events) = (NonZeroU64::MIN, Trace::DEFAULT_MAX_EVENTS);
        Ok(Trace { algorithm, puzzle, max_solutions, max_events })
    }

    /// Cuts the trace short rather than let it have more than this many events.
    #[must_use]
    pub const fn with_max_events(self, max_events: u64) -> Trace {
        Trace { max_events, ..self }
    }

    /// Searches on until this many solutions are found. Two shows a proof of uniqueness.
    #[must_use]
    pub const fn with_max_solutions(self, max_solutions: NonZeroU64) -> Trace {
        Trace { max_solutions, ..self }
    }

    /// Runs the search and hands `each` its entries, until that fails.
    fn run<E>(&self, mut each: impl FnMut(&Entry) -> Result<(), E>) -> Result<Outcome, E> {
        let mut narrator = Narrator::new(self.algorithm, self.puzzle);
        let mut counter = Counter::default();
        let mut result = Ok(());
        let mut observer = |event: Event| {
            if !counter.admit(event, self.max_events) {
                return Break(());
            }
            result = each(&narrator.tell(event));
            if result.is_ok() { Continue(()) } else { Break(()) }
        };
        let limits = Limits::up_to(self.max_solutions);
        let report = self.algorithm.run(&self.puzzle, limits, &mut observer);
        result.map(|()| counter.finish(self.algorithm, &report))
    }
}
