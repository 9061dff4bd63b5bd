//! What the seeded tests share.

use ninefold_core::{Digit, Grid, Limits, Solution, Solver, Unit};
use ninefold_logic::{Candidate, Step};
use ninefold_simd::Simd;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

/// A full grid. The three boxes of a diagonal do not constrain each other, so they are shuffled.
pub(crate) fn random_solution(rng: &mut Pcg64) -> Solution {
    let mut grid = Grid::EMPTY;
    for square in Unit::BOXES.into_iter().step_by(4) {
        let mut digits = Digit::ALL;
        digits.shuffle(rng);
        square.cells().iter().zip(digits).for_each(|(&cell, digit)| grid.set(cell, digit));
    }
    *Simd::new().solve(&grid, Limits::FIRST).solution().expect("three boxes can be completed")
}

#[track_caller]
pub(crate) fn assert_sound(step: &Step, solution: &Solution) {
    let is_true = |candidate: Candidate| solution.get(candidate.cell) == candidate.digit;
    assert!(step.placement().is_none_or(is_true) && !step.eliminations().any(is_true), "{step:?}");
    let is_marked = |c: Candidate| step.position().candidates(c.cell).contains(c.digit);
    assert!(step.placement().into_iter().chain(step.eliminations()).all(is_marked), "{step:?}");
}
