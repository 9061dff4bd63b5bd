use ninefold_core::Grid;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::dig::{Dig, dig_all};
use crate::{NotUnique, Puzzle, Symmetry};

/// Takes clues out of `grid` until every one that is left is needed.
///
/// The result depends only on the grid. It is one of the minimal puzzles inside it, and seldom the
/// one with the fewest clues.
///
/// # Errors
///
/// The grid does not have exactly one solution.
///
/// ```
/// use ninefold_core::Grid;
/// use ninefold_generate::{NotUnique, minimize};
///
/// let grid: Grid =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// assert!(minimize(&grid)?.grid().clue_count() < grid.clue_count());
/// assert_eq!(minimize(&Grid::EMPTY), Err(NotUnique::Multiple));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn minimize(grid: &Grid) -> Result<Puzzle, NotUnique> {
    minimize_batch(&[*grid])[0]
}

/// What [`minimize`] gives for each grid, in order, but much more quickly.
pub fn minimize_batch(grids: &[Grid]) -> Vec<Result<Puzzle, NotUnique>> {
    let mut results = Puzzle::from_grids(grids);
    let minimal = dig_all(results.iter().flatten().map(begin));
    results.iter_mut().flatten().zip(minimal).for_each(|(puzzle, minimal)| *puzzle = minimal);
    results
}

/// The grid itself seeds the order of its cells. Any one order for all grids would leave the same
/// cells blank in each.
fn begin(puzzle: &Puzzle) -> Dig {
    let grid = puzzle.grid();
    let seed = grid
        .values()
        .iter()
        .fold(0u64, |seed, &value| seed.wrapping_mul(11).wrapping_add(value.into()));
    let mut cells: Vec<_> = grid.clues().map(|(cell, _)| cell).collect();
    cells.shuffle(&mut Pcg64Mcg::seed_from_u64(seed));
    Dig::new(puzzle, Symmetry::None, &cells)
}
