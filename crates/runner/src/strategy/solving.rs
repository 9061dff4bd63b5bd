//! Solving grids that are already in memory.

use std::num::NonZeroU64;

use ninefold_core::{End, Grid, Limits, Report};
use rayon::prelude::*;

use super::Strategy;

/// Vector lanes stand idle at the end of each batch, so batches are long. Past this length there is
/// more to gain from threads that can share out the rest.
const LARGEST_BATCH: usize = 8192;

/// Solves `grid`, and finds out whether the solution is unique.
///
/// ```
/// use ninefold_core::{Grid, Status};
/// use ninefold_runner::strategy::solve;
///
/// let puzzle: Grid =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let report = solve(&puzzle);
/// assert_eq!(report.status(), Status::Unique);
/// assert!(report.solution().unwrap().to_string().starts_with("534678912"));
/// # Ok::<(), ninefold_core::GridError>(())
/// ```
pub fn solve(grid: &Grid) -> Report {
    Strategy::default().solver().solve(grid, Limits::UNIQUE)
}

/// How many solutions `grid` has, counting no further than `limit`. Clashing clues have none.
///
/// ```
/// use ninefold_core::Grid;
/// use ninefold_runner::strategy::count;
///
/// let puzzle: Grid =
///     "..917.....2.6....18..2.....2....6.53....51..9..5.4..8..4....7....6...32.7....39..".parse()?;
/// assert_eq!(count(&puzzle, 1000), 198);
/// assert_eq!(count(&Grid::EMPTY, 1000), 1000);
/// # Ok::<(), ninefold_core::GridError>(())
/// ```
pub fn count(grid: &Grid, limit: u64) -> u64 {
    let Some(limit) = NonZeroU64::new(limit) else { return 0 };
    let mut reports = Vec::new();
    Strategy::default().solver().count_batch(&[*grid], Limits::up_to(limit), &mut reports);
    reports[0].count()
}

/// What [`solve`] says of each grid, in order. It uses every core and every vector lane, so it is
/// many times faster than a loop.
///
/// ```
/// use ninefold_core::{Grid, Status};
/// use ninefold_runner::strategy::solve_all;
///
/// let clashing: Grid = format!("{:.<81}", "11").parse()?;
/// let reports = solve_all(&[Grid::EMPTY, clashing]);
/// assert_eq!(reports[0].status(), Status::Multiple);
/// assert_eq!(reports[1].status(), Status::Invalid);
/// # Ok::<(), ninefold_core::GridError>(())
/// ```
pub fn solve_all(grids: &[Grid]) -> Vec<Report> {
    Strategy::default().solve_all(grids, Limits::UNIQUE)
}

impl Strategy {
    /// Like [`solve_all`], with this strategy and these limits.
    ///
    /// The threads are those of the current rayon pool, which by default has one for each core.
    pub fn solve_all(self, grids: &[Grid], limits: Limits) -> Vec<Report> {
        let mut reports = Vec::new();
        self.solve_all_into(grids, limits, &mut reports);
        reports
    }

    /// Overwrites `reports`, so that a caller who is timing can reuse its memory.
    pub(crate) fn solve_all_into(self, grids: &[Grid], limits: Limits, reports: &mut Vec<Report>) {
        let size = grids.len().div_ceil(rayon::current_num_threads()).clamp(1, LARGEST_BATCH);
        reports.resize(grids.len(), Report::new(None, 0, 0, End::GaveUp));
        grids.par_chunks(size).zip(reports.par_chunks_mut(size)).for_each_init(
            || (self.solver(), Vec::new()),
            |(solver, batch), (grids, reports)| {
                batch.clear();
                solver.solve_batch(grids, limits, batch);
                reports.copy_from_slice(batch);
            },
        );
    }
}
