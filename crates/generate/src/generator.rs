use std::ops::{Range, RangeInclusive};

use ninefold_core::{Cell, Shape};
use rand::seq::{IndexedRandom, SliceRandom};

use crate::dig::{Dig, SIDE_BY_SIDE, dig_all};
use crate::fill::random_solution;
use crate::series::Series;
use crate::{CluesError, Puzzle, Symmetry};

/// A minimal puzzle with no symmetry: the first that a [`Generator`] with this seed makes.
#[must_use]
pub fn generate(seed: u64) -> Puzzle {
    Generator::new(seed).batch(0..1)[0]
}

/// An endless, numbered series of puzzles.
///
/// Each puzzle is dug from a random full grid of its own, by trying its cells in a random order.
/// Neither grids nor puzzles are drawn uniformly: digging favours puzzles with few clues.
///
/// ```
/// use ninefold_generate::{Generator, Symmetry};
///
/// let generator = Generator::new(7).with_symmetry(Symmetry::HalfTurn);
/// let puzzles: Vec<_> = generator.puzzles().take(10).collect();
/// assert_eq!(generator.batch(5..10), puzzles[5..]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    series: Series,
}

impl Generator {
    /// The series for `seed`, with no symmetry.
    pub const fn new(seed: u64) -> Generator {
        Generator { series: Series::new(Shape::CLASSIC, seed) }
    }

    /// Gives the clues a pattern. The puzzles are then minimal only as far as the pattern allows:
    /// no clue can be taken out together with its images.
    #[must_use]
    pub const fn with_symmetry(self, symmetry: Symmetry) -> Generator {
        Generator { series: Series { symmetry, ..self.series } }
    }

    /// Stops each dig at a number of clues drawn from `clues`, so the puzzles need not be minimal.
    /// A dig that cannot get into the range gives no puzzle.
    ///
    /// # Errors
    ///
    /// No count in the range is within reach, with the symmetry that has been set so far.
    ///
    /// ```
    /// let generator = ninefold_generate::Generator::new(7).with_clues(40..=40)?;
    /// assert!(generator.puzzles().take(10).all(|puzzle| puzzle.grid().clue_count() == 40));
    /// # Ok::<(), ninefold_generate::CluesError>(())
    /// ```
    pub fn with_clues(self, clues: RangeInclusive<usize>) -> Result<Generator, CluesError> {
        Ok(Generator { series: self.series.with_clues(clues)? })
    }

    /// The whole series, from number 0.
    pub fn puzzles(&self) -> impl Iterator<Item = Puzzle> + use<> {
        // Batches grow, so that a caller who wants only a few does not wait for many.
        let after =
            |last: &Range<u64>| Some(last.end..last.end + last.end.min(SIDE_BY_SIDE as u64));
        let generator = self.clone();
        let first = self.series.is_feasible().then_some(0..8);
        std::iter::successors(first, after).flat_map(move |numbers| generator.batch(numbers))
    }

    /// The puzzles with these numbers, so that threads can share a series out.
    ///
    /// It is at its quickest with some hundreds of numbers or more.
    pub fn batch(&self, numbers: Range<u64>) -> Vec<Puzzle> {
        self.attempts(numbers).into_iter().flatten().collect()
    }

    /// Like [`Generator::batch`], with a gap for each dig that missed the range of clues.
    pub fn attempts(&self, numbers: Range<u64>) -> Vec<Option<Puzzle>> {
        let (series, targets) = (&self.series, self.series.targets());
        let leaders = series.symmetry.leaders(Shape::CLASSIC);
        let leaders = Vec::from_iter(leaders.into_iter().map(|cell| Cell::ALL[cell]));
        let begin = |number| {
            let (mut rng, mut orbits) = (series.rng(number), leaders.clone());
            let solution = random_solution(&mut rng);
            orbits.shuffle(&mut rng);
            let quota = targets.choose(&mut rng).copied();
            Dig::new(&Puzzle { grid: solution.into(), solution }, series.symmetry, &orbits, quota)
        };
        let wanted = |puzzle: Puzzle| series.admits(puzzle.grid().clue_count()).then_some(puzzle);
        dig_all(numbers.map(begin)).into_iter().map(wanted).collect()
    }
}
