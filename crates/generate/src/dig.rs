//! Digging: taking out, one after another, each clue that a puzzle can spare.
//!
//! A clue that is needed stays needed as others go, so one pass leaves a minimal puzzle. Most
//! clues are settled by [`Clues::judge`], and the rest take a question or two for the solver.
//! A puzzle's questions come one at a time, so many puzzles are dug side by side to fill a batch.
//! Only the answers matter, never how they were found: the order of the cells decides the result.

use ninefold_core::{Cell, Grid, Limits, Solver};
use ninefold_simd::Simd;

use crate::clues::{Alternatives, Clues, Verdict};
use crate::{Puzzle, Symmetry};

/// How many puzzles are dug at once: enough to keep the lanes full, and few enough for the cache.
pub(crate) const SIDE_BY_SIDE: usize = 2048;

/// One puzzle being dug.
#[derive(Debug)]
pub(crate) struct Dig {
    clues: Clues,
    symmetry: Symmetry,
    /// The first cell of each orbit that is yet to be settled. The last is being tried.
    orbits: Vec<Cell>,
    /// The cell to try next within that orbit, once it has been begun.
    resume: Option<Cell>,
    /// What is left to ask about that cell, if questions have begun.
    doubts: Option<Alternatives>,
}

impl Dig {
    /// A dig of `clues`, which have one solution, that tries `orbits` from last to first.
    pub(crate) fn new(clues: Clues, symmetry: Symmetry, orbits: Vec<Cell>) -> Dig {
        Dig { clues, symmetry, orbits, resume: None, doubts: None }
    }

    fn puzzle(&self) -> Puzzle {
        Puzzle { grid: *self.clues.puzzle(), solution: *self.clues.solution() }
    }

    /// The first cell of the orbit being tried, and the cell whose turn it is.
    fn current(&self) -> Option<(Cell, Cell)> {
        self.orbits.last().map(|&first| (first, self.resume.unwrap_or(first)))
    }

    /// Digs on until it must ask whether a grid has a solution. If so, the current clue is needed.
    fn next_question(&mut self) -> Option<Grid> {
        loop {
            if let Some(doubts) = &mut self.doubts {
                if let Some((cell, digit)) = doubts.next() {
                    let mut grid = *self.clues.puzzle();
                    grid.set(cell, digit);
                    return Some(grid);
                }
                self.settle(false);
            }
            let (_, cell) = self.current()?;
            self.clues.remove(cell);
            match self.clues.judge(cell) {
                Verdict::Spare => self.settle(false),
                Verdict::Needed => self.settle(true),
                Verdict::Unclear(alternatives) => self.doubts = Some(alternatives),
            }
        }
    }

    /// Moves past the current cell. A clue that is needed brings its whole orbit back.
    fn settle(&mut self, needed: bool) {
        let Some((first, cell)) = self.current() else { return };
        self.doubts = None;
        if needed {
            self.symmetry.orbit(first).for_each(|cell| self.clues.restore(cell));
        }
        self.resume = Some(self.symmetry.image(cell)).filter(|&next| !needed && next != first);
        if self.resume.is_none() {
            self.orbits.pop();
        }
    }
}

/// The puzzles in which the digs end, in order.
pub(crate) fn dig_all(mut digs: impl Iterator<Item = Dig>) -> Vec<Puzzle> {
    let (mut solver, mut puzzles) = (Simd::new(), Vec::new());
    loop {
        let mut group: Vec<Dig> = digs.by_ref().take(SIDE_BY_SIDE).collect();
        if group.is_empty() {
            return puzzles;
        }
        dig_side_by_side(&mut group, &mut solver);
        puzzles.extend(group.iter().map(Dig::puzzle));
    }
}

fn dig_side_by_side(digs: &mut [Dig], solver: &mut Simd) {
    let mut unfinished: Vec<&mut Dig> = digs.iter_mut().collect();
    let (mut questions, mut answers) = (Vec::new(), Vec::new());
    while !unfinished.is_empty() {
        questions.clear();
        unfinished
            .retain_mut(|dig| dig.next_question().map(|asked| questions.push(asked)).is_some());
        answers.clear();
        solver.count_batch(&questions, Limits::FIRST, &mut answers);
        for (dig, answer) in unfinished.iter_mut().zip(&answers) {
            if answer.count() > 0 {
                dig.settle(true);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::SliceRandom;
    use rand_pcg::Pcg64Mcg;

    use super::*;
    use crate::fill::random_solution;

    #[test]
    fn the_short_cuts_give_what_counting_solutions_after_each_removal_gives() {
        let (mut rng, mut solver) = (Pcg64Mcg::seed_from_u64(1), Simd::new());
        for &symmetry in Symmetry::ALL.iter().cycle().take(70) {
            let (solution, mut orbits) = (random_solution(&mut rng), symmetry.leaders());
            orbits.shuffle(&mut rng);
            let plainly = orbits.iter().rev().fold(Grid::from(solution), |grid, &first| {
                let mut trial = grid;
                symmetry.orbit(first).for_each(|cell| trial.clear(cell));
                if solver.solve(&trial, Limits::UNIQUE).count() == 1 { trial } else { grid }
            });
            let dig = Dig::new(Clues::new(solution.into(), solution), symmetry, orbits);
            assert_eq!(dig_all([dig].into_iter())[0].grid, plainly, "{symmetry}");
        }
    }
}
