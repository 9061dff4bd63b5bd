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
    let variants = [
        ".Shape~4x4.Diagonal~1.AntiKing",
        ".Shape~4x4.AntiKnight.~R1C1_1_2",
        ".Shape~4x4.Thermo~R1C1~R2C2~R3C3.WhiteDot~R4C1~R4C2.Cage~0~R1C4~R4C3",
        ".Shape~4x4.NoBoxes.Jigsaw~0001011122232333.BlackDot~R1C1~R1C2.~R1C1_2",
    ];
    for line in ["................", "11..............", &row, HARD].into_iter().chain(variants) {
        let board: Board = line.parse().unwrap();
        let text = matrix_text(&board).unwrap();
        let mut lines = text.lines().filter(|line| !line.starts_with('|'));
        let mut items: Vec<&str> = lines.next().unwrap().split(' ').collect();
        let primary = items.iter().take_while(|&&name| name != "|").count();
        items.retain(|&name| name != "|");
        assert!(items.iter().all(|name| name.len() <= 8));
        let mut problem = ExactCover::with_secondary(primary, items.len() - primary);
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
    let refusal = matrix_text(&".Cage~3~R1C1~R1C2".parse().unwrap()).unwrap_err();
    assert_eq!(refusal.to_string(), "the cage at r1c1");
}
