//! Every strategy at every size, against one another and against the plain rules.

use std::collections::BTreeSet;
use std::num::NonZeroU64;
use std::ops::ControlFlow::Continue;
use std::sync::atomic::AtomicBool;

use ninefold_core::search::{Search, Tally};
use ninefold_core::{Board, Candidates, Digit, Limits, Shape, Status};
use ninefold_generate::Generator;
use ninefold_operations::Strategy;

fn every_solver() -> impl Iterator<Item = (Strategy, Box<dyn Search>)> {
    Strategy::ALL.iter().filter_map(|&strategy| Some((strategy, strategy.search()?)))
}

fn shape(size: usize) -> Shape {
    Shape::of_size(size).unwrap()
}

/// Boards that even naive backtracking can finish: unique, with rows rubbed out, with pencil marks
/// in those rows, and with the right mark of one cell missing.
fn cases() -> Vec<Board> {
    let odd = [(3, 2), (2, 6)].map(|(rows, columns)| Shape::with_boxes(rows, columns).unwrap());
    let mut cases = Vec::new();
    for shape in Shape::SIZES.iter().copied().map(shape).chain(odd) {
        let (size, cells) = (shape.size(), shape.cells());
        let clues = cells - (cells / 2).min(6 * size);
        let series = Generator { shape, clues: Some(clues..=clues), ..Generator::new(1) };
        for puzzle in series.puzzles().take(2) {
            let mut rubbed = puzzle.solution().to_board().into_owned();
            shape.all_cells().take(2 * size).for_each(|cell| rubbed.clear(cell));
            let mut marks = Vec::from_iter(shape.all_cells().map(|cell| rubbed.allowed(cell)));
            marks[0] =
                Candidates::of_value(puzzle.solution().values()[0]) | Candidates::of_value(1);
            let marked = Board::empty(shape).with_marks(&marks).unwrap();

            let mut marks = Vec::from_iter(
                shape.all_cells().map(|cell| puzzle.givens().to_board().allowed(cell)),
            );
            let last = marks.iter().rposition(|marks| marks.len() > 1).unwrap();
            marks[last] -= Candidates::of_value(puzzle.solution().values()[last]);
            let spoilt = Board::empty(shape).with_marks(&marks).unwrap();
            cases.extend([puzzle.givens().to_board().into_owned(), rubbed, marked, spoilt]);
        }
    }
    cases
}

/// The solutions, each of which must be true and be listed once.
fn listed(solver: &mut dyn Search, board: &Board, limits: Limits) -> BTreeSet<Vec<u8>> {
    let mut all = BTreeSet::new();
    let mut keep = |solution: &Board| {
        assert!(board.is_solved_by(solution) && all.insert(solution.values().to_vec()), "{board}");
        Continue(())
    };
    let report = Tally::new(limits).listing(&mut keep).run(solver, board);
    assert_eq!(report.count(), all.len() as u64);
    all
}

#[test]
fn only_simd_takes_no_boards() {
    let without = Strategy::ALL.iter().filter(|strategy| strategy.search().is_none());
    assert!(without.map(|strategy| strategy.name()).eq(["simd"]));
}

#[test]
fn all_list_the_same_solutions() {
    let (mut solvers, mut counts) = (Vec::from_iter(every_solver()), BTreeSet::new());
    for board in cases() {
        let expected = listed(solvers[0].1.as_mut(), &board, Limits::ALL);
        for (strategy, solver) in &mut solvers[1..] {
            assert!(
                listed(solver.as_mut(), &board, Limits::ALL) == expected,
                "{strategy}: {board}"
            );
        }
        counts.insert(expected.len().min(2));
    }
    assert_eq!(counts, [0, 1, 2].into());
}

#[test]
fn the_empty_4x4_board_has_288_solutions() {
    for (strategy, mut solver) in every_solver() {
        let solutions = listed(solver.as_mut(), &Board::empty(shape(4)), Limits::ALL);
        assert_eq!(solutions.len(), 288, "{strategy}");
    }
}

#[test]
fn auto_counts_the_6x6_grids() {
    let mut board = Board::empty(shape(6));
    (0..6).for_each(|at| board.set(shape(6).cell(at), Digit::ALL[at]));
    let report = Strategy::default().search().unwrap().solve_board(&board, Limits::ALL);
    // The first row can be in any of 6! orders.
    assert_eq!(report.count() * 720, 28_200_960);
}

#[test]
fn a_budget_allows_exactly_that_many_nodes_and_reports_repeat() {
    let cases = cases();
    for (strategy, mut solver) in every_solver() {
        for board in cases.iter().filter(|board| board.shape().size() <= 12) {
            let free = solver.solve_board(board, Limits::UNIQUE);
            if let Some(fewer) = free.nodes().checked_sub(1) {
                let report = solver.solve_board(board, Limits::UNIQUE.with_max_nodes(fewer));
                assert_eq!(
                    (report.status(), report.nodes()),
                    (Status::GaveUp, fewer),
                    "{strategy}"
                );
            }
            let enough = solver.solve_board(board, Limits::UNIQUE.with_max_nodes(free.nodes()));
            assert_eq!(enough, free, "{strategy}: {board}");
        }
    }
}

#[test]
fn a_budget_or_a_flag_stops_the_largest_search() {
    let (empty, stop) = (Board::empty(shape(25)), AtomicBool::new(true));
    for (strategy, mut solver) in every_solver() {
        let report = solver.solve_board(&empty, Limits::ALL.with_max_nodes(1_000));
        assert_eq!((report.status(), report.nodes()), (Status::GaveUp, 1_000), "{strategy}");
        let report =
            Tally::new(Limits::ALL).cancelled_by(&stop).run(&mut solver, &Board::empty(shape(6)));
        assert_eq!((report.status(), report.nodes()), (Status::GaveUp, 0), "{strategy}");
    }
}

#[test]
fn givens_that_contradict_each_other_have_no_solution() {
    let all = Candidates::up_to(4);
    let marked = |first: Candidates| {
        Board::empty(shape(4)).with_marks(&[[first; 1].as_slice(), &[all; 15]].concat()).unwrap()
    };
    let mut against_its_marks = marked(all - Candidates::of_value(1));
    against_its_marks.set(shape(4).cell(0), Digit::ALL[0]);
    let no_four = Board::empty(shape(4)).with_marks(&[Candidates::up_to(3); 16]).unwrap();
    for (strategy, mut solver) in every_solver() {
        for board in [&marked(Candidates::NONE), &against_its_marks, &no_four] {
            assert_eq!(
                solver.solve_board(board, Limits::ALL).status(),
                Status::Unsolvable,
                "{strategy}"
            );
        }
        let clash = "11..............".parse().unwrap();
        assert_eq!(solver.solve_board(&clash, Limits::ALL).status(), Status::Invalid, "{strategy}");
    }
}

#[test]
fn the_two_that_learn_agree_on_hard_boards() {
    let solver = |name: &str| name.parse::<Strategy>().unwrap().search().unwrap();
    let (mut auto, mut sat) = (solver("auto"), solver("sat"));
    for puzzle in (Generator { shape: shape(12), ..Generator::new(2) }).puzzles().take(12) {
        let mut board = puzzle.givens().to_board().into_owned();
        assert_eq!(sat.solve_board(&board, Limits::UNIQUE).status(), Status::Unique, "{board}");
        board.clear(puzzle.givens().to_board().clues().next().unwrap().0);
        let most = Limits::up_to(NonZeroU64::new(600).unwrap());
        let (by_auto, by_sat) = (listed(&mut *auto, &board, most), listed(&mut *sat, &board, most));
        assert!(by_auto.len() > 1 && by_auto.len() == by_sat.len(), "{board}");
    }
}

#[test]
fn marks_that_guessing_cannot_refute_are_left_to_the_learner() {
    // Six cells of the last row, two in each box, have five digits between them.
    let mut marks = [Candidates::ALL; 81];
    [72, 73, 75, 76, 78, 79].into_iter().for_each(|at| marks[at] = Candidates::up_to(5));
    let board = Board::empty(Shape::CLASSIC).with_marks(&marks).unwrap();
    let limits = Limits::UNIQUE.with_max_nodes(2_000_000);
    let report = Strategy::default().search().unwrap().solve_board(&board, limits);
    assert_eq!(report.status(), Status::Unsolvable);
}
