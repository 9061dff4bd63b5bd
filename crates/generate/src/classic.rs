//! The quick ways to fill and dig the classic grid.
//!
//! Most clues are settled by [`Clues::remove`], and each of the rest is a question for the solver.
//! A puzzle's questions come one at a time, so many puzzles are dug side by side to fill a batch.
//! Only the answers matter, never how they were found: the order of the cells decides the result.

mod clues;
mod fill;
mod narrow;
mod sets;

use ninefold_core::{AnyGrid, Cell, Grid, Limits, Report, Solution, Solver};
use ninefold_simd::Simd;

use self::clues::{Clues, Verdict};
pub(crate) use self::{fill::random_solution, narrow::narrowed};
use crate::Symmetry;
use crate::dig::Plan;
use crate::quota::Quota;

/// How many puzzles are dug at once: enough to keep the lanes full, and few enough for the cache.
pub(crate) const SIDE_BY_SIDE: usize = 2048;

/// One puzzle being dug.
struct Dig<'a> {
    /// Where the result goes. All else that the dig needs is held here, for the sake of the cache.
    givens: &'a mut AnyGrid,
    clues: Clues,
    symmetry: Symmetry,
    /// A cell from each orbit. The first `left` are yet to be settled, from last to first.
    orbits: [Cell; 81],
    left: usize,
    quota: Option<Quota>,
}

impl Dig<'_> {
    fn new(&mut Plan { ref mut puzzle, symmetry, ref order, quota, .. }: &mut Plan) -> Dig<'_> {
        let solution = puzzle.solution().classic().and_then(Solution::new).expect("it is full");
        let (clues, mut orbits) = (Clues::new(*puzzle.grid(), solution), Cell::ALL);
        orbits.iter_mut().zip(order).for_each(|(orbit, given)| *orbit = given.0);
        Dig { givens: &mut puzzle.givens, clues, symmetry, orbits, left: order.len(), quota }
    }

    /// Digs on to a grid that may have a second solution, unless it reaches the end.
    fn next_question(&mut self) -> Option<&Grid> {
        while self.left > 0 {
            self.left -= 1;
            let orbit = self.symmetry.orbit(self.orbits[self.left]);
            if self.quota.as_mut().is_none_or(|quota| quota.allows(orbit.clone().count())) {
                // An orbit is spare if each of its clues in turn is, and needed if any is.
                match orbit.fold(Verdict::Spare, |worst, it| worst.max(self.clues.remove(it))) {
                    Verdict::Unclear => return Some(&self.clues.grid),
                    verdict => self.settle(verdict == Verdict::Spare),
                }
            }
        }
        *self.givens = self.clues.grid.into();
        None
    }

    /// Leaves the orbit out, or puts it back.
    #[inline(always)]
    fn settle(&mut self, is_spare: bool) {
        let orbit = self.symmetry.orbit(self.orbits[self.left]);
        if !is_spare {
            orbit.for_each(|cell| self.clues.restore(cell));
        } else if let Some(quota) = &mut self.quota {
            quota.take(orbit.count());
        }
    }
}

/// Digs the puzzle of each plan, which is a classic grid.
pub(crate) fn dig_all<'a>(plans: impl Iterator<Item = &'a mut Plan>) {
    let (mut solver, mut questions, mut reports) = (Simd::new(), Vec::new(), Vec::<Report>::new());
    for digs in Vec::from_iter(plans.map(Dig::new)).chunks_mut(SIDE_BY_SIDE) {
        let mut unfinished = Vec::from_iter(digs);
        while !unfinished.is_empty() {
            // Each dig hears its answer and asks again in one visit, while it is in the cache.
            let mut answers = reports.iter();
            unfinished.retain_mut(|dig| {
                if let Some(report) = answers.next() {
                    dig.settle(report.count() == 1);
                }
                dig.next_question().map(|grid| questions.push(*grid)).is_some()
            });
            reports.clear();
            solver.count_batch(&questions, Limits::UNIQUE, &mut reports);
            questions.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_pcg::Pcg64Mcg;

    use super::*;
    use crate::Puzzle;

    #[test]
    fn the_short_cuts_give_what_counting_solutions_after_each_removal_gives() {
        let (mut rng, mut solver) = (Pcg64Mcg::seed_from_u64(1), Simd::new());
        for &symmetry in Symmetry::ALL.iter().cycle().take(70) {
            let solution = random_solution(&mut rng);
            let puzzle = Puzzle::new(solution.into(), solution.into());
            let mut plan = Plan::new(puzzle, symmetry, &mut rng);
            let plainly = plan.order.iter().rev().fold(solution, |grid, &(first, _)| {
                let mut trial = grid;
                symmetry.orbit(first).for_each(|cell| trial.clear(cell));
                if solver.solve(&trial, Limits::UNIQUE).count() == 1 { trial } else { grid }
            });
            dig_all([&mut plan].into_iter());
            assert_eq!(*plan.puzzle.grid(), plainly, "{symmetry}");
        }
    }
}
