//! The fast engine for Sudoku boards of any size, and with pencil marks.
//!
//! Most puzzles fall to singles and a few guesses, and for those nothing beats a plain search with
//! no set-up. A hard 16×16 puzzle can keep such a search busy for minutes, as it meets the same
//! contradiction again and again. So [`Auto`] starts with the plain search in `singles.rs`, and
//! when that gets stuck hands over to the one in `learn`, which learns from each dead end.

use std::ops::ControlFlow::{self, Break, Continue};

use ninefold_core::Board;
use ninefold_core::search::{Search, Tally};

use crate::singles::{Patience, Singles, Stop};
use crate::{Sat, learn};

/// The search that propagates first, and learns clauses when it is stuck.
///
/// A node is a guess of the first stage, or a decision of the second. Memory is bounded, however
/// long the search and however many the solutions.
#[derive(Clone, Debug)]
pub struct Auto {
    singles: Singles,
    patience: Patience,
}

impl Auto {
    /// The search. Keep the value and reuse it.
    pub fn new() -> Auto {
        Auto { singles: Singles::new(), patience: Patience::USUAL }
    }
}

impl Default for Auto {
    fn default() -> Auto {
        Auto::new()
    }
}

impl Search for Auto {
    fn search(&mut self, board: &Board, tally: &mut Tally<'_>) -> ControlFlow<()> {
        // Both stages owe their speed to rows, columns and boxes being all that there is.
        if !board.rules().is_plain() {
            return Sat::new().search(board, tally);
        }
        match self.singles.search(board, self.patience, tally) {
            Continue(()) => Continue(()),
            Break(Stop::Limit) => Break(()),
            Break(Stop::Stuck) => learn::search(&self.singles.handover(board.shape()), tally),
        }
    }
}

#[cfg(test)]
mod tests {
    use ninefold_core::{Limits, Shape};

    use super::*;

    fn solutions(board: &Board, patience: Patience) -> Vec<Vec<u8>> {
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
        for board in boards {
            let expected = solutions(&board, Patience { dead_ends: u32::MAX, per_solution: 0 });
            for dead_ends in [0, 1, 2, 3, 5, 10, 30, 100, 300] {
                let found = solutions(&board, Patience { dead_ends, per_solution: 0 });
                assert!(found == expected, "after {dead_ends} dead ends on {board}");
            }
        }
    }
}
