//! New puzzles: numbered attempts that any thread can make, and the rule for when to stop.

mod attempts;
mod harvest;

use std::ops::RangeInclusive;

use ninefold_core::{GridRef, Shape};
use ninefold_formats::Field;
use ninefold_generate::{Difficulty, DifficultyError, Puzzle, Symmetry, Variety, VarietyError};
use ninefold_logic::Rating;

pub use self::attempts::Attempts;
pub use self::harvest::{Crop, Harvest};
use crate::outcome::fields;
use crate::{Outcome, Workspace};

/// Makes different puzzles that each have exactly one solution.
///
/// The same options give the same puzzles on any number of threads, and a larger count only adds
/// to them. Another shape, variety, symmetry, difficulty or range of clues gives unrelated ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generate {
    /// How many puzzles.
    pub count: u64,
    /// Another seed gives other puzzles.
    pub seed: u64,
    /// Their size, and that of their boxes.
    pub shape: Shape,
    /// What kind of variant they are, if any.
    pub variety: Variety,
    /// The pattern of the clues.
    pub symmetry: Symmetry,
    /// Leaves a number of clues in this range, rather than as few as can be.
    pub clues: Option<RangeInclusive<usize>>,
    /// Makes only puzzles of this [difficulty](ninefold_generate::Generator::with_difficulty).
    pub difficulty: Difficulty,
    /// Gives up when this many attempts in a row are not what is wanted. The default is 200,000 up
    /// to 9×9, and fewer for variants and the sizes where an attempt takes long.
    pub max_attempts: Option<u64>,
    /// Gives each puzzle its [rating](Generated::rating).
    pub is_rated: bool,
}

/// Why fewer puzzles are made than were asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    /// No number of attempts would help, for this reason.
    #[error("{0}")]
    OutOfReach(String),
    /// No puzzle of the size can have the difficulty.
    #[error(transparent)]
    Difficulty(#[from] DifficultyError),
    /// No puzzle of the size can have the rules.
    #[error(transparent)]
    Variety(#[from] VarietyError),
    /// Too many attempts in a row were not what was wanted.
    #[error(
        "found {found} of {wanted} puzzles, and gave up after {attempts} failed attempts in a row"
    )]
    GaveUp {
        /// How many were made.
        found: u64,
        /// How many were asked for.
        wanted: u64,
        /// The limit on failed attempts.
        attempts: u64,
    },
    /// The same, where those that were as wanted had all been made already.
    #[error(
        "the puzzles ran out at {found} of {wanted}: {attempts} more attempts gave none that was new"
    )]
    RanOut {
        /// How many were made.
        found: u64,
        /// How many were asked for.
        wanted: u64,
        /// The limit on failed attempts.
        attempts: u64,
    },
}

impl Generate {
    /// Makes `count` minimal 9×9 puzzles of any difficulty.
    pub const fn new(count: u64, seed: u64) -> Generate {
        Generate {
            count,
            seed,
            shape: Shape::CLASSIC,
            variety: Variety::PLAIN,
            symmetry: Symmetry::None,
            clues: None,
            difficulty: Difficulty::ANY,
            max_attempts: None,
            is_rated: false,
        }
    }

    /// Leaves a number of clues in this range, rather than as few as can be.
    #[must_use]
    pub fn with_clues(self, clues: RangeInclusive<usize>) -> Generate {
        Generate { clues: Some(clues), ..self }
    }

    /// Those of [`Generated`]'s fields that will have values.
    pub fn fields(&self) -> &'static [Field] {
        if self.is_rated { Generated::FIELDS } else { &Generated::FIELDS[..2] }
    }

    /// Makes the puzzles on this thread.
    ///
    /// # Errors
    ///
    /// Too few puzzles are as they should be.
    pub fn run(&self, workspace: &mut Workspace) -> Result<Vec<Generated>, GenerateError> {
        let attempts = self.attempts()?;
        let (mut harvest, mut puzzles) = (attempts.harvest(), Vec::new());
        let _ = attempts.batches().try_for_each(|numbers| {
            attempts.make(numbers, workspace).try_for_each(|crop| harvest.take(crop, &mut puzzles))
        });
        harvest.finish().map(|_| puzzles)
    }
}

/// A new puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    puzzle: Puzzle,
    /// The rating, if that was [asked for](Generate::is_rated).
    pub rating: Option<Rating>,
}

fields!(Generated, |generated, _| [
    solution: Grid = generated.solution(),
    clues: Integer = generated.puzzle().clue_count(),
] rating(generated.rating) []);

impl Generated {
    /// The clues.
    pub const fn puzzle(&self) -> GridRef<'_> {
        self.puzzle.givens()
    }

    /// The only way to complete them.
    pub const fn solution(&self) -> GridRef<'_> {
        self.puzzle.solution()
    }

    /// Whether a clue was kept because its removal was too dear to prove, so that the puzzle may
    /// not be minimal. That happens only at the larger sizes.
    pub const fn has_unproven_clues(&self) -> bool {
        self.puzzle.has_unproven_clues()
    }
}
