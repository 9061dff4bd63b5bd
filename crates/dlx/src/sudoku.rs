//! Sudoku as exact cover: 324 constraints, and 729 placements that each meet four of them.

use std::ops::ControlFlow;

use ninefold_core::search::{Constraint, Event, Observer, Reason, Search};
use ninefold_core::{Cell, Digit, Grid, Solution};

use crate::{ExactCover, Step};

/// The Sudoku search by Dancing Links. Every option that it selects is a node, even a forced one.
#[derive(Clone, Debug)]
pub struct Dlx {
    /// The empty grid. A puzzle is this problem with the options of its clues given.
    problem: ExactCover,
}

impl Dlx {
    /// Builds the matrix. That costs more than solving a puzzle, so keep the value and reuse it.
    pub fn new() -> Dlx {
        let mut problem = ExactCover::new(Constraint::ALL.len());
        for (cell, digit) in (0..81 * 9).map(placement) {
            let items = Constraint::met_by(cell, digit).map(Constraint::index);
            problem.add_option(&items).expect("a placement meets four different constraints");
        }
        Dlx { problem }
    }
}

impl Default for Dlx {
    fn default() -> Dlx {
        Dlx::new()
    }
}

impl Search for Dlx {
    fn search<O: Observer>(&mut self, grid: &Grid, observer: &mut O) -> ControlFlow<()> {
        let clues: Vec<usize> = grid.clues().map(|(cell, digit)| option(cell, digit)).collect();
        self.problem.search(&clues, |step| observer.observe(event(step)))
    }
}

fn option(cell: Cell, digit: Digit) -> usize {
    cell.index() * 9 + digit.index()
}

#[inline]
fn placement(option: usize) -> (Cell, Digit) {
    (Cell::ALL[option / 9], Digit::ALL[option % 9])
}

/// A step of the exact cover search, in Sudoku's words.
#[inline(always)]
fn event(step: Step<'_>) -> Event {
    match step {
        Step::Choose { item, options } => {
            Event::Choose { constraint: Constraint::ALL[item], options }
        }
        Step::Cover(item) => Event::Cover(Constraint::ALL[item]),
        Step::Uncover(item) => Event::Uncover(Constraint::ALL[item]),
        Step::Select { option, among } => {
            let (cell, digit) = placement(option);
            Event::Place { cell, digit, reason: Reason::one_of(among) }
        }
        Step::Deselect(option) => {
            let (cell, digit) = placement(option);
            Event::Undo { cell, digit }
        }
        Step::DeadEnd(item) => Event::DeadEnd(Constraint::ALL[item]),
        Step::Solution(options) => Event::Solution(solution(options)),
    }
}

fn solution(options: &[usize]) -> Solution {
    let mut grid = Grid::EMPTY;
    for (cell, digit) in options.iter().copied().map(placement) {
        grid.set(cell, digit);
    }
    Solution::new(grid).expect("an exact cover fills every cell")
}
