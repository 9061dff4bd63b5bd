//! The Sudoku encoding.

use std::ops::ControlFlow::Continue;

use ninefold_core::search::{Event, Need, Search, run};
use ninefold_core::{Board, Cell, Digit, Grid, Limits, Rules, Shape, Solver};
use ninefold_dlx::{Dlx, ExactCover, Step, matrix_text};

const MANY: &str =
    ".1....7.....3..2...7...........71...6......4.3........4..5....3.2..8...........6.";
const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

#[test]
fn counts_every_solution() {
    let grid: Grid = MANY.parse().unwrap();
    let report = Dlx::new().solve(&grid, Limits::ALL);
    assert_eq!(report.count(), 10_106);
    assert!(grid.is_solved_by(report.solution().unwrap().grid()));
}

/// The ways to meet `need`, worked out from the grid alone. `None` if it is already met.
fn ways(grid: &Grid, need: Need) -> Option<usize> {
    let placements: Vec<(Cell, Digit)> = match need {
        Need::Cell(cell) => Digit::ALL.map(|digit| (cell, digit)).into(),
        Need::Unit(unit, digit) => unit.cells().map(|cell| (cell, digit)).into(),
    };
    let is_met = placements.iter().any(|&(cell, digit)| grid.get(cell) == Some(digit));
    let is_open = |&&(cell, digit): &&_| grid.get(cell).is_none() && grid.allows(cell, digit);
    (!is_met).then(|| placements.iter().filter(is_open).count())
}

#[test]
fn each_choice_is_the_first_need_with_the_fewest_ways() {
    let puzzle: Grid = HARD.parse().unwrap();
    let (mut grid, mut dead_ends) = (puzzle, 0);
    let tightest = |grid: &Grid| {
        Need::all(Rules::of(Shape::CLASSIC))
            .filter_map(|each| Some((ways(grid, each)?, each)))
            .min()
    };
    run(&mut Dlx::new(), &puzzle, Limits::ALL.with_max_nodes(2_000), &mut |event| {
        match event {
            Event::Place { cell, digit, .. } => grid.set(cell, digit),
            Event::Undo { cell, .. } => grid.clear(cell),
            Event::Choose { need, options } => {
                assert_eq!(tightest(&grid), Some((options, need)));
            }
            Event::DeadEnd(need) => {
                assert_eq!(tightest(&grid), Some((0, need)));
                dead_ends += 1;
            }
            _ => {}
        }
        Continue(())
    });
    assert!(dead_ends > 0);
}

#[test]
fn the_matrix_read_back_has_the_solutions_of_its_board() {
    let row = format!("{:.<36}", "123456456123231");
    for line in ["................", "11..............", &row, HARD] {
        let board: Board = line.parse().unwrap();
        let text = matrix_text(&board);
        let mut lines = text.lines().filter(|line| !line.starts_with('|'));
        let items: Vec<&str> = lines.next().unwrap().split(' ').collect();
        assert!(items.iter().all(|name| name.len() <= 8));
        let mut problem = ExactCover::new(items.len());
        for option in lines {
            let number = |name| items.iter().position(|&item| item == name).unwrap();
            problem.add_option(&Vec::from_iter(option.split(' ').map(number))).unwrap();
        }
        let mut covers = 0;
        let _ = problem.search(&[], |step| {
            covers += u64::from(matches!(step, Step::Solution(_)));
            Continue(())
        });
        assert_eq!(covers, Dlx::new().solve_board(&board, Limits::ALL).count(), "{line}");
    }
}
