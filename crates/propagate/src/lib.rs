//! Constraint propagation and search for Sudoku, written to be read.
//!
//! # The algorithm
//!
//! Each blank cell keeps its *candidates*, the digits that no peer holds. Placing a digit eliminates
//! it from the cell's peers, and that may force further placements:
//!
//! - A **naked single** is a cell with one candidate left.
//! - A **hidden single** is a digit with one place left in a row, column or box.
//!
//! Following these until nothing changes is *propagation*. Only then does the search guess, and it
//! does so in the cell with the fewest candidates, where a guess is most likely to be right.
//!
//! ```text
//! search:
//!     while there is a single:
//!         place it, and eliminate its digit from its peers
//!         if a cell has no candidate, or a digit no place, return
//!     if no cell is blank, report a solution
//!     take the blank cell with the fewest candidates
//!     for each candidate:
//!         place it on a copy of the board, and search the copy
//! ```
//!
//! Peter Norvig's essay *Solving Every Sudoku Puzzle* made this plan well known.
//!
//! # What it saves
//!
//! Only guesses count as nodes. Naive backtracking needs 69 million for this puzzle; naked singles
//! cut that to thousands, and with hidden singles there is nothing left to guess.
//!
//! ```
//! use ninefold_core::{Grid, Limits, Solver};
//! use ninefold_propagate::Propagate;
//!
//! let puzzle: Grid =
//!     "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9".parse()?;
//! let naked = Propagate::new().solve(&puzzle, Limits::UNIQUE);
//! let hidden = Propagate::with_hidden_singles().solve(&puzzle, Limits::UNIQUE);
//! assert_eq!(naked.solution(), hidden.solution());
//! assert!((1_000..100_000).contains(&naked.nodes()));
//! assert_eq!(hidden.nodes(), 0);
//! # Ok::<(), ninefold_core::GridError>(())
//! ```

mod board;

use std::ops::ControlFlow::{self, Continue};

use ninefold_core::search::{Constraint, Event, Observer, Reason, Search};
use ninefold_core::{Cell, Digit, Grid, Solution};

use crate::board::{Board, Finding};

/// The search that propagates singles before each guess.
#[derive(Clone, Debug, Default)]
pub struct Propagate {
    hidden_singles: bool,
    /// The placements that stand, oldest first, so that the observer can hear them undone.
    trail: Vec<(Cell, Digit)>,
}

impl Propagate {
    /// The search with naked singles only.
    pub const fn new() -> Propagate {
        Propagate { hidden_singles: false, trail: Vec::new() }
    }

    /// The search with naked and hidden singles: more work at each node, and far fewer nodes.
    pub const fn with_hidden_singles() -> Propagate {
        Propagate { hidden_singles: true, trail: Vec::new() }
    }

    /// Places singles until there are none, then guesses. Each `?` leaves at once if the observer
    /// has heard enough.
    fn propagate(&mut self, board: &mut Board, observer: &mut impl Observer) -> ControlFlow<()> {
        loop {
            let finding = match board.naked_single() {
                Finding::Nothing if self.hidden_singles => board.hidden_single(),
                finding => finding,
            };
            match finding {
                Finding::Single(cell, digit, why) => {
                    self.place(board, cell, digit, why, observer)?
                }
                Finding::DeadEnd(unmet) => return observer.observe(Event::DeadEnd(unmet)),
                Finding::Nothing => return self.guess(board, observer),
            }
        }
    }

    /// Tries each candidate of the tightest cell.
    fn guess(&mut self, board: &Board, observer: &mut impl Observer) -> ControlFlow<()> {
        let Some(cell) = board.tightest_cell() else {
            let solution = Solution::new(board.grid()).expect("no cell is left to choose");
            return observer.observe(Event::Solution(solution));
        };
        let digits = board.candidates(cell);
        let constraint = Constraint::Cell(cell);
        observer.observe(Event::Choose { constraint, options: digits.len() })?;

        let before = self.trail.len();
        for digit in digits {
            // A board is small, so dropping a copy is the simplest way to take a guess back.
            let mut copy = board.clone();
            self.place(&mut copy, cell, digit, Reason::Guess, observer)?;
            self.propagate(&mut copy, observer)?;
            for (cell, digit) in self.trail.drain(before..).rev() {
                observer.observe(Event::Undo { cell, digit })?;
            }
        }
        Continue(())
    }

    /// Writes `digit` into `cell`, and eliminates it from the cell's peers.
    fn place(
        &mut self,
        board: &mut Board,
        cell: Cell,
        digit: Digit,
        reason: Reason,
        observer: &mut impl Observer,
    ) -> ControlFlow<()> {
        observer.observe(Event::Place { cell, digit, reason })?;
        board.write(cell, digit);
        self.trail.push((cell, digit));
        for &peer in cell.peers() {
            if board.eliminate(peer, digit) {
                observer.observe(Event::Eliminate { cell: peer, digit, by: cell })?;
            }
        }
        Continue(())
    }
}

impl Search for Propagate {
    fn search<O: Observer>(&mut self, grid: &Grid, observer: &mut O) -> ControlFlow<()> {
        self.trail.clear();
        self.propagate(&mut Board::new(grid), observer)
    }
}
