//! What follows from an assignment. Each `bool` says whether a solution is still possible.

use std::ops::ControlFlow::{self, Continue};

use ninefold_core::search::{Event, Need, Reason};
use ninefold_core::{Candidates, Cell, Digit};

use crate::Inference;
use crate::search::Backtracking;

/// What a look at the domains turns up.
enum Finding {
    /// This digit must go in this cell.
    Single(Cell, Digit, Reason),
    /// This need can no longer be met.
    DeadEnd(Need),
}

impl Backtracking<'_, '_> {
    /// Draws the inferences from `digit` in `cell`.
    pub(crate) fn inference(&mut self, cell: Cell, digit: Digit) -> ControlFlow<(), bool> {
        Continue(self.forward_check(cell, digit)? && self.assign_singles()?)
    }

    /// Draws the inferences from the clues, which the first domains have already been checked with.
    pub(crate) fn inference_from_clues(&mut self) -> ControlFlow<(), bool> {
        let state = &self.state;
        let wiped_out = state.assignment.blanks().rfind(|&cell| state.domain(cell).is_empty());
        match wiped_out {
            Some(cell) => self.fail(Need::Cell(cell)),
            None => self.assign_singles(),
        }
    }

    /// Prunes `digit` from the peers of `cell`, and whatever the constraints on it now forbid.
    fn forward_check(&mut self, cell: Cell, digit: Digit) -> ControlFlow<(), bool> {
        let mut wiped_out = None;
        for &peer in self.rules.peers(cell) {
            if self.state.domain(peer).contains(digit) {
                wiped_out = self.prune(peer, digit, cell)?.or(wiped_out);
            }
        }
        for constraint in self.rules.constraints_on(cell) {
            for other in constraint.cells() {
                for value in self.state.domain(other) {
                    if !constraint.allows(&self.state.assignment, other, value) {
                        wiped_out = self.prune(other, value, cell)?.or(wiped_out);
                    }
                }
            }
        }
        wiped_out.map_or(Continue(true), |cell| self.fail(Need::Cell(cell)))
    }

    /// Takes `digit` out of the domain of `cell`, and returns the cell if that was its last value.
    fn prune(&mut self, cell: Cell, digit: Digit, by: Cell) -> ControlFlow<(), Option<Cell>> {
        self.state.prune(cell, digit);
        self.tally.observe(Event::Eliminate { cell, digit, by })?;
        Continue(self.state.domain(cell).is_empty().then_some(cell))
    }

    /// Assigns forced values until there are no more, and checks forward from each.
    fn assign_singles(&mut self) -> ControlFlow<(), bool> {
        loop {
            let finding = match self.plan.inference {
                Inference::ForwardChecking => None,
                Inference::NakedSingles => self.naked_single(),
                Inference::HiddenSingles => self.naked_single().or_else(|| self.hidden_single()),
            };
            match finding {
                None => return Continue(true),
                Some(Finding::DeadEnd(need)) => return self.fail(need),
                Some(Finding::Single(cell, digit, reason)) => {
                    self.assign(cell, digit, reason)?;
                    if !self.forward_check(cell, digit)? {
                        return Continue(false);
                    }
                }
            }
        }
    }

    /// The first cell whose domain has one value.
    fn naked_single(&self) -> Option<Finding> {
        self.rules.cells().find_map(|cell| {
            Some(Finding::Single(cell, self.state.domain(cell).single()?, Reason::NakedSingle))
        })
    }

    /// The first digit that has one place in a unit, or none.
    fn hidden_single(&self) -> Option<Finding> {
        self.rules.units().iter().find_map(|&unit| {
            let cells = self.rules.cells_of(unit);
            // Two sets count all the digits at once, as far as "at least twice".
            let (mut once, mut twice) = (Candidates::NONE, Candidates::NONE);
            for &cell in cells {
                twice |= once & self.state.domain(cell);
                once |= self.state.domain(cell);
            }
            let missing = self.rules.digits() - self.state.assignment.digits_in(cells);
            if let Some(digit) = (missing - once).iter().next() {
                return Some(Finding::DeadEnd(Need::Unit(unit, digit)));
            }
            let digit = (once - twice).iter().next()?;
            let &cell = cells.iter().find(|&&cell| self.state.domain(cell).contains(digit))?;
            Some(Finding::Single(cell, digit, Reason::HiddenSingle(unit)))
        })
    }

    fn fail(&mut self, need: Need) -> ControlFlow<(), bool> {
        self.tally.observe(Event::DeadEnd(need))?;
        Continue(false)
    }
}
