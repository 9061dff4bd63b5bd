//! Sparse grids on which a search can run away.

use ninefold_core::{Grid, Limits, Status};

use crate::{checked, every_level, every_solver, grid};

/// Each trap with the name of its status.
fn traps() -> impl Iterator<Item = (Grid, &'static str)> {
    include_str!("traps.txt").lines().filter(|line| !line.starts_with('#')).map(|line| {
        let (puzzle, status) = line.split_once(' ').unwrap();
        (grid(puzzle), status)
    })
}

#[test]
fn a_strategy_is_right_or_says_that_it_gave_up() {
    const BUDGET: u64 = 5000;
    for mut solver in every_solver() {
        for (trap, status) in traps() {
            let report = checked(&mut solver, &trap, Limits::UNIQUE.with_max_nodes(BUDGET));
            if report.status() == Status::GaveUp {
                assert_eq!(report.nodes(), BUDGET, "{} on {trap}", solver.0);
            } else {
                assert_eq!(report.status().name(), status, "{} on {trap}", solver.0);
            }
        }
    }
}

#[test]
fn the_vector_engine_escapes_every_trap_in_any_disguise() {
    // Far more than an escape takes, and far less than a runaway.
    let limits = Limits::UNIQUE.with_max_nodes(100_000);
    for mut solver in every_level() {
        for (trap, status) in traps() {
            for puzzle in (0..3).map(|seed| ninefold_symmetry::shuffle(&trap, seed)).chain([trap]) {
                let report = checked(&mut solver, &puzzle, limits);
                assert_eq!(report.status().name(), status, "{} on {puzzle}", solver.0);
            }
        }
    }
}
