//! Naive backtracking for Sudoku, written to be read.
//!
//! # The algorithm
//!
//! ```text
//! search:
//!     if no cell is blank, report a solution
//!     take the first blank cell in reading order
//!     for each digit from 1 to 9 that its row, column and box allow:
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
//! # Ok::<(), ninefold_core::GridError>(())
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
//! # Ok::<(), ninefold_core::GridError>(())
//! ```
//!
//! `ninefold-propagate` and `ninefold-dlx` cure this by working on the tightest spot first.

use std::ops::ControlFlow;

use ninefold_core::search::{Constraint, Event, Observer, Reason, Search};
use ninefold_core::{Candidates, Cell, Digit, Grid, Solution};

/// The backtracking search: cells in reading order, digits from 1 to 9.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Backtrack;

impl Backtrack {
    /// The search, ready for any number of grids.
    pub const fn new() -> Backtrack {
        Backtrack
    }
}

impl Search for Backtrack {
    fn search<O: Observer>(&mut self, grid: &Grid, observer: &mut O) -> ControlFlow<()> {
        let blanks: Vec<Cell> =
            Cell::ALL.into_iter().filter(|&cell| grid.get(cell).is_none()).collect();
        fill(&mut Board::new(grid), &blanks, observer)
    }
}

/// Tries every way to fill `blanks`. Each `?` leaves at once if the observer has heard enough.
fn fill(board: &mut Board, blanks: &[Cell], observer: &mut impl Observer) -> ControlFlow<()> {
    let Some((&cell, later)) = blanks.split_first() else {
        let solution = Solution::new(board.grid).expect("every blank has been filled");
        return observer.observe(Event::Solution(solution));
    };

    let digits = board.allowed(cell);
    let (constraint, options) = (Constraint::Cell(cell), digits.len());
    if digits.is_empty() {
        return observer.observe(Event::DeadEnd(constraint));
    }
    observer.observe(Event::Choose { constraint, options })?;

    for digit in digits {
        observer.observe(Event::Place { cell, digit, reason: Reason::one_of(options) })?;
        board.write(cell, digit);
        fill(board, later, observer)?;
        board.erase(cell, digit);
        observer.observe(Event::Undo { cell, digit })?;
    }
    ControlFlow::Continue(())
}

/// A grid that remembers the digits in each unit, which spares looking at a cell's 20 peers.
struct Board {
    grid: Grid,
    used: [Candidates; 27],
}

impl Board {
    fn new(puzzle: &Grid) -> Board {
        let mut board = Board { grid: Grid::EMPTY, used: [Candidates::NONE; 27] };
        for (cell, digit) in puzzle.clues() {
            board.write(cell, digit);
        }
        board
    }

    #[inline]
    fn allowed(&self, cell: Cell) -> Candidates {
        let [row, column, square] = cell.units();
        !(self.used[row.index()] | self.used[column.index()] | self.used[square.index()])
    }

    #[inline]
    fn write(&mut self, cell: Cell, digit: Digit) {
        self.grid.set(cell, digit);
        for unit in cell.units() {
            self.used[unit.index()].insert(digit);
        }
    }

    #[inline]
    fn erase(&mut self, cell: Cell, digit: Digit) {
        self.grid.clear(cell);
        for unit in cell.units() {
            self.used[unit.index()].remove(digit);
        }
    }
}
