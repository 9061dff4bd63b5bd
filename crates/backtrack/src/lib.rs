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
use ninefold_core::{Board, Candidates, Cell, Digit, Unit};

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
        let is_plain = board.rules().is_plain();
        let mut sheet = Sheet { board: board.clone(), used: [Candidates::NONE; _], is_plain };
        let mut blanks = Vec::with_capacity(board.shape().cells());
        for spot in board.rules().cells().map(|cell| Spot::new(board, cell)) {
            match board.get(spot.cell) {
                Some(clue) => sheet.write(&spot, clue),
                None => blanks.push(spot),
            }
        }
        sheet.fill(&blanks, tally)
    }
}

/// A board that remembers the digits in each unit, which spares looking at all of a cell's peers.
struct Sheet {
    board: Board,
    /// There is room for every unit that a board can have.
    used: [Candidates; 256],
    /// Whether rows, columns and boxes are all its rules. If not, only the board can say what fits.
    is_plain: bool,
}

impl Sheet {
    /// Tries every way to fill `blanks`. Each `?` leaves at once if the tally has had enough.
    #[inline(always)]
    fn fill(&mut self, blanks: &[Spot], tally: &mut Tally<'_>) -> ControlFlow<()> {
        let [blank, later @ ..] = blanks else { return tally.solution(self.board.values()) };
        let [row, column, square] = blank.units.map(|unit| self.used[unit.index()]);
        let digits = match self.is_plain {
            true => blank.marks - (row | column | square),
            false => self.board.candidates(blank.cell),
        };
        if digits.is_empty() {
            return tally.observe(Event::DeadEnd(Need::Cell(blank.cell)));
        }
        self.try_each(digits, blank, later, tally)
    }

    fn try_each(
        &mut self,
        digits: Candidates,
        blank: &Spot,
        later: &[Spot],
        tally: &mut Tally<'_>,
    ) -> ControlFlow<()> {
        let (cell, options) = (blank.cell, digits.len());
        tally.observe(Event::Choose { need: Need::Cell(cell), options })?;
        for digit in digits {
            tally.observe(Event::Place { cell, digit, reason: Reason::one_of(options) })?;
            self.write(blank, digit);
            self.fill(later, tally)?;
            self.erase(blank, digit);
            tally.observe(Event::Undo { cell, digit })?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn write(&mut self, spot: &Spot, digit: Digit) {
        self.board.set(spot.cell, digit);
        spot.units.iter().for_each(|unit| self.used[unit.index()].insert(digit));
    }

    fn erase(&mut self, spot: &Spot, digit: Digit) {
        self.board.clear(spot.cell);
        spot.units.iter().for_each(|unit| self.used[unit.index()].remove(digit));
    }
}

/// A cell, with its row, its column and its box, and the digits that any pencil marks leave it.
struct Spot {
    cell: Cell,
    units: [Unit; 3],
    marks: Candidates,
}

impl Spot {
    fn new(board: &Board, cell: Cell) -> Spot {
        let units = board.rules().units_of(cell);
        Spot {
            cell,
            units: [0, 1, units.len() - 1].map(|at| units[at]),
            marks: board.allowed(cell),
        }
    }
}
