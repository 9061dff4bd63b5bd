//! One suite for every strategy, and for the vector engine at every level that this processor has.

mod batches;
mod cases;
mod properties;
mod random;
mod reference;
mod traps;

use ninefold_core::{Grid, Limits, Report, Solver};
use ninefold_operations::Strategy;
use ninefold_simd::{Level, Simd};

/// A batch for which the vector engine uses its lanes. It takes a short one a puzzle at a time.
const CROWD: usize = 80;

/// A solver with the name to blame in a failed assertion.
type Named = (String, Box<dyn Solver>);

fn every_level() -> impl Iterator<Item = Named> {
    Level::available()
        .into_iter()
        .map(|level| (format!("simd on {level}"), Box::new(Simd::with_level(level)) as _))
}

fn every_solver() -> impl Iterator<Item = Named> {
    let strategies = Strategy::ALL.iter().map(|strategy| (strategy.to_string(), strategy.solver()));
    strategies.chain(every_level())
}

/// A grid from its line, which may leave out its last blanks.
fn grid(line: &str) -> Grid {
    format!("{line:.<81}").parse().unwrap()
}

fn batch(solver: &mut dyn Solver, grids: &[Grid], limits: Limits) -> Vec<Report> {
    let mut reports = Vec::new();
    solver.solve_batch(grids, limits, &mut reports);
    reports
}

/// The report on `puzzle`, which must be the same alone and in a crowd, and hold a true solution
/// exactly when it counts one.
#[track_caller]
fn checked((name, solver): &mut Named, puzzle: &Grid, limits: Limits) -> Report {
    let report = solver.solve(puzzle, limits);
    let mut crowd = vec![grid(cases::CLASSIC_SOLUTION); CROWD];
    crowd[7] = *puzzle;
    assert_eq!(batch(solver.as_mut(), &crowd, limits)[7], report, "{name} in a batch on {puzzle}");
    let solves = report.solution().map(|solution| puzzle.is_solved_by(solution.grid()));
    assert_eq!(solves, (report.count() > 0).then_some(true), "{name} on {puzzle}");
    report
}
