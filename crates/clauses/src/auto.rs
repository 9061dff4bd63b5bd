//! The fast engine for Sudoku boards of any size, with pencil marks, and under any rules.
//!
//! Most puzzles fall to singles and a few guesses, and for those nothing beats a plain search with
//! no set-up. A hard 16×16 puzzle can keep such a search busy for minutes, as it meets the same
//! contradiction again and again. So [`Auto`] starts with the plain search in `singles.rs`, and
//! when that gets stuck hands over to the one in `learn`, which learns from each dead end.
//! A variant starts with the search in `variant` instead.

use std::ops::ControlFlow::{self, Break, Continue};

use ninefold_core::Board;
use ninefold_core::search::{Search, Tally};

use crate::learn::{self, Handover};
use crate::singles::{Singles, Stop};
use crate::variant::Variants;

/// The search that propagates first, and learns clauses when it is stuck.
///
/// A node is a guess of the first stage, or a decision of the second. Memory is bounded, however
/// long the search and however many the solutions.
#[derive(Clone, Debug)]
pub struct Auto {
    singles: Singles,
    variants: Variants,
    /// How many dead ends the first stage may meet. They cost about as much as setting up the second.
    patience: u32,
}

impl Auto {
    /// The search. Keep the value and reuse it.
    pub fn new() -> Auto {
        Auto { singles: Singles::default(), variants: Variants::default(), patience: 16 }
    }
}

ninefold_core::impl_default!(Auto, Auto::new());

impl Search for Auto {
    fn search(&mut self, board: &Board, tally: &mut Tally<'_>) -> ControlFlow<()> {
        let (rules, mut latest) = (board.rules(), &[][..]);
        // The plain search owes its speed to rows, columns and boxes being all that there is.
        if rules.is_plain() {
            match self.singles.search(board, self.patience, tally) {
                Continue(()) => return Continue(()),
                Break(Stop::Limit) => return Break(()),
                Break(Stop::Stuck) => latest = &self.singles.latest,
            }
        } else if board.shape().size() <= 16 {
            return self.variants.search(board, self.patience, tally);
        }
        let candidates = rules.cells().map(|cell| board.candidates(cell)).collect();
        learn::search(
            Handover { rules, candidates, clauses: Vec::new(), latest, known: &[] },
            tally,
        )
    }
}

#[cfg(test)]
mod tests {
    use ninefold_core::{Cell, Limits, Rules, Shape};
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::Sat;

    fn solutions(board: &Board, patience: u32) -> Vec<Vec<u8>> {
        let mut all = Vec::new();
        let mut keep = |solution: &Board| {
            assert!(board.is_solved_by(solution), "{board}");
            all.push(solution.values().to_vec());
            Continue(())
        };
        Tally::new(Limits::ALL)
            .listing(&mut keep)
            .run(&mut Auto { patience, ..Auto::new() }, board);
        all.sort();
        all
    }

    #[test]
    fn the_solutions_are_the_same_wherever_the_search_is_handed_over() {
        let hard =
            "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
        let hard: Board = hard.parse().unwrap();
        let mut boards = vec![hard.clone(), Board::empty(Shape::of_size(4).unwrap())];
        for (cell, value) in [(0, 0), (11, 0), (12, 0), (1, 2), (1, 4), (80, 2)] {
            let mut values = hard.values().to_vec();
            values[cell] = value;
            boards.push(hard.with_values(&values).unwrap());
        }
        let boxes = Vec::from_iter(Cell::ALL.map(|cell| cell.units()[2].position().to_string()));
        let jigsaw = format!("01{}0{}", boxes[2..23].concat(), boxes[24..].concat());
        for rules in [
            ".Thermo~R1C2~R1C5~R1C4.BlackDot~R1C2~R1C3.Cage~0~R1C2~R5C4",
            ".Cage~10~R1C2~R1C3~R1C4.Arrow~R1C4~R1C3~R1C5.X~R2C6~R2C5",
            &format!(".NoBoxes.Jigsaw~{jigsaw}"),
        ] {
            let rules = Board::from_iss(rules).unwrap().rules().clone();
            boards.extend([0, 3].map(|at| boards[at].clone().with_rules(rules.clone())));
        }
        for board in boards {
            let expected = solutions(&board, u32::MAX);
            if !board.rules().is_plain() {
                let count = Sat.solve_board(&board, Limits::ALL).count();
                assert!(count > 0 && count == expected.len() as u64, "{board}");
            }
            for dead_ends in [0, 1, 2, 3, 5, 10, 30, 100, 300] {
                let found = solutions(&board, dead_ends);
                assert!(found == expected, "after {dead_ends} dead ends on {board}");
            }
        }
    }

    #[test]
    fn the_learner_finds_as_many_solutions_as_a_sat_solver() {
        let (mut rng, mut total) = (rand_pcg::Pcg64::seed_from_u64(1), 0);
        let boxed = |rows, columns| Shape::with_boxes(rows, columns).unwrap();
        // With about this many marks to a cell, there are some solutions and many dead ends.
        let kinds = [(boxed(2, 3), 3.5), (boxed(4, 2), 3.9), (boxed(3, 4), 4.3)];
        for (shape, marks) in kinds.into_iter().chain([(boxed(2, 4).without_boxes(), 3.4)]) {
            let full = Auto::new().solve_board(&Board::empty(shape), Limits::FIRST);
            for lost in [0, 0, 0, 1, 2, 3] {
                let marks = full.solution().unwrap().clues().map(|(cell, digit)| {
                    let is_kept = |it| it == digit && cell.index() >= lost;
                    let (all, share) = (Rules::of(shape).digits(), marks / shape.size() as f64);
                    all.iter().filter(|&it| is_kept(it) || rng.random_bool(share)).collect()
                });
                let board = Board::empty(shape).with_marks(&Vec::from_iter(marks)).unwrap();
                let found = solutions(&board, 0);
                assert_eq!(found.len() as u64, Sat.solve_board(&board, Limits::ALL).count());
                assert!(found.windows(2).all(|two| two[0] != two[1]), "{board}");
                total += found.len();
            }
        }
        assert!(total > 100, "{total}");
    }
}
