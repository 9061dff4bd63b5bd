//! A solver that shares nothing with the strategies but the rules.

use ninefold_core::{Cell, Grid};

/// Every solution of `puzzle`, in ascending order.
pub(crate) fn solutions(puzzle: &Grid) -> Vec<Grid> {
    let mut found = Vec::new();
    if puzzle.validate().is_ok() {
        complete(*puzzle, &mut found);
    }
    found.sort();
    found
}

fn complete(mut grid: Grid, found: &mut Vec<Grid>) {
    let blanks = Cell::ALL.into_iter().filter(|&cell| grid.get(cell).is_none());
    let Some(cell) = blanks.min_by_key(|&cell| grid.candidates(cell).len()) else {
        return found.push(grid);
    };
    for digit in grid.candidates(cell) {
        grid.set(cell, digit);
        complete(grid, found);
    }
}
