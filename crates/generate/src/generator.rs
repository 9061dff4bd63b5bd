use std::ops::Range;

use ninefold_core::Cell;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::dig::{Dig, SIDE_BY_SIDE, dig_all};
use crate::fill::random_solution;
use crate::{Puzzle, Symmetry};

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
    seed: u64,
    symmetry: Symmetry,
}

impl Generator {
    /// The series for `seed`, with no symmetry.
    pub const fn new(seed: u64) -> Generator {
        Generator { seed, symmetry: Symmetry::None }
    }

    /// Gives the clues a pattern. The puzzles are then minimal only as far as the pattern allows:
    /// no clue can be taken out together with its images.
    #[must_use]
    pub const fn with_symmetry(self, symmetry: Symmetry) -> Generator {
        Generator { symmetry, ..self }
    }

    /// The whole series, from number 0.
    pub fn puzzles(&self) -> impl Iterator<Item = Puzzle> + use<> {
        // Batches grow, so that a caller who wants only a few does not wait for many.
        let after =
            |last: &Range<u64>| Some(last.end..last.end + last.end.min(SIDE_BY_SIDE as u64));
        let generator = self.clone();
        std::iter::successors(Some(0..8), after).flat_map(move |numbers| generator.batch(numbers))
    }

    /// The puzzles with these numbers, so that threads can share a series out.
    ///
    /// It is at its quickest with some hundreds of numbers or more.
    pub fn batch(&self, numbers: Range<u64>) -> Vec<Puzzle> {
        // Scrambled, so that neighbouring seeds do not give the same series in another order.
        let key = Pcg64Mcg::seed_from_u64(self.seed).next_u64();
        let orbits = self.symmetry.leaders();
        dig_all(numbers.map(|number| self.begin(key ^ number, orbits.clone())))
    }

    fn begin(&self, seed: u64, mut orbits: Vec<Cell>) -> Dig {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let solution = random_solution(&mut rng);
        orbits.shuffle(&mut rng);
        Dig::new(&Puzzle { grid: solution.into(), solution }, self.symmetry, &orbits)
    }
}
