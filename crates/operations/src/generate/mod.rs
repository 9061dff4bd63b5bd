//! New puzzles: numbered attempts that any thread can make, and the rule for when to stop.

mod attempts;
mod harvest;

use std::ops::RangeInclusive;

use ninefold_core::{Defect, GridRef};
use ninefold_generate::{Generator, Puzzle, WishError, minimize_batch};
use ninefold_logic::{Position, Rating};

pub use self::harvest::{Crop, Harvest};
use crate::rate::rating_of;
use crate::{Cancel, Input, Operation, Rate, Workspace, fields};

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
