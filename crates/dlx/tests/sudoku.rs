//! The Sudoku encoding.

use ninefold_core::{Grid, Limits, Solver, Status};
use ninefold_dlx::Dlx;

const MANY: &str =
    ".1....7.....3..2...7...........71...6......4.3........4..5....3.2..8...........6.";

#[test]
fn counts_every_solution() {
    let grid: Grid = MANY.parse().unwrap();
    let report = Dlx::new().solve(&grid, Limits::ALL);
    assert_eq!(report.count(), 10_106);
    assert!(grid.is_solved_by(report.solution().unwrap().grid()));
}

#[test]
fn a_search_cut_short_leaves_the_matrix_whole() {
    let (mut dlx, grid) = (Dlx::new(), MANY.parse().unwrap());
    let before = dlx.solve(&grid, Limits::UNIQUE);
    let overrun = dlx.solve(&Grid::EMPTY, Limits::UNIQUE.with_max_nodes(40));
    assert_eq!(overrun.status(), Status::GaveUp);
    assert_eq!(dlx.solve(&grid, Limits::UNIQUE), before);
}
