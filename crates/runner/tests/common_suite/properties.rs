//! Every solver against the reference, on seeded grids.

use std::num::NonZeroU64;
use std::ops::ControlFlow::Continue;

use ninefold_core::{End, Limits, Status};
use ninefold_operations::Strategy;
use ninefold_runner::{solve_all, solve_with};

use crate::random::{CASES, puzzles};
use crate::{batch, checked, every_level, every_solver};

#[test]
fn statuses_agree_with_the_reference() {
    for mut solver in every_solver() {
        for case in CASES.iter() {
            let status = checked(&mut solver, &case.puzzle, Limits::UNIQUE).status();
            assert_eq!(status, case.status, "{} on {}", solver.0, case.puzzle);
        }
    }
}

#[test]
fn a_list_has_each_solution_once() {
    for (name, mut solver) in every_solver() {
        for case in CASES.iter() {
            let mut listed = Vec::new();
            let report = solver.list(&case.puzzle, Limits::ALL, &mut |solution| {
                listed.push(*solution.grid());
                Continue(())
            });
            assert_eq!(report.solution().map(|first| first.grid()), listed.first(), "{name}");
            assert_eq!(report.count(), listed.len() as u64, "{name} on {}", case.puzzle);
            listed.sort();
            assert_eq!(listed, case.solutions, "{name} on {}", case.puzzle);
        }
    }
}

#[test]
fn counts_stop_exactly_at_the_limit() {
    for (name, mut solver) in every_solver() {
        for limit in [1, 2, 7, u64::MAX] {
            let limits = Limits::up_to(NonZeroU64::new(limit).unwrap());
            let mut reports = batch(solver.as_mut(), &puzzles(), limits);
            solver.count_batch(&puzzles(), limits, &mut reports);
            assert_eq!(reports.len(), 2 * CASES.len(), "{name}");
            for (case, report) in CASES.iter().cycle().zip(reports) {
                let count = limit.min(case.solutions.len() as u64);
                assert_eq!(report.count(), count, "{name} on {}", case.puzzle);
                assert_eq!(
                    report.end() == End::Enough,
                    count == limit,
                    "{name} on {}",
                    case.puzzle
                );
            }
        }
    }
}

#[test]
fn a_budget_allows_exactly_that_many_nodes() {
    for mut solver in every_solver() {
        for puzzle in puzzles().iter().take(80) {
            let free = solver.1.solve(puzzle, Limits::UNIQUE);
            let mut within =
                |nodes| checked(&mut solver, puzzle, Limits::UNIQUE.with_max_nodes(nodes));
            let just_enough = within(free.nodes());
            let one_short = free.nodes().checked_sub(1).map(within);
            assert_eq!(just_enough, free, "{} on {puzzle}", solver.0);
            if let Some(report) = one_short {
                assert_eq!(report.status(), Status::GaveUp, "{} on {puzzle}", solver.0);
                assert_eq!(report.nodes(), free.nodes() - 1, "{} on {puzzle}", solver.0);
            }
        }
    }
}

#[test]
fn every_level_gives_the_same_reports() {
    let expected = batch(Strategy::default().solver().as_mut(), &puzzles(), Limits::UNIQUE);
    for (name, mut solver) in every_level() {
        assert_eq!(batch(solver.as_mut(), &puzzles(), Limits::UNIQUE), expected, "{name}");
    }
}

#[test]
fn threads_change_nothing() {
    for strategy in Strategy::ALL {
        let expected = batch(strategy.solver().as_mut(), &puzzles(), Limits::UNIQUE);
        for threads in [1, 3] {
            let reports = solve_with(*strategy, &puzzles(), Limits::UNIQUE, threads);
            assert_eq!(reports, expected, "{strategy} on {threads} threads");
        }
    }
    assert_eq!(solve_all(&[]), []);
}
