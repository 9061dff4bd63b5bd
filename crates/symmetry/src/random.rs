use std::iter;

use ninefold_core::{Grid, GridRef, Shape};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use rand_pcg::{Pcg32, Pcg64Mcg};

use crate::{Transform, variant};

/// A random equivalent of `grid`: what the first of [`Transform::random`] makes of it.
#[must_use]
pub fn shuffle(grid: &Grid, seed: u64) -> Grid {
    draw(Shape::CLASSIC, &mut generator(grid.into(), seed)).apply(grid)
}

impl Transform {
    /// An endless series of transforms for a grid or a board, each drawn uniformly from all there are.
    ///
    /// The series depends on the puzzle as well as the seed. So one seed disguises each puzzle of a
    /// collection in its own way, wherever in the collection it stands.
    ///
    /// ```
    /// use ninefold_core::Grid;
    /// use ninefold_symmetry::Transform;
    ///
    /// let puzzle: Grid = format!("123{}", ".".repeat(78)).parse()?;
    /// for transform in Transform::random(&puzzle, 7).take(3) {
    ///     let copy = transform.apply(&puzzle);
    ///     assert_eq!(transform.inverse().apply(&copy), puzzle);
    /// }
    /// # Ok::<(), ninefold_core::BoardError>(())
    /// ```
    pub fn random<'a, P: Into<GridRef<'a>>>(
        puzzle: P,
        seed: u64,
    ) -> impl Iterator<Item = Transform> + use<P> {
        let puzzle = puzzle.into();
        let (shape, mut rng) = (puzzle.shape(), generator(puzzle, seed));
        let variant = match puzzle {
            GridRef::Board(board) if !board.rules().is_plain() => Some(board.rules().clone()),
            _ => None,
        };
        iter::repeat_with(move || match &variant {
            Some(rules) => variant::draw(rules, &mut rng),
            None => draw(shape, &mut rng),
        })
    }
}

fn draw(shape: Shape, rng: &mut Pcg64Mcg) -> Transform {
    if shape == Shape::CLASSIC {
        return Transform::numbered(rng.random_range(0..Transform::COUNT));
    }
    let (size, mut transform) = (shape.size(), Transform::identity(shape));
    transform.transposed = shape.box_rows() == shape.box_columns() && rng.random();
    shuffle_lines(&mut transform.rows[..size], shape.box_rows(), rng);
    shuffle_lines(&mut transform.columns[..size], shape.box_columns(), rng);
    transform.labels[1..=size].shuffle(rng);
    transform
}

/// Shuffles `lines`, but keeps each band of `height` together.
fn shuffle_lines(lines: &mut [u8], height: usize, rng: &mut impl Rng) {
    let mut bands = Vec::from_iter(lines.chunks(height).map(<[u8]>::to_vec));
    bands.shuffle(rng);
    bands.iter_mut().for_each(|band| band.shuffle(rng));
    lines.copy_from_slice(&bands.concat());
}

/// Stirs the puzzle into the seed, nine values at a time, and then any marks. The standard hashers
/// do not promise the same result on every platform and release.
#[inline(always)]
fn generator(puzzle: GridRef<'_>, seed: u64) -> Pcg64Mcg {
    let decimal =
        |row: &[u8; 9]| row.iter().fold(0, |number, &value| number * 10 + u64::from(value));
    let stir = |mut rng: Pcg64Mcg, word| seeded(rng.next_u64() ^ word);
    let (rows, rest) = puzzle.values().as_chunks();
    let marks = puzzle.marks().unwrap_or_default().iter().map(|set| set.bits().into());
    let words = rows.iter().map(decimal).chain(rest.iter().map(|&value| value.into()));
    words.chain(marks).fold(seeded(seed), stir)
}

/// What `Pcg64Mcg::seed_from_u64` gives, which is four words of this PCG stream, but inlined.
#[inline(always)]
fn seeded(seed: u64) -> Pcg64Mcg {
    const INCREMENT: u64 = 0xa176_54e4_6fbe_17f3;
    Pcg64Mcg::new(Pcg32::new(seed.wrapping_sub(INCREMENT), INCREMENT / 2).random())
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn the_inlined_seeding_is_the_librarys() {
        for seed in [0, 1, 1 << 63, u64::MAX] {
            assert_eq!(seeded(seed), Pcg64Mcg::seed_from_u64(seed));
        }
    }
}
