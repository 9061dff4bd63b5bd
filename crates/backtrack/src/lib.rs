//! Naive backtracking for Sudoku, written to be read.
//!
//! # The algorithm
//!
//! ```text
//! search:
//!     if no cell is blank, report a solution
//!     take the first blank cell in reading order
//!     for each digit, from 1 up, that its row, column and box allow:
//!         write the digit
//!         search
//!         erase the digit
//! ```
//!
//! The calls form a tree with one *node* for each digit written. When a cell allows no digit, the
//! loop is empty and the call returns, so the cell before it moves on to its next digit: that is the
//! backtrack. Nothing is skipped, so every solution is found, and in ascending order.
//!
//! ```
//! use ninefold_backtrack::Backtrack;
//! use ninefold_core::{Grid, Limits, Solver};
//!
//! let puzzle: Grid =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let report = Backtrack::new().solve(&puzzle, Limits::FIRST);
//! assert!(puzzle.is_solved_by(report.solution().unwrap().grid()));
//! assert_eq!(report.nodes(), 4_208); // to fill 51 blanks
//! # Ok::<(), ninefold_core::BoardError>(())
//! ```
//!
//! # Where it fails
//!
//! It never looks ahead. A wrong digit in the first row may show only in the last, and until then
//! every way to fill the rows between is tried in vain. This puzzle starts with an empty row whose
//! answer is `987654321`, the last order tried, and takes 69,175,316 nodes:
//!
//! ```
//! # use ninefold_backtrack::Backtrack;
//! # use ninefold_core::{Grid, Limits, Solver, Status};
//! let puzzle: Grid =
//!     "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9".parse()?;
//! let report = Backtrack::new().solve(&puzzle, Limits::FIRST.with_max_nodes(100_000));
//! assert_eq!(report.status(), Status::GaveUp);
//! # Ok::<(), ninefold_core::BoardError>(())
//! ```
//!
//! `ninefold-propagate` and `ninefold-dlx` cure this by working on the tightest spot first.

use std::ops::ControlFlow;

use ninefold_core::search::{Event, Need, Reason, Search, Tally};
use ninefold_core::{Board, Candidates, Cell, Digit};

/// The backtracking search: cells in reading order, digits from the smallest.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Backtrack;

impl Backtrack {
    /// The search, ready for any number of boards.
    pub const fn new() -> Backtrack {
        Backtrack
    }
}

impl Search for Backtrack {
    fn search(&mut self, board: &Board, tally: &mut Tally<'_>) -> ControlFlow<()> {
        let blanks: Vec<Cell> = board.blanks().collect();
        fill(&mut Sheet::new(board), &blanks, tally)
    }
}

/// Tries every way to fill `blanks`. Each `?` leaves at once if the tally has had enough.
fn fill(sheet: &mut Sheet, blanks: &[Cell], tally: &mut Tally<'_>) -> ControlFlow<()> {
    let Some((&cell, later)) = blanks.split_first() else {
        return tally.solution(sheet.board.values());
    };

    let digits = sheet.fitting(cell);
    let (need, options) = (Need::Cell(cell), digits.len());
    if digits.is_empty() {
        return tally.observe(Event::DeadEnd(need));
    }
    tally.observe(Event::Choose { need, options })?;

    for digit in digits {
        tally.observe(Event::Place { cell, digit, reason: Reason::one_of(options) })?;
        sheet.write(cell, digit);
        fill(sheet, later, tally)?;
        sheet.erase(cell, digit);
        tally.observe(Event::Undo { cell, digit })?;
    }
    ControlFlow::Continue(())
}

/// A board that remembers the digits in each unit, which spares looking at all of a cell's peers.
struct Sheet {
    board: Board,
    used: Vec<Candidates>,
}

impl Sheet {
    fn new(board: &Board) -> Sheet {
        let rules = board.rules();
        let used = rules.units().iter().map(|&unit| board.digits_in(rules.cells_of(unit)));
        Sheet { board: board.clone(), used: used.collect() }
    }

    /// The digits that the rules allow in a blank cell.
    fn fitting(&self, cell: Cell) -> Candidates {
        let mut digits = self.board.allowed(cell);
        for unit in self.board.rules().units_of(cell) {
            digits -= self.used[unit.index()];
        }
        self.board.within_constraints(cell, digits)
    }

    fn write(&mut self, cell: Cell, digit: Digit) {
        self.board.set(cell, digit);
        for unit in self.board.rules().units_of(cell) {
            self.used[unit.index()].insert(digit);
        }
    }

    fn erase(&mut self, cell: Cell, digit: Digit) {
        self.board.clear(cell);
        for unit in self.board.rules().units_of(cell) {
            self.used[unit.index()].remove(digit);
        }
    }
}
