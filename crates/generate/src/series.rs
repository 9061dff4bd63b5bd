//! What a generator of any size is asked for, and where its randomness comes from.

use std::ops::RangeInclusive;

use ninefold_core::Shape;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::Symmetry;
use crate::quota::Quota;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Series {
    pub(crate) shape: Shape,
    pub(crate) seed: u64,
    pub(crate) symmetry: Symmetry,
    /// The fewest clues and the most, unless the puzzles are to be minimal.
    pub(crate) clues: Option<(usize, usize)>,
}

/// Why no puzzle can be made with so many clues.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CluesError {
    /// The range has none of the counts that digging reaches.
    #[error(
        "{shape} puzzles{} can be made with {fewest} to {} clues",
        with(*symmetry),
        shape.cells()
    )]
    #[non_exhaustive]
    OutOfReach {
        /// The puzzles' shape.
        shape: Shape,
        /// Their symmetry.
        symmetry: Symmetry,
        /// The fewest clues within reach.
        fewest: usize,
    },
    /// The symmetry's orbits add up to no count in the range.
    #[error("{symmetry} symmetry places clues {} at a time; the next count that it allows is {next}", symmetry.order())]
    #[non_exhaustive]
    Uneven {
        /// The symmetry.
        symmetry: Symmetry,
        /// The first count above the range to which they do.
        next: usize,
    },
}

fn with(symmetry: Symmetry) -> String {
    if symmetry == Symmetry::None { String::new() } else { format!(" with {symmetry} symmetry") }
}

impl Series {
    pub(crate) const fn new(shape: Shape, seed: u64) -> Series {
        Series { shape, seed, symmetry: Symmetry::None, clues: None }
    }

    pub(crate) fn with_clues(self, clues: RangeInclusive<usize>) -> Result<Series, CluesError> {
        let Series { shape, symmetry, .. } = self;
        let series = Series { clues: Some((*clues.start(), *clues.end())), ..self };
        let fewest = self.fewest_clues();
        match Quota::leaving(*clues.end()..=usize::MAX, shape, symmetry).next() {
            _ if series.is_feasible() => Ok(series),
            Some((next, _)) if *clues.end() >= fewest && !clues.is_empty() => {
                Err(CluesError::Uneven { symmetry, next })
            }
            _ => Err(CluesError::OutOfReach { shape, symmetry, fewest }),
        }
    }

    pub(crate) fn is_feasible(&self) -> bool {
        self.clues.is_none() || !self.targets().is_empty()
    }

    /// A quota for each count that a dig may aim at. A full grid is one only if nothing else is.
    pub(crate) fn targets(&self) -> Vec<Quota> {
        let Some((fewest, most)) = self.clues else { return Vec::new() };
        let counts = fewest.max(self.fewest_clues())..=most;
        let reached = Quota::leaving(counts, self.shape, self.symmetry);
        let mut targets: Vec<_> = reached.map(|(_, quota)| quota).collect();
        if targets.len() > 1 && most >= self.shape.cells() {
            targets.pop();
        }
        targets
    }

    pub(crate) fn admits(&self, clues: usize) -> bool {
        self.clues.is_none_or(|(fewest, most)| (fewest..=most).contains(&clues))
    }

    /// The fewest clues that digging reaches within seconds, or on 25×25 within a minute. These are
    /// measured: puzzles with fewer exist, but each clue less makes them many times as rare.
    fn fewest_clues(&self) -> usize {
        // With clues one, two and four at a time.
        let by_order = match self.shape.size() {
            4 => [4, 4, 4],
            6 => [8, 8, 8],
            8 => [16, 18, 20],
            9 => [20, 22, 24],
            10 => [29, 32, 36],
            12 => [44, 48, 52],
            16 => [88, 96, 100],
            _ => [260, 282, 288],
        };
        by_order[self.symmetry.order().ilog2() as usize]
    }

    /// The randomness of the puzzle with this number.
    pub(crate) fn rng(&self, number: u64) -> Pcg64Mcg {
        // Scrambled, so that neighbouring seeds do not give the same series in another order.
        let key = Pcg64Mcg::seed_from_u64(self.seed).next_u64();
        Pcg64Mcg::seed_from_u64(key ^ number)
    }
}

/// The randomness for minimizing a puzzle, seeded by its own values. Any one order of cells for all
/// puzzles would leave the same cells blank in each.
pub(crate) fn rng_of(values: &[u8]) -> Pcg64Mcg {
    let stir = |seed: u64, &value: &u8| seed.wrapping_mul(11).wrapping_add(value.into());
    Pcg64Mcg::seed_from_u64(values.iter().fold(0, stir))
}
