//! Seeded grids of every kind, with what is true of each.

use std::sync::LazyLock;

use ninefold_core::{Cell, Digit, Grid, Limits, Status, Unit};
use ninefold_operations::Strategy;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::reference;

pub(crate) struct Case {
    pub(crate) puzzle: Grid,
    /// In ascending order.
    pub(crate) solutions: Vec<Grid>,
    pub(crate) status: Status,
}

/// Unique, multiple, unsolvable and invalid grids, mixed.
pub(crate) static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let mut rng = Pcg64Mcg::seed_from_u64(81);
    (0..240).map(|_| Case::new(puzzle(&mut rng))).collect()
});

pub(crate) fn puzzles() -> Vec<Grid> {
    CASES.iter().map(|case| case.puzzle).collect()
}

pub(crate) fn puzzles_that_are(status: Status) -> impl Iterator<Item = Grid> + Clone {
    CASES.iter().filter(move |case| case.status == status).map(|case| case.puzzle)
}

impl Case {
    fn new(puzzle: Grid) -> Case {
        let solutions = reference::solutions(&puzzle);
        let status = match solutions.len() {
            0 if puzzle.validate().is_err() => Status::Invalid,
            0 => Status::Unsolvable,
            1 => Status::Unique,
            _ => Status::Multiple,
        };
        Case { puzzle, solutions, status }
    }
}

/// Some clues of a full grid, and half of the time one more digit, which may spoil them.
fn puzzle(rng: &mut Pcg64Mcg) -> Grid {
    let mut puzzle = full_grid(rng);
    let mut cells = Cell::ALL;
    cells.shuffle(rng);
    for &cell in &cells[..rng.random_range(30..=51)] {
        puzzle.clear(cell);
    }
    let allowed: Vec<Digit> = puzzle.candidates(cells[0]).into_iter().collect();
    match rng.random_range(0..6) {
        0 => puzzle.set(cells[0], *Digit::ALL.choose(rng).unwrap()),
        1 | 2 => puzzle.set(cells[0], *allowed.choose(rng).unwrap()),
        _ => {}
    }
    puzzle
}

/// The three boxes on the diagonal share no line, so any filling of them can be completed.
fn full_grid(rng: &mut Pcg64Mcg) -> Grid {
    let mut start = Grid::EMPTY;
    for unit in Unit::BOXES.into_iter().step_by(4) {
        let mut digits = Digit::ALL;
        digits.shuffle(rng);
        unit.cells().iter().zip(digits).for_each(|(&cell, digit)| start.set(cell, digit));
    }
    *Strategy::default().solver().solve(&start, Limits::FIRST).solution().unwrap().grid()
}

#[test]
fn every_kind_of_grid_is_among_the_cases() {
    for status in [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Invalid] {
        let found = puzzles_that_are(status).count();
        assert!(found >= 15, "only {found} are {status}");
    }
}
