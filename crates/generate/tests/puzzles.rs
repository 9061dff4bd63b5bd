//! What is promised of generated and minimized puzzles, checked with another solver.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use ninefold_core::{Cell, Defect, Grid, Limits, Solver, Status};
use ninefold_generate::{Generator, Puzzle, Symmetry, generate, minimize, minimize_batch};
use ninefold_propagate::Propagate;

static NEVER: AtomicBool = AtomicBool::new(false);

fn is_unique(grid: &Grid) -> bool {
    Propagate::with_hidden_singles().solve(grid, Limits::UNIQUE).status() == Status::Unique
}

/// Asserts that the puzzle is unique, and is not without any clue and those that go with it.
fn assert_minimal(puzzle: &Puzzle, goes_with: impl Fn(Cell) -> Cell) {
    assert!(is_unique(puzzle.grid()), "{puzzle}");
    assert!(puzzle.grid().is_solved_by(&puzzle.solution().classic().unwrap()), "{puzzle}");
    for (mut cell, _) in puzzle.grid().clues() {
        assert!(puzzle.grid().get(goes_with(cell)).is_some(), "{puzzle} is lopsided at {cell}");
        let mut fewer = *puzzle.grid();
        while fewer.get(cell).is_some() {
            fewer.clear(cell);
            cell = goes_with(cell);
        }
        assert!(!is_unique(&fewer), "{puzzle} can spare {cell}");
    }
}

#[test]
fn puzzles_are_unique_and_as_minimal_as_their_symmetry_allows() {
    for &symmetry in Symmetry::ALL {
        let image = |cell: Cell| {
            let (row, column) = (cell.row(), cell.column());
            match symmetry.name() {
                "none" => Cell::at(row, column),
                "half-turn" => Cell::new(80 - cell.index()),
                "quarter-turn" => Cell::at(8 - column, row),
                "mirror" => Cell::at(row, 8 - column),
                "flip" => Cell::at(8 - row, column),
                "diagonal" => Cell::at(column, row),
                "anti-diagonal" => Cell::at(8 - column, 8 - row),
                name => panic!("{name} has no test"),
            }
            .unwrap()
        };
        for puzzle in (Generator { symmetry, ..Generator::new(1) }).batch(0..20) {
            assert_minimal(&puzzle, image);
        }
    }
}

#[test]
fn a_puzzle_depends_only_on_its_seed_and_number() {
    let generator = Generator::new(7);
    let series: Vec<_> = generator.puzzles().take(2100).collect();
    assert_eq!(generator.batch(0..2100), series);
    assert_eq!(generator.batch(2099..2100), series[2099..]);
    assert_eq!(generate(7), series[0]);
    assert_eq!(
        series[0].to_string(),
        ".6.4.........25..1.....1.....7....6..452.8.19..1..95..2....7..3....9...8.78...9.."
    );
}

#[test]
fn neighbouring_seeds_share_no_solution() {
    let puzzles = (0..8).flat_map(|seed| Generator::new(seed).batch(0..32));
    assert_eq!(
        puzzles.map(|puzzle| puzzle.solution().classic()).collect::<HashSet<_>>().len(),
        8 * 32
    );
}

#[test]
fn minimizing_leaves_a_minimal_part_of_the_puzzle() {
    let puzzles = Generator { symmetry: Symmetry::QuarterTurn, ..Generator::new(2) }.batch(0..20);
    let grids: Vec<Grid> = puzzles
        .iter()
        .flat_map(|puzzle| [*puzzle.grid(), puzzle.solution().classic().unwrap()])
        .collect();
    for (grid, minimal) in grids.iter().zip(minimize_batch(grids[..].into(), None, &NEVER)) {
        let minimal = minimal.unwrap();
        assert_minimal(&minimal, |cell| cell);
        assert!(minimal.grid().clues().all(|(cell, digit)| grid.get(cell) == Some(digit)));
        assert_eq!(minimize(grid), Ok(minimal.clone()));
        assert_eq!(minimize(minimal.grid()), Ok(minimal));
    }
}

#[test]
fn grids_that_are_not_unique_are_refused_in_their_places() {
    let padded = |start: &str| format!("{start:.<81}").parse::<Grid>().unwrap();
    let (good, invalid) = (generate(1), padded("11"));
    let grids = [Grid::EMPTY, *good.grid(), invalid, padded("12345678.........9"), *good.grid()];
    let clash = Defect::Invalid(invalid.validate().unwrap_err());
    let expected = [
        Err(Defect::Multiple(None)),
        Ok(good.clone()),
        Err(clash),
        Err(Defect::Unsolvable),
        Ok(good),
    ];
    assert_eq!(minimize_batch(grids[..].into(), None, &NEVER), expected);
}
