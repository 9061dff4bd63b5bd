//! Rating a puzzle: a solve by the steps of the scale, and then by its four levels of nested chains.

use std::ops::ControlFlow;

use ninefold_core::{Defect, Grid};

use crate::finders::forcing::nested::{Depth, Nest, Watch};
use crate::finders::{chains, singles};
use crate::position::{Form, either};
use crate::scale::next_step;
use crate::{Effect, Geometry, Memory, Position, Rating, Score, State, Step, Technique};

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
    fn rate_watched(&self, nesting: Nesting, watch: Watch) -> Rating {
        match &self.form {
            Form::Classic(start) => {
                let mut nest = Nest::new(nesting, watch);
                solve(start, nesting.limit, &mut |at, rating| nest.next_step(at, rating))
            }
            Form::Other(start) => {
                solve(start, nesting.limit, &mut |_, _| Err(Depth::Chains.least()))
            }
        }
    }

    /// The step that [`Position::rate`] takes next, and its value.
    pub fn next_rated_step(&self) -> Option<(Step, Score)> {
        either!(&self.form, |state| {
            let finding =
                next_step(state, [Score::default(), Score::MAX], &mut Memory::default()).ok()??;
            let score = finding.cost.score(finding.technique);
            Some((Step::new(self, finding), score))
        })
    }
}

/// Given the rating so far, the effect and value of a nested chain, or else the least it is worth.
type Beyond<'a, G> = dyn FnMut(&State<G>, &Rating) -> Result<(Effect<G>, Score), Score> + 'a;

/// Rates the solve from `start`, and turns to `beyond` whenever the table has no step.
fn solve<G: Geometry>(start: &State<G>, limit: Score, beyond: &mut Beyond<G>) -> Rating {
    let mut position = start.clone();
    let mut rating = Rating::new(G::SHAPE.is_some());
    let (mut memory, mut outlook) = (Memory::default(), Outlook::default());
    while !position.is_solved() && !outlook.is_final(&position, &rating) {
        let scores = [first_that_counts(&rating), limit];
        let (technique, effect, score) = match next_step(&position, scores, &mut memory) {
            Ok(Some(it)) => (it.technique, it.effect, it.cost.score(it.technique)),
            Ok(None) => match beyond(&position, &rating) {
                Ok((effect, score)) => (Technique::NestedForcingChain, effect, score),
                Err(least) => return rating.cut_short(least),
            },
            Err(least) => return rating.cut_short(least),
        };
        if score > limit {
            return rating.cut_short(score);
        }
        rating.record(technique, score, matches!(effect, Effect::Place(_)));
        position.perform(&effect);
        place_unrated_singles(&mut position, &rating);
    }
    rating
}

/// Places the singles that can no longer change `rating`, in any order.
///
/// No placement spoils another, so the solve next gets stuck on the same position either way.
fn place_unrated_singles<G: Geometry>(position: &mut State<G>, rating: &Rating) {
    if rating.has_placed() && rating.er() >= Technique::HiddenSingle.least() {
        let in_lines = rating.er() >= singles::IN_A_LINE.score(Technique::HiddenSingle);
        singles::place_all(position, in_lines, rating.er() >= Technique::NakedSingle.least());
    }
}

/// Where in the table to start. Once `rating` covers the triples, the singles are placed unasked,
/// and a direct form is only a short cut to where its pointing or its set leads anyway.
fn first_that_counts(rating: &Rating) -> Score {
    let is_covered = rating.has_placed() && rating.er() >= Technique::HiddenTriple.least();
    if is_covered { Technique::Pointing.least() } else { Score::default() }
}

/// How far the lasting techniques get ahead of the solve, to see that a rating is already final.
///
/// Singles, sets, fish, wings and open chains last: however the solve goes on, each stays until its
/// work is done, or turns into something simpler. So if those worth no more than the rating so far
/// can finish the puzzle, in any order, the scale will never lack a step that cheap. Taking them in
/// bulk is much quicker than choosing the best one each time.
#[derive(Default)]
struct Outlook<G: Geometry> {
    /// Where they got stuck, and what they were allowed to be worth.
    stuck: Option<(State<G>, Score, Memory<G>)>,
}

impl<G: Geometry> Outlook<G> {
    /// Whether the steps from `position` on cannot change `rating`.
    fn is_final(&mut self, position: &State<G>, rating: &Rating) -> bool {
        // From here up, the rating covers every row before the chains, whichever the solve takes.
        if !rating.has_placed() || rating.er() < Technique::ForcingXChain.least() {
            return false;
        }
        let (ahead, limit, memory) = self
            .stuck
            .get_or_insert_with(|| (position.clone(), Score::default(), Memory::default()));
        if *limit == rating.er() && (ahead.marks() - position.marks()).is_empty() {
            return false;
        }
        *limit = rating.er();
        ahead.catch_up_with(position);
        let patterns = [first_that_counts(rating), Technique::XyzWing.least()];
        loop {
            singles::place_all(ahead, true, true);
            if ahead.is_solved() {
                return true;
            }
            let victims = chains::victims_up_to(ahead, *limit);
            if !victims.is_empty() {
                ahead.perform(&Effect::Remove(victims));
            } else if let Ok(Some(step)) = next_step(ahead, patterns, memory) {
                ahead.perform(&step.effect);
            } else {
                return false;
            }
        }
    }
}
