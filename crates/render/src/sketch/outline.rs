//! The edge of a set of cells.

use ninefold_core::Cell;

use super::{CELL, Form, Point, centre, shifted};

/// The loops around `cells`, `inset` within their edge. Those around holes run the other way.
///
/// Each is a walk along the inside of the wall, with the left hand on it.
pub(crate) fn outline(cells: &[Cell], inset: i32) -> Vec<Form> {
    let centres = Vec::from_iter(cells.iter().copied().map(centre));
    let is_inside = |at: Point, step: Point| centres.contains(&shifted(at, step, CELL));
    let (near, mut walked, mut loops) = (CELL / 2 - inset, Vec::new(), Vec::new());
    // Every loop has a stretch that heads east.
    const EAST: Point = [1, 0];
    for &start in centres.iter().filter(|&&at| !is_inside(at, [0, -1])) {
        let (mut at, mut ahead, mut corners) = (start, EAST, Vec::new());
        while ahead != EAST || !walked.contains(&at) {
            walked.extend((ahead == EAST).then_some(at));
            let (left, next) = ([ahead[1], -ahead[0]], shifted(at, ahead, CELL));
            let by_the_wall = shifted(at, left, near);
            if !is_inside(at, ahead) {
                corners.push(shifted(by_the_wall, ahead, near));
                ahead = left.map(|part| -part);
            } else if is_inside(next, left) {
                corners.push(shifted(by_the_wall, ahead, CELL - near));
                (at, ahead) = (shifted(next, left, CELL), left);
            } else {
                at = next;
            }
        }
        loops.extend((!corners.is_empty()).then_some(Form::Loop(corners)));
    }
    loops
}
