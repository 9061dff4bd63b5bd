use std::sync::atomic::AtomicBool;

use ninefold_core::{AnyGrid, Defect, Grid, GridRef, Limits, Puzzles, Report};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::dig::{Plan, dig_all, givens, solve};
use crate::quota::Quota;
use crate::{Puzzle, Symmetry};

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
/// use ninefold_core::{Defect, Grid};
/// use ninefold_generate::minimize;
///
/// let grid: Grid =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// assert!(minimize(&grid)?.grid().clue_count() < grid.clue_count());
/// assert_eq!(minimize(&Grid::EMPTY), Err(Defect::Multiple(None)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn minimize(grid: &Grid) -> Result<Puzzle, Defect> {
    minimize_batch(Puzzles::Classic(&[*grid]), None, &AtomicBool::new(false)).remove(0)
}

/// Minimizes many grids, much more quickly, or boards. The givens of a pencil-mark puzzle are the
/// marks that it lacks.
///
/// A puzzle that is not proved unique within `max_nodes` gives [`Defect::GaveUp`]. That bounds the
/// search for each given of a board too. Results that come once `cancel` is set are still true, but
/// do not repeat.
pub fn minimize_batch(
    puzzles: Puzzles<'_>,
    max_nodes: Option<u64>,
    cancel: &AtomicBool,
) -> Vec<Result<Puzzle, Defect>> {
    let limits = max_nodes.into_iter().fold(Limits::UNIQUE, Limits::with_max_nodes);
    dig_each(puzzles, None, limits, cancel)
}

/// Whether each puzzle needs all its givens, unless it is not unique, or that is too dear to tell.
pub fn are_minimal(puzzles: Puzzles<'_>, cancel: &AtomicBool) -> Vec<Option<bool>> {
    let dug = dig_each(puzzles, Some(Quota::at_most(1)), Limits::UNIQUE, cancel);
    let verdicts = puzzles.iter().zip(dug).map(|(puzzle, dug)| {
        let dug = dug.ok()?;
        let [before, after] = [puzzle, dug.givens()].map(|it| givens(it, Symmetry::None).len());
        let has_spare = after < before;
        (has_spare || !dug.has_unproven_clues).then_some(!has_spare)
    });
    verdicts.collect()
}

fn dig_each(
    puzzles: Puzzles<'_>,
    quota: Option<Quota>,
    limits: Limits,
    cancel: &AtomicBool,
) -> Vec<Result<Puzzle, Defect>> {
    let plan = |(puzzle, report): (GridRef<'_>, Report<AnyGrid>)| {
        // Any one order of cells for all puzzles would leave the same cells blank in each.
        let stir = |seed: u64, &value: &u8| seed.wrapping_mul(11).wrapping_add(value.into());
        let mut rng = Pcg64Mcg::seed_from_u64(puzzle.values().iter().fold(0, stir));
        let puzzle = Puzzle::new(puzzle.into(), report.into_only_solution()?);
        Ok(Plan { quota, ..Plan::new(puzzle, Symmetry::None, &mut rng) })
    };
    let mut plans =
        Vec::from_iter(puzzles.iter().zip(solve(puzzles.iter(), limits, cancel)).map(plan));
    dig_all(plans.iter_mut().flatten(), limits, cancel);
    plans.into_iter().map(|plan| plan.map(|plan| plan.puzzle)).collect()
}
