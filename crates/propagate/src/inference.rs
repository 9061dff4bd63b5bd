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
        let is_stuck = |&it: &Cell| self.assignment.get(it).is_none() & self.domain(it).is_empty();
        let wiped_out = self.rules.cells().rfind(is_stuck);
        match wiped_out {
            Some(cell) => self.fail(Need::Cell(cell)),
            None => self.assign_singles(),
        }
    }

    /// Prunes `digit` from the peers of `cell`, and whatever the constraints on it now forbid.
    fn forward_check(&mut self, cell: Cell, digit: Digit) -> ControlFlow<(), bool> {
        let mut wiped_out = None;
        for &peer in self.rules.peers(cell) {
            if self.domain(peer).contains(digit) {
                wiped_out = self.prune(peer, digit, cell)?.or(wiped_out);
            }
        }
        for constraint in self.rules.constraints_on(cell) {
            for other in constraint.cells() {
                for value in self.domain(other) {
                    if !constraint.allows(&self.assignment, other, value) {
                        wiped_out = self.prune(other, value, cell)?.or(wiped_out);
                    }
                }
            }
        }
        wiped_out.map_or(Continue(true), |cell| self.fail(Need::Cell(cell)))
    }

    /// Takes `digit` out of the domain of `cell`, and returns the cell if that was its last value.
    #[inline(always)]
    fn prune(&mut self, cell: Cell, digit: Digit, by: Cell) -> ControlFlow<(), Option<Cell>> {
        self.open.domains[cell.index()].remove(digit);
        self.open.sizes[cell.index()] -= 1;
        self.tally.observe(Event::Eliminate { cell, digit, by })?;
        Continue(self.domain(cell).is_empty().then_some(cell))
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
        let cell = self.rules.shape().cell(memchr::memchr(1, &self.open.sizes)?);
        Some(Finding::Single(cell, self.domain(cell).single()?, Reason::NakedSingle))
    }

    /// The first digit that has one place in a unit, or none.
    fn hidden_single(&self) -> Option<Finding> {
        self.rules.units().iter().find_map(|&unit| {
            let cells = self.rules.cells_of(unit);
            // Two sets count all the digits at once, as far as "at least twice".
            let (mut once, mut twice) = (Candidates::NONE, Candidates::NONE);
            for &cell in cells {
                twice |= once & self.domain(cell);
                once |= self.domain(cell);
            }
            let missing = self.open.missing[unit.index()];
            if let Some(digit) = (missing - once).iter().next() {
                return Some(Finding::DeadEnd(Need::Unit(unit, digit)));
            }
            let digit = (once - twice).iter().next()?;
            let &cell = cells.iter().find(|&&cell| self.domain(cell).contains(digit))?;
            Some(Finding::Single(cell, digit, Reason::HiddenSingle(unit)))
        })
    }

    fn fail(&mut self, need: Need) -> ControlFlow<(), bool> {
        self.tally.observe(Event::DeadEnd(need))?;
        Continue(false)
    }
}
