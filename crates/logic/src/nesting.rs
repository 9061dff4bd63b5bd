//! Ratings, which go on past the table through the scale's four levels of nested chains.

use std::ops::ControlFlow;

use ninefold_core::{Defect, Grid};

use crate::finders::forcing::nested::{Depth, Nest};
use crate::position::Form;
use crate::solve::solve;
use crate::{Position, Rating, Score};

/// How far [`Position::rate_nested`] goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Nesting {
    /// It stops with a lower bound as soon as the rating is known to be above this.
    pub limit: Score,
    /// It stops with a lower bound once [`Progress::work`] is above this. With 0, nested chains
    /// are not tried at all.
    pub max_work: u64,
}

impl Nesting {
    /// The default budget. It lasts about a minute; a puzzle rated 11.9 takes a fortieth of it.
    pub const MAX_WORK: u64 = 1_000_000_000;

    /// No limit on the rating, and a budget of [`Nesting::MAX_WORK`].
    pub const fn new() -> Nesting {
        Nesting { limit: Score::MAX, max_work: Nesting::MAX_WORK }
    }

    /// With this budget instead.
    pub const fn with_max_work(self, max_work: u64) -> Nesting {
        Nesting { max_work, ..self }
    }
}

ninefold_core::impl_default!(Nesting, Nesting::new());

/// How far a nested rating has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The candidates that the searches for inner chains have looked at, and the nodes that they
    /// have derived. The count is the same on every machine.
    pub work: u64,
    /// The lower bound that stopping now would give.
    pub rating: Rating,
}

/// The rating of `puzzle`.
///
/// ```
/// let puzzle = "..536148..6.7845..84.92576.25964713831785294648619327553.47689...85396.4694218357";
/// let rating = ninefold_logic::rate(&puzzle.parse()?)?;
/// assert_eq!(rating.er().to_string(), "4.2");
/// assert_eq!(rating.technique(), Some(ninefold_logic::Technique::XyWing));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The puzzle does not have exactly one solution.
pub fn rate(puzzle: &Grid) -> Result<Rating, Defect> {
    Position::new(puzzle).map(|position| position.rate())
}

impl Position {
    /// The rating of the solve from here. The very hardest puzzles can take seconds.
    ///
    /// Nested chains are for 9×9 alone, so any other board that needs them gets a lower bound.
    pub fn rate(&self) -> Rating {
        self.rate_up_to(Score::MAX)
    }

    /// Like [`Position::rate`], but stops with a lower bound as soon as the rating is known to be
    /// above `limit`. The techniques beyond it are never tried, which makes this much quicker.
    pub fn rate_up_to(&self, limit: Score) -> Rating {
        self.rate_nested(Nesting { limit, ..Nesting::new() }, |_| ControlFlow::Continue(()))
    }

    /// Like [`Position::rate`], with a budget for nested chains and a way to stop them.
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
    /// assert_eq!(position.rate().to_string(), "10.7/10.7/9.7");
    ///
    /// let bound = position.rate_nested(Nesting::new(), |_| ControlFlow::Break(()));
    /// assert_eq!(bound.to_string(), "10.0+/10.0+/9.7");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rate_nested(
        &self,
        nesting: Nesting,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Rating {
        self.rate_watched(nesting, &mut watch)
    }

    /// This is not generic, or every caller's crate would compile all the finders again.
    fn rate_watched(
        &self,
        nesting: Nesting,
        watch: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Rating {
        match &self.form {
            Form::Classic(start) => {
                let mut nest = Nest::new(nesting, watch);
                solve(start, nesting.limit, &mut |position, rating| {
                    nest.next_step(position, rating)
                })
            }
            Form::Other(start) => {
                solve(start, nesting.limit, &mut |_, _| Err(Depth::Chains.least()))
            }
        }
    }
}
