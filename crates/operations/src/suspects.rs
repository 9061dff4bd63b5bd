//! Which clue of a puzzle without a solution may be the wrong one.

use ninefold_core::{Board, Cell, GridRef, Limits, Status};

use crate::Workspace;

/// The clues of `puzzle`, which has no solution, that each stand alone between it and one.
///
/// If it has exactly one solution without some clue, only such clues are listed, since a misprint
/// leaves a puzzle so. The list is empty if more than one clue must go.
pub fn suspects(puzzle: &Board, workspace: &mut Workspace) -> Vec<Cell> {
    let (mut mended, mut loosened) = (Vec::new(), Vec::new());
    for (cell, _) in puzzle.clues() {
        let mut rest = puzzle.clone();
        rest.clear(cell);
        match workspace.fastest().solve(GridRef::from(&rest), Limits::UNIQUE).status() {
            Status::Unique => mended.push(cell),
            Status::Multiple => loosened.push(cell),
            _ => {}
        }
    }
    if mended.is_empty() { loosened } else { mended }
}
