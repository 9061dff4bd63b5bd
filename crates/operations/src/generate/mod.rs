//! New puzzles: numbered attempts that any thread can make, and the rule for when to stop.

mod harvest;

use std::iter;
use std::ops::{Range, RangeInclusive};

use ninefold_core::{Defect, GridRef};
use ninefold_generate::{Attempt, Difficulty, Generator, Puzzle, WishError, minimize_batch};
use ninefold_logic::{Position, Rating};

pub use self::harvest::{Crop, Harvest};
use crate::rate::rating_of;
use crate::sameness::{class_hash, line_hash};
use crate::{Cancel, Input, Operation, Rate, Workspace, fields};

/// Rating is slow. Small batches at first let threads share a small request, and small crops from
/// later ones let the run stop soon after it has enough.
const SMALL_BATCH: u64 = 64;

/// Makes different puzzles that each have exactly one solution.
///
/// The same options give the same puzzles on any number of threads, and a larger count only adds
/// to them. Another shape, variety, symmetry, difficulty or range of clues gives unrelated ones.
///
/// Where it takes a [search](Generator::searches), no two are equivalent, and
/// relatives share a [family](Generated::family).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generate {
    /// How many puzzles.
    pub count: u64,
    /// What kind of puzzles, and from which seed.
    pub generator: Generator,
    /// Gives up when this many attempts in a row are not what is wanted. The default is 200,000 up
    /// to 9×9, and fewer for variants and the sizes where an attempt takes long.
    pub max_attempts: Option<u64>,
    /// Gives each puzzle its [rating](Generated::rating).
    pub is_rated: bool,
}

/// Why fewer puzzles are made than were asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    /// No number of attempts would help.
    #[error(transparent)]
    Wish(#[from] WishError),
    /// Too many attempts in a row gave nothing new. It holds a sentence with the counts.
    #[error("{0}")]
    GaveUp(String),
}

impl Generate {
    /// Makes `count` minimal 9×9 puzzles of any difficulty.
    pub const fn new(count: u64, seed: u64) -> Generate {
        Generate { count, generator: Generator::new(seed), max_attempts: None, is_rated: false }
    }

    /// Leaves a number of clues in this range, rather than as few as can be.
    #[must_use]
    pub fn with_clues(self, clues: RangeInclusive<usize>) -> Generate {
        Generate { generator: Generator { clues: Some(clues), ..self.generator }, ..self }
    }

    /// Makes the puzzles on this thread.
    ///
    /// # Errors
    ///
    /// Too few puzzles are as they should be.
    pub fn run(&self, workspace: &mut Workspace) -> Result<Vec<Generated>, GenerateError> {
        let (mut harvest, mut puzzles, cancel) =
            (Harvest::of(self)?, Vec::new(), workspace.cancel());
        let _ = self.batches().take_while(|_| !cancel.is_cancelled()).try_for_each(|numbers| {
            self.make(numbers, &cancel).try_for_each(|some| {
                puzzles.extend(harvest.take(some).puzzles);
                harvest.flow()
            })
        });
        harvest.finish().map(|()| puzzles)
    }

    /// The numbers of the attempts, in batches for threads to share.
    pub fn batches(&self) -> impl Iterator<Item = Range<u64>> + Send + use<> {
        let first = if self.generator.searches() { 1 } else { self.crop_size() };
        self.generator.batches(first, if self.never_misses() { self.count } else { u64::MAX })
    }

    /// Makes the attempts with these numbers, some at a time. They depend on nothing but their numbers.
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

/// A new puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    pub(crate) puzzle: Puzzle,
    /// The rating, if that was [asked for](Generate::is_rated).
    pub rating: Option<Rating>,
    /// A number that only its relatives share.
    pub family: u64,
    /// If it is [meant to be](Generator::is_minimal) minimal, whether that is proved.
    pub is_minimal: Option<bool>,
    /// The hash of what no other puzzle of the run may share with it, if any could.
    pub(crate) identity: Option<u64>,
}

fields!(Generated, |generated, _| [
    solution: Grid = generated.solution(),
    clues: Integer = generated.puzzle().clue_count(),
] rating(generated.rating) [
    family: Integer = generated.family,
    minimal: Bool = generated.is_minimal,
]);

impl Generated {
    pub(crate) fn rated(self, rate: Option<Rate>, cancel: &Cancel) -> Generated {
        let rating =
            rate.map(|rate| rating_of(&Position::assume_unique(self.puzzle()), rate, cancel));
        Generated { rating, ..self }
    }

    /// The clues.
    pub const fn puzzle(&self) -> GridRef<'_> {
        self.puzzle.givens()
    }

    /// The only way to complete them.
    pub const fn solution(&self) -> GridRef<'_> {
        self.puzzle.solution()
    }
}

/// Takes clues out of puzzles until every one that is left is needed.
///
/// The clues of a pencil-mark puzzle are the marks that it lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Minimize {
    /// Gives up on a puzzle rather than take more than this many nodes to prove it unique. On a
    /// board, a clue is also kept if it takes more to prove spare.
    pub max_nodes: Option<u64>,
}

impl Minimize {
    /// With no budget.
    pub fn new() -> Minimize {
        Minimize::default()
    }
}

impl Operation for Minimize {
    type Output = Result<Puzzle, Defect>;

    fn each(&self, input: Input, workspace: &mut Workspace) -> impl Iterator<Item = Self::Output> {
        minimize_batch(input.puzzles, self.max_nodes, workspace.cancel().flag()).into_iter()
    }
}
