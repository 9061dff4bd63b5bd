use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;

use ninefold_core::Shape;
use rand::seq::{IndexedRandom, SliceRandom};

use super::dig::{Dig, Verdict};
use super::fill::random_solution;
use crate::series::Series;
use crate::{BoardPuzzle, CluesError, Symmetry};

/// An endless, numbered series of puzzles of any shape, made as a [`Generator`](crate::Generator)
/// makes classic ones.
///
/// ```
/// use ninefold_core::Shape;
/// use ninefold_generate::{BoardGenerator, Symmetry};
///
/// let generator = BoardGenerator::new(Shape::of_size(6)?, 7)
///     .with_symmetry(Symmetry::HalfTurn)
///     .with_clues(16..=16)?;
/// assert!(generator.puzzles().take(10).all(|puzzle| puzzle.board().clue_count() == 16));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardGenerator {
    series: Series,
}

impl BoardGenerator {
    /// The series for `seed`, with no symmetry.
    pub const fn new(shape: Shape, seed: u64) -> BoardGenerator {
        BoardGenerator { series: Series::new(shape, seed) }
    }

    /// Gives the clues a pattern, as [`Generator::with_symmetry`](crate::Generator::with_symmetry).
    #[must_use]
    pub const fn with_symmetry(self, symmetry: Symmetry) -> BoardGenerator {
        BoardGenerator { series: Series { symmetry, ..self.series } }
    }

    /// Aims at a number of clues, as [`Generator::with_clues`](crate::Generator::with_clues).
    ///
    /// # Errors
    ///
    /// No count in the range is within reach, with the symmetry that has been set so far.
    pub fn with_clues(self, clues: RangeInclusive<usize>) -> Result<BoardGenerator, CluesError> {
        Ok(BoardGenerator { series: self.series.with_clues(clues)? })
    }

    /// The whole series, from number 0.
    pub fn puzzles(&self) -> impl Iterator<Item = BoardPuzzle> + use<> {
        let (generator, never) = (self.clone(), AtomicBool::new(false));
        let numbers = if self.series.is_feasible() { 0..u64::MAX } else { 0..0 };
        numbers.filter_map(move |number| generator.attempt(number, &never))
    }

    /// The puzzle with this number, unless its dig missed the range of clues. Once `cancel` is set,
    /// the dig keeps every clue that would need a search.
    pub fn attempt(&self, number: u64, cancel: &AtomicBool) -> Option<BoardPuzzle> {
        let Series { shape, symmetry, .. } = self.series;
        let (mut rng, mut leaders) = (self.series.rng(number), symmetry.leaders(shape));
        let solution = random_solution(shape, &mut rng);
        leaders.shuffle(&mut rng);
        let mut quota = self.series.targets().choose(&mut rng).copied();

        let mut dig = Dig::new(&solution, cancel);
        for leader in leaders {
            let orbit = Vec::from_iter(symmetry.orbit(shape, leader).map(|cell| dig.clue(cell)));
            if quota.as_mut().is_none_or(|quota| quota.allows(orbit.len()))
                && dig.remove(&orbit) == Verdict::Spare
                && let Some(quota) = &mut quota
            {
                quota.take(orbit.len());
            }
        }
        let puzzle = BoardPuzzle { board: dig.board(false), solution, unproven: dig.unproven };
        self.series.admits(puzzle.board.clue_count()).then_some(puzzle)
    }
}
