use ninefold_core::{Clash, End, Grid, Limits, Report, Solution, Solver};
use ninefold_simd::Simd;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::clues::Clues;
use crate::dig::{Dig, dig_all};
use crate::{Puzzle, Symmetry};

/// Why a grid cannot be minimized.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotUnique {
    /// Two clues clash.
    #[error(transparent)]
    Invalid(Clash),
    /// The clues do not clash, but nothing completes them.
    #[error("the puzzle has no solution")]
    Unsolvable,
    /// There are at least two solutions.
    #[error("the puzzle has more than one solution")]
    Multiple,
}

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
    let mut reports = Vec::new();
    Simd::new().solve_batch(grids, Limits::UNIQUE, &mut reports);
    let digs = grids.iter().zip(&reports).filter_map(|(grid, report)| {
        only_solution(report).ok().map(|solution| begin(grid, solution))
    });
    let mut dug = dig_all(digs).into_iter();
    let mut next = || dug.next().expect("each unique grid was dug");
    reports.iter().map(|report| only_solution(report).map(|_| next())).collect()
}

fn only_solution(report: &Report) -> Result<Solution, NotUnique> {
    match (report.end(), report.solution()) {
        (End::Invalid(clash), _) => Err(NotUnique::Invalid(clash)),
        (_, None) => Err(NotUnique::Unsolvable),
        (_, Some(&solution)) if report.count() == 1 => Ok(solution),
        _ => Err(NotUnique::Multiple),
    }
}

/// The grid itself seeds the order of its cells. Any one order for all grids would leave the same
/// cells blank in each.
fn begin(grid: &Grid, solution: Solution) -> Dig {
    let seed = grid
        .values()
        .iter()
        .fold(0u64, |seed, &value| seed.wrapping_mul(11).wrapping_add(value.into()));
    let mut cells: Vec<_> = grid.clues().map(|(cell, _)| cell).collect();
    cells.shuffle(&mut Pcg64Mcg::seed_from_u64(seed));
    Dig::new(Clues::new(*grid, solution), Symmetry::None, cells)
}
