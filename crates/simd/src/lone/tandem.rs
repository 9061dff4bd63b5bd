//! The way out of traps, and the search of pencil marks, which are only another board to start from.
//!
//! A guess of the lone search costs a hundredth of a clause learner's, and a hard puzzle needs only a
//! few times as many. But in a sparse grid a contradiction can hide in a few units while the guesses
//! fill in the rest, again and again. So whenever they have long been fruitless, the learner gets a try.

use std::ops::ControlFlow::{self, Continue};

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;
use ninefold_clauses::Auto;
use ninefold_core::search::{Search, Tally};
use ninefold_core::{Board as Puzzle, Cell, End};

use super::Lone;
use super::board::{Board, Verdict};
use crate::Level;
use crate::tally::PATIENCE;

/// The fastest search of any one board: the vector engine's for plain 9×9, with a clause learner
/// behind it, which takes all other boards by itself.
#[derive(Debug)]
pub struct Tandem {
    lone: Lone,
    learner: Auto,
    /// Guesses without a solution before the learner's first try, and the nodes that it then gets.
    /// Each later try has four times as many of both.
    first_try: [u64; 2],
}

impl Tandem {
    /// Proper pencil-mark puzzles can take millions of guesses, so the learner gets a sixth of the time.
    pub fn new() -> Tandem {
        Tandem { first_try: [1 << 16, 128], ..Tandem::for_trap(Level::detect()) }
    }

    /// For a grid that is known to trap the lone search.
    pub(super) fn for_trap(level: Level) -> Tandem {
        Tandem { lone: Lone::new(level), learner: Auto::new(), first_try: [PATIENCE, 1024] }
    }

    /// Searches `board` and then the pending ones, until none is left or `patience` guesses in a
    /// row have found nothing.
    #[simd]
    #[inline(never)]
    fn explore<S: Simd>(
        &mut self,
        s: S,
        mut board: Board,
        patience: u64,
        tally: &mut Tally<'_>,
    ) -> ControlFlow<()> {
        let mut barren = 0;
        loop {
            match board.propagate(s) {
                Verdict::Dead => {}
                Verdict::Stuck => self.lone.branch(s, &board),
                Verdict::Solved => {
                    barren = 0;
                    tally.solution(board.grid(s).values())?;
                }
            }
            let Some(guess) = self.lone.pending.pop_if(|_| barren < patience) else {
                return Continue(());
            };
            tally.node()?;
            (board, barren) = (guess, barren + 1);
        }
    }
}

ninefold_core::impl_default!(Tandem, Tandem::new());

impl Search for Tandem {
    fn search(&mut self, puzzle: &Puzzle, tally: &mut Tally<'_>) -> ControlFlow<()> {
        if !puzzle.rules().is_classic() {
            return self.learner.search(puzzle, tally);
        }
        self.lone.pending.clear();
        let (mut board, [mut patience, mut nodes]) = (Board::of_marks(puzzle), self.first_try);
        loop {
            dispatch!(self.lone.level.0, s => self.explore(s, board, patience, tally))?;
            let Some(&next) = self.lone.pending.last() else { return Continue(()) };
            let trial = tally.for_one_more(nodes).run(&mut self.learner, puzzle);
            match trial.end() {
                End::Exhausted => return Continue(()),
                End::GaveUp if tally.solutions() < nodes => tally.node()?,
                // With no solution to skip, one proof from the top beats one for each guess.
                _ if tally.solutions() == 0 => return self.learner.search(puzzle, tally),
                _ => break,
            }
            self.lone.pending.pop();
            (board, patience, nodes) = (next, 4 * patience, 4 * nodes);
        }
        // A guess is a candidate of a board at rest, so it clashes with no digit.
        self.lone.pending.iter().rev().try_for_each(|guess| {
            let part = puzzle.with_marks(&Cell::ALL.map(|cell| guess.candidates(cell)));
            self.learner.search(&part.expect("both are 9×9"), tally)
        })
    }
}

#[cfg(test)]
mod tests {
    use ninefold_core::{Candidates, Limits, Shape};
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_solutions_are_the_learners_whenever_it_is_asked() {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
        let solutions = |search: &mut dyn Search, board: &Puzzle| {
            let mut all = Vec::new();
            let mut keep = |solution: &Puzzle| {
                all.push(solution.values().to_vec());
                Continue(())
            };
            Tally::new(Limits::ALL).listing(&mut keep).run(search, board);
            all.sort();
            all
        };
        for round in 0..40 {
            let marks = Vec::from_iter((0..81).map(|at| {
                let planted = 1 << ((at + at / 9 * 3 + at / 27) % 9);
                let noise =
                    (0..9).fold(0, |set, bit| set | u32::from(rng.random_bool(0.42)) << bit);
                Candidates::from_bits(if at == round { noise & !planted } else { noise | planted })
            }));
            let board = Puzzle::empty(Shape::CLASSIC).with_marks(&marks).unwrap();
            let expected = solutions(&mut Auto::new(), &board);
            for first_try in [[1, 1], [1, 1000], [3, 2], [5, 1000], [1 << 16, 128]] {
                let found = solutions(&mut Tandem { first_try, ..Tandem::new() }, &board);
                assert!(found == expected, "{first_try:?} on {board}");
            }
        }
    }
}
