use std::iter;

use ninefold_core::Grid;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::Transform;

/// A random equivalent of `grid`: what the first of [`Transform::random`] makes of it.
#[must_use]
pub fn shuffle(grid: &Grid, seed: u64) -> Grid {
    draw(&mut generator(grid, seed)).apply(grid)
}

impl Transform {
    /// An endless series of transforms for `grid`, each drawn uniformly from all there are.
    ///
    /// The series depends on the grid as well as the seed. So one seed disguises each puzzle of a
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
    pub fn random(grid: &Grid, seed: u64) -> impl Iterator<Item = Transform> + use<> {
        let mut rng = generator(grid, seed);
        iter::repeat_with(move || draw(&mut rng))
    }
}

fn draw(rng: &mut Pcg64Mcg) -> Transform {
    Transform::numbered(rng.random_range(0..Transform::COUNT))
}

/// Stirs the grid into the seed, a row at a time. The standard hashers do not promise the same
/// result on every platform and release.
fn generator(grid: &Grid, seed: u64) -> Pcg64Mcg {
    grid.values().chunks_exact(9).fold(Pcg64Mcg::seed_from_u64(seed), |mut rng, row| {
        let row = row.iter().fold(0, |number, &value| number * 10 + u64::from(value));
        Pcg64Mcg::seed_from_u64(rng.random::<u64>() ^ row)
    })
}
