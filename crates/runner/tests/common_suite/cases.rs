//! Small inputs that have broken other solvers, each with its right value.

use std::num::NonZeroU64;
use std::ops::ControlFlow::{Break, Continue};

use ninefold_core::{End, Grid, Limits, Report, Status};
use ninefold_operations::Strategy;

use crate::{checked, every_level, every_solver, grid};

pub(crate) const CLASSIC: &str =
    "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
pub(crate) const CLASSIC_SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// It circulates as an example puzzle, but has 198 solutions.
const FLAWED_EXAMPLE: &str =
    "009170000020600001800200000200006053000051009005040080040000700006000320700003900";
const TWO_SOLUTIONS: &str =
    "349618572782359...651742389273895...195476238864231957527164893918523764436987125";
const AGAINST_BACKTRACKING: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";

fn solution(report: &Report) -> String {
    report.solution().unwrap().to_string()
}

#[test]
fn a_proper_puzzle_is_unique() {
    let last_cell_blank = &CLASSIC_SOLUTION[..80];
    for mut solver in every_solver() {
        for puzzle in [CLASSIC, CLASSIC_SOLUTION, last_cell_blank] {
            let report = checked(&mut solver, &grid(puzzle), Limits::UNIQUE);
            assert_eq!(report.status(), Status::Unique, "{} on {puzzle}", solver.0);
            assert_eq!(solution(&report), CLASSIC_SOLUTION, "{} on {puzzle}", solver.0);
        }
    }
}

#[test]
fn the_first_solution_is_not_called_unique() {
    for mut solver in every_solver() {
        for puzzle in [CLASSIC, FLAWED_EXAMPLE] {
            let report = checked(&mut solver, &grid(puzzle), Limits::FIRST);
            assert_eq!(report.status(), Status::Solved, "{} on {puzzle}", solver.0);
        }
    }
}

#[test]
fn counts_are_exact() {
    let sixteen_clues =
        ".1....7.....3..2...7...........71...6......4.3........4..5....3.2..8...........6.";
    for mut solver in every_solver() {
        for (puzzle, count) in [(TWO_SOLUTIONS, 2), (FLAWED_EXAMPLE, 198), (sixteen_clues, 10_106)]
        {
            let naive = solver.0 == "backtrack" && puzzle == sixteen_clues;
            let limits = if naive { Limits::ALL.with_max_nodes(100_000) } else { Limits::ALL };
            let report = checked(&mut solver, &grid(puzzle), limits);
            if naive {
                assert_eq!(report.status(), Status::GaveUp);
            } else {
                assert_eq!((report.count(), report.end()), (count, End::Exhausted), "{}", solver.0);
            }
        }
    }
}

#[test]
fn the_empty_grid_stops_at_the_limit() {
    let limits = Limits::up_to(NonZeroU64::new(1000).unwrap());
    for mut solver in every_solver() {
        let report = checked(&mut solver, &Grid::EMPTY, limits);
        assert_eq!((report.count(), report.end()), (1000, End::Enough), "{}", solver.0);
        assert_eq!(report.status(), Status::Multiple, "{}", solver.0);
    }
}

#[test]
fn clashing_clues_are_refused_without_a_search() {
    let swapped = format!("35{}", &CLASSIC_SOLUTION[2..]);
    for mut solver in every_solver() {
        for puzzle in [grid("11"), grid(&swapped)] {
            let refusal = Report::invalid(puzzle.validate().unwrap_err());
            for limits in [Limits::UNIQUE, Limits::UNIQUE.with_max_nodes(0)] {
                assert_eq!(checked(&mut solver, &puzzle, limits), refusal, "{}", solver.0);
            }
        }
    }
}

#[test]
fn backtracking_prints_what_tutorials_print() {
    let mut solver = "backtrack".parse::<Strategy>().unwrap().solver();
    assert_eq!(solver.solve(&grid(CLASSIC), Limits::FIRST).nodes(), 4208);
    let report = solver.solve(&grid(FLAWED_EXAMPLE), Limits::FIRST);
    assert_eq!(report.nodes(), 1432);
    assert_eq!(
        solution(&report),
        "369175842427689531851234697218796453634851279975342186143928765596417328782563914"
    );
    let report = solver.solve(&grid(AGAINST_BACKTRACKING), Limits::FIRST.with_max_nodes(100_000));
    assert_eq!(report.status(), Status::GaveUp);
}

#[test]
fn the_vector_engine_needs_no_budget() {
    for mut solver in every_level() {
        assert_eq!(
            solution(&checked(&mut solver, &grid(AGAINST_BACKTRACKING), Limits::UNIQUE)),
            "987654321246173985351928746128537694634892157795461832519286473472319568863745219"
        );
    }
}

#[test]
fn a_solver_remembers_nothing() {
    for (name, mut solver) in every_solver() {
        let before = solver.solve(&grid(CLASSIC), Limits::UNIQUE);
        assert_eq!(solver.solve(&grid("11"), Limits::UNIQUE).status(), Status::Invalid, "{name}");
        let overrun = solver.solve(&Grid::EMPTY, Limits::UNIQUE.with_max_nodes(5));
        assert_eq!(overrun.status(), Status::GaveUp, "{name}");
        solver.list(&grid(FLAWED_EXAMPLE), Limits::ALL, &mut |_| Break(()));
        assert_eq!(solver.solve(&grid(CLASSIC), Limits::UNIQUE), before, "{name}");
    }
}

#[test]
fn a_listener_can_stop_the_list() {
    for (name, mut solver) in every_solver() {
        let mut heard = 0;
        let report = solver.list(&grid(FLAWED_EXAMPLE), Limits::ALL, &mut |_| {
            heard += 1;
            if heard == 3 { Break(()) } else { Continue(()) }
        });
        assert_eq!((heard, report.count(), report.end()), (3, 3, End::Enough), "{name}");
    }
}
