//! Digging classic grids.
//!
//! Most clues are settled by [`Clues::remove`], and each of the rest is a question for the solver.
//! A puzzle's questions come one at a time, so many puzzles are dug side by side to fill a batch.
//! Only the answers matter, never how they were found: the order of the cells decides the result.

use ninefold_core::{Cell, Grid, Limits, Report, Shape, Solution, Solver};
use ninefold_simd::Simd;

use super::clues::{Clues, Verdict};
use crate::Symmetry;
use crate::dig::Plan;
use crate::quota::Quota;

/// How many puzzles are dug at once: enough to keep the lanes full, and few enough for the cache.
pub(crate) const SIDE_BY_SIDE: usize = 2048;

/// One puzzle being dug.
#[derive(Debug)]
struct Dig {
    clues: Clues,
    symmetry: Symmetry,
    /// A cell from each orbit. The first `left` are yet to be settled, from last to first.
    orbits: [Cell; 81],
    left: usize,
    /// Without one, the dig takes out all that it can.
    quota: Option<Quota>,
}

impl Dig {
    fn new(&Plan { ref puzzle, symmetry, ref order, quota, .. }: &Plan) -> Dig {
        let mut orbits = Cell::ALL;
        orbits.iter_mut().zip(order).for_each(|(orbit, given)| *orbit = given.0);
        let solution = puzzle.solution().classic().and_then(Solution::new).expect("it is full");
        Dig {
            clues: Clues::new(*puzzle.grid(), solution),
            symmetry,
            orbits,
            left: order.len(),
            quota,
        }
    }

    /// Digs on to a grid that may have a second solution, unless it reaches the end.
    fn next_question(&mut self) -> Option<&Grid> {
        loop {
            self.left = self.left.checked_sub(1)?;
            let orbit = self.orbit();
            if self.quota.as_mut().is_some_and(|quota| !quota.allows(orbit.count())) {
                continue;
            }
            match self.remove_orbit() {
                Verdict::Spare => self.settle(true),
                Verdict::Needed => self.settle(false),
                Verdict::Unclear => return Some(&self.clues.grid),
            }
        }
    }

    /// An orbit is spare if each of its clues in turn is, and needed if any is.
    #[inline]
    fn remove_orbit(&mut self) -> Verdict {
        self.orbit().fold(Verdict::Spare, |worst, cell| worst.max(self.clues.remove(cell)))
    }

    /// Leaves the orbit out, or puts it back.
    #[inline]
    fn settle(&mut self, is_spare: bool) {
        let orbit = self.orbit();
        if !is_spare {
            orbit.for_each(|cell| self.clues.restore(cell));
        } else if let Some(quota) = &mut self.quota {
            quota.take(orbit.count());
        }
    }

    #[inline]
    fn orbit(&self) -> impl Iterator<Item = Cell> + use<> {
        let first = self.orbits[self.left].index();
        self.symmetry.orbit(Shape::CLASSIC, first).map(|cell| Cell::ALL[cell])
    }
}

/// Digs the puzzle of each plan, which is a classic grid.
pub(crate) fn dig_all<'a>(plans: impl Iterator<Item = &'a mut Plan>) {
    let mut solver = Simd::new();
    for plans in Vec::from_iter(plans).chunks_mut(SIDE_BY_SIDE) {
        let mut digs = Vec::from_iter(plans.iter().map(|plan| Dig::new(plan)));
        dig_side_by_side(&mut digs, &mut solver);
        for (plan, dig) in plans.iter_mut().zip(&digs) {
            plan.puzzle.givens = dig.clues.grid.into();
        }
    }
}

fn dig_side_by_side(digs: &mut [Dig], solver: &mut Simd) {
    let mut unfinished: Vec<&mut Dig> = digs.iter_mut().collect();
    let (mut questions, mut reports) = (Vec::new(), Vec::<Report>::new());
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

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::SliceRandom;
    use rand_pcg::Pcg64Mcg;

    use super::*;
    use crate::classic::random_solution;
    use crate::{Difficulty, Puzzle};

    #[test]
    fn the_short_cuts_give_what_counting_solutions_after_each_removal_gives() {
        let (mut rng, mut solver) = (Pcg64Mcg::seed_from_u64(1), Simd::new());
        for &symmetry in Symmetry::ALL.iter().cycle().take(70) {
            let solution = random_solution(&mut rng);
            let mut order = Vec::from_iter(symmetry.leaders(Shape::CLASSIC).map(|at| (at, None)));
            order.shuffle(&mut rng);
            let plainly = order.iter().rev().fold(solution, |grid, (first, _)| {
                let (mut trial, orbit) = (grid, symmetry.orbit(Shape::CLASSIC, first.index()));
                orbit.for_each(|cell| trial.clear(Cell::ALL[cell]));
                if solver.solve(&trial, Limits::UNIQUE).count() == 1 { trial } else { grid }
            });
            let puzzle = Puzzle::new(solution.into(), solution.into());
            let mut plan = Plan { puzzle, symmetry, order, quota: None, ceiling: Difficulty::ANY };
            dig_all([&mut plan].into_iter());
            assert_eq!(*plan.puzzle.grid(), plainly, "{symmetry}");
        }
    }
}
