//! Going on past the table, through the scale's four levels of nested chains.

use std::ops::ControlFlow;

use crate::finders::nested::{Depth, Nest};
use crate::rating::length_bonus;
use crate::solve::solve;
use crate::{Position, Rating, Score};

/// How far [`Position::rate_nested`] goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Nesting {
    limit: Score,
    max_work: u64,
}

impl Nesting {
    /// The default budget. It lasts about a minute; a puzzle rated 11.9 takes a fortieth of it.
    pub const MAX_WORK: u64 = 1_000_000_000;

    /// No limit on the rating, and a budget of [`Nesting::MAX_WORK`].
    pub const fn new() -> Nesting {
        Nesting { limit: Score::MAX, max_work: Nesting::MAX_WORK }
    }

    /// Stops with a lower bound as soon as the rating is known to be above `limit`.
    pub const fn with_limit(self, limit: Score) -> Nesting {
        Nesting { limit, ..self }
    }

    /// Stops with a lower bound once [`Progress::work`] is above `max_work`.
    pub const fn with_max_work(self, max_work: u64) -> Nesting {
        Nesting { max_work, ..self }
    }
}

impl Default for Nesting {
    fn default() -> Nesting {
        Nesting::new()
    }
}

/// How far a nested rating has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The candidates that the searches for inner chains have looked at, and the nodes that they
    /// have derived. The count is the same on every machine.
    pub work: u64,
    /// The lower bound that stopping now would give.
    pub rating: Rating,
}

/// The work between two calls of a watcher: a few milliseconds.
const WATCH_EVERY: u64 = 250_000;

impl Position {
    /// Like [`Position::rate`], but goes on through nested chains, which can take seconds.
    ///
    /// While they are sought, `watch` is called every few milliseconds. If it breaks, or `nesting`
    /// allows no more, the rating is a lower bound.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use ninefold_logic::{Nesting, Position};
    ///
    /// let puzzle = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    /// let position = Position::new(&puzzle.parse()?)?;
    /// let rating = position.rate_nested(Nesting::new(), |_| ControlFlow::Continue(()));
    /// assert_eq!(rating.to_string(), "10.7/10.7/9.7");
    /// assert_eq!(position.rate().to_string(), "10.0+/10.0+/9.7");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rate_nested(
        &self,
        nesting: Nesting,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Rating {
        let mut nest = Nest::default();
        let (mut work, mut next_watch) = (0, 0);
        solve(self, nesting.limit, &mut |position, rating| {
            for level in Depth::ALL {
                let least = level.least();
                if least > nesting.limit {
                    return Err(least);
                }
                let mut spend = |more| {
                    work += more;
                    if work > nesting.max_work {
                        return ControlFlow::Break(());
                    }
                    if work < next_watch {
                        return ControlFlow::Continue(());
                    }
                    next_watch = work + WATCH_EVERY;
                    watch(Progress { work, rating: rating.cut_short(least) })
                };
                match nest.smallest(position, level, &mut spend) {
                    ControlFlow::Break(()) => return Err(least),
                    ControlFlow::Continue(None) => {}
                    ControlFlow::Continue(Some((effect, size))) => {
                        return Ok((
                            effect,
                            Score::from_tenths(least.tenths() + length_bonus(size)),
                        ));
                    }
                }
            }
            Err(Depth::Nested.least())
        })
    }
}
