//! The statistics of a collection, in two passes.
//!
//! [`Stats`] itself is quick, and sees every puzzle. A [`Census`] adds its results up, and draws a
//! sample of the unique puzzles for a [`Profile`], which is slow.

mod repeats;
mod statistics;

use ninefold_core::{AnyGrid, GridRef, Limits, Puzzles, Status};
use ninefold_generate::{Symmetry, are_minimal};
use ninefold_logic::{Level, Rating, Technique};

use self::repeats::Repeats;
use self::statistics::count;
pub use self::statistics::{Figure, Statistics};
use crate::rate::rating_of;
use crate::sameness::class_hash;
use crate::select::has_symmetry;
use crate::{Input, MOST_HELD, Operation, Pile, Rate, Shortlist, Workspace, position};

/// Describes a collection: the figures that one would publish with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stats {
    /// Takes the slow figures from at most this many of the unique puzzles, and ten million at most.
    pub sample: u64,
    /// How to rate.
    pub rate: Rate,
    /// [`Limits::UNIQUE`], with any budget of nodes. Past that, the status is `gave-up`.
    pub limits: Limits,
}

impl Stats {
    /// How many unique puzzles are rated, explained and tested for minimality, unless it is told.
    pub const DEFAULT_SAMPLE: u64 = 10_000;

    /// The default.
    pub const fn new() -> Stats {
        Stats { sample: Stats::DEFAULT_SAMPLE, rate: Rate::new(), limits: Limits::UNIQUE }
    }

    /// What adds up the quick figures that this gives as an operation.
    pub fn census(&self) -> Census {
        let sample = Shortlist::new(Some((self.sample.min(MOST_HELD as u64), 0)), None);
        let (statistics, repeats) = Default::default();
        Census { statistics, repeats, sample, rate: self.rate }
    }
}

ninefold_core::impl_default!(Stats, Stats::new());

/// The quick figures of one puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Surveyed {
    status: Status,
    clues: usize,
    symmetry: Symmetry,
    class: u64,
}

impl Operation for Stats {
    type Output = Surveyed;

    fn each(&self, input: Input, workspace: &mut Workspace) -> impl Iterator<Item = Surveyed> {
        let engine = workspace.fastest();
        engine.solve_ahead(input.puzzles, self.limits);
        input.puzzles.iter().enumerate().map(|(index, puzzle)| {
            let solved = engine.result(index, puzzle, self.limits);
            let (symmetry, class) = (symmetry_of(puzzle), class_hash(puzzle));
            Surveyed { status: solved.status(), clues: solved.clues, symmetry, class }
        })
    }
}

/// A pattern may have several symmetries. A quarter turn implies a half turn, so it is tried first.
fn symmetry_of(puzzle: GridRef<'_>) -> Symmetry {
    let mut all = [Symmetry::QuarterTurn].iter().chain(Symmetry::ALL).copied();
    all.find(|&symmetry| has_symmetry(puzzle, symmetry)).unwrap_or_default()
}

/// Adds up the quick figures, in flat memory. Puzzles may come in any order.
#[derive(Debug)]
pub struct Census {
    statistics: Statistics,
    repeats: Repeats,
    sample: Shortlist<AnyGrid>,
    rate: Rate,
}

impl Census {
    /// Counts the puzzle that has `ordinal` records before it.
    pub fn add(&mut self, ordinal: u64, puzzle: GridRef<'_>, surveyed: &Surveyed) {
        self.statistics.puzzles += 1;
        count(&mut self.statistics.status, surveyed.status.name());
        count(&mut self.statistics.size, puzzle.shape().size());
        count(&mut self.statistics.clues, surveyed.clues);
        count(&mut self.statistics.symmetry, surveyed.symmetry.name());
        self.repeats.add(surveyed.class);
        if surveyed.status == Status::Unique {
            self.sample.offer(ordinal, 0, || puzzle.into());
        }
    }

    /// The quick figures, and the profile whose [results](Statistics::add) complete them.
    pub fn finish(self, unreadable: u64) -> (Statistics, Profile) {
        let Census { mut statistics, repeats, sample, rate } = self;
        statistics.status.extend(Some(("unreadable", unreadable)).filter(|_| unreadable > 0));
        statistics.repeats = repeats.count().min(statistics.puzzles.saturating_sub(1));
        statistics.puzzles += unreadable;
        statistics.thinning = repeats.thinning();
        (statistics, Profile { rate, sample: sample.finish().collect() })
    }
}

/// The slow figures of unique puzzles, and a random sample of a collection to take them from.
#[derive(Debug)]
pub struct Profile {
    rate: Rate,
    sample: Pile,
}

impl Profile {
    /// The sample's classic grids, and its boards.
    pub fn sample(&self) -> [Puzzles<'_>; 2] {
        [Puzzles::Classic(&self.sample.grids), Puzzles::Boards(&self.sample.boards)]
    }
}

/// What a [`Profile`] has found out about one puzzle, as far as its size allows.
#[derive(Clone, Copy, Debug)]
pub struct Profiled {
    rating: Option<Rating>,
    technique: Option<Technique>,
    is_minimal: Option<bool>,
}

impl Operation for Profile {
    type Output = Profiled;

    fn each(&self, input: Input, workspace: &mut Workspace) -> impl Iterator<Item = Profiled> {
        let (cancel, engine) = (workspace.cancel(), workspace.fastest());
        let verdicts = are_minimal(input.puzzles, cancel.flag());
        input.puzzles.iter().zip(verdicts).map(move |(puzzle, is_minimal)| {
            let start = position::of_unique(puzzle, engine).ok();
            // The chains of one large diabolical puzzle take seconds, and its level is known before.
            let is_large = puzzle.shape().size() > 9;
            let limit = if is_large { *Level::Hard.scores().end() } else { self.rate.limit };
            let rate = Rate { limit, ..self.rate };
            let rating = start.as_ref().map(|start| rating_of(start, rate, &cancel));
            let start = start.filter(|_| !is_large || rating.is_some_and(|it| it.is_exact()));
            let technique = start.and_then(|start| start.hardest_step(Technique::Contradiction));
            Profiled { rating, technique, is_minimal }
        })
    }

    fn is_quick(&self) -> bool {
        false
    }
}
