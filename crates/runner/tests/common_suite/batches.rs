//! A report must not depend on the length of its batch, its place there or its neighbours.
//!
//! The `simd` crate's own tests carry these on past twice its widest vector.

use ninefold_core::{Grid, Limits, Report, Solver, Status};

use crate::random::{puzzles, puzzles_that_are};
use crate::{CROWD, batch, every_level, every_solver};

fn one_by_one(solver: &mut dyn Solver, grids: &[Grid], limits: Limits) -> Vec<Report> {
    grids.iter().map(|grid| solver.solve(grid, limits)).collect()
}

#[test]
fn every_length_gives_the_reports_of_lone_puzzles() {
    let puzzles = &puzzles()[..CROWD];
    for (name, mut solver) in every_solver() {
        for limits in [Limits::FIRST, Limits::UNIQUE, Limits::ALL.with_max_nodes(4)] {
            let alone = one_by_one(solver.as_mut(), puzzles, limits);
            for length in 0..=puzzles.len() {
                let together = batch(solver.as_mut(), &puzzles[..length], limits);
                assert_eq!(together, alone[..length], "{name} on {length} puzzles");
            }
        }
    }
}

#[test]
fn a_broken_puzzle_in_any_lane_spoils_no_other() {
    let sound: Vec<Grid> = puzzles_that_are(Status::Unique).cycle().take(CROWD).collect();
    let mut broken = puzzles_that_are(Status::Invalid)
        .chain(puzzles_that_are(Status::Unsolvable))
        .chain([Grid::EMPTY])
        .cycle();
    for (name, mut solver) in every_level() {
        let alone = one_by_one(solver.as_mut(), &sound, Limits::UNIQUE);
        for length in [1, 2, CROWD] {
            for (lane, broken) in (0..length).zip(&mut broken) {
                let (mut grids, mut expected) =
                    (sound[..length].to_vec(), alone[..length].to_vec());
                grids[lane] = broken;
                expected[lane] = solver.solve(&broken, Limits::UNIQUE);
                let reports = batch(solver.as_mut(), &grids, Limits::UNIQUE);
                assert_eq!(reports, expected, "{name} with {broken} at {lane} of {length}");
            }
        }
    }
}
