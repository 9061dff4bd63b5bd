//! Backtracking search, and the selection of a variable.

use std::ops::ControlFlow::{self, Continue};

use ninefold_core::search::{Event, Need, Reason, Search, Tally};
use ninefold_core::{Board, Cell, Digit, Rules};

use crate::state::{Change, State};
use crate::{Order, Propagate};

/// A search in progress. Each `?` leaves at once if the tally has had enough.
pub(crate) struct Backtracking<'a, 'b> {
    pub(crate) plan: Propagate,
    pub(crate) rules: &'a Rules,
    pub(crate) state: State,
    pub(crate) tally: &'a mut Tally<'b>,
}

impl Search for Propagate {
    /// Finds every solution, where the textbook stops at the first.
    fn search(&mut self, board: &Board, tally: &mut Tally<'_>) -> ControlFlow<()> {
        let (rules, state) = (board.rules(), State::new(board));
        let mut search = Backtracking { plan: *self, rules, state, tally };
        if search.inference_from_clues()? { search.backtrack() } else { Continue(()) }
    }
}

impl Backtracking<'_, '_> {
    fn backtrack(&mut self) -> ControlFlow<()> {
        let Some(cell) = self.select_unassigned_variable() else {
            return self.tally.solution(self.state.assignment.values());
        };
        let digits = self.state.domain(cell);
        let options = digits.len();
        self.tally.observe(Event::Choose { need: Need::Cell(cell), options })?;

        let before = self.state.trail.len();
        for digit in digits {
            self.assign(cell, digit, Reason::one_of(options))?;
            if self.inference(cell, digit)? {
                self.backtrack()?;
            }
            self.undo_to(before)?;
        }
        Continue(())
    }

    fn select_unassigned_variable(&self) -> Option<Cell> {
        let mut cells = self.state.assignment.blanks();
        match self.plan.order {
            Order::Reading => cells.next(),
            Order::MinimumRemainingValues => {
                cells.min_by_key(|&cell| self.state.domain(cell).len())
            }
        }
    }

    pub(crate) fn assign(&mut self, cell: Cell, digit: Digit, reason: Reason) -> ControlFlow<()> {
        self.tally.observe(Event::Place { cell, digit, reason })?;
        self.state.assign(cell, digit);
        Continue(())
    }

    /// Takes back all but the first `kept` changes.
    fn undo_to(&mut self, kept: usize) -> ControlFlow<()> {
        while self.state.trail.len() > kept {
            if let Some(Change::Assigned { cell, digit, .. }) = self.state.undo() {
                self.tally.observe(Event::Undo { cell, digit })?;
            }
        }
        Continue(())
    }
}
