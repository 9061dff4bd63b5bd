//! Backtracking search, and the selection of a variable.

use std::ops::ControlFlow::{self, Continue};
use std::{iter, mem};

use ninefold_core::search::{Event, Need, Reason, Search, Tally};
use ninefold_core::{Board, Candidates, Cell, Digit, Rules};

use crate::{Order, Propagate};

/// A search in progress. Each `?` leaves at once if the tally has had enough.
pub(crate) struct Backtracking<'a, 'b> {
    pub(crate) plan: Propagate,
    pub(crate) rules: &'a Rules,
    /// The clues, and the values assigned so far.
    pub(crate) assignment: Board,
    /// Those values, oldest first.
    trail: Vec<(Cell, Digit)>,
    pub(crate) open: Open,
    pub(crate) tally: &'a mut Tally<'b>,
}

/// What is still open. Each value of a choice starts from a copy, so no inference is ever undone.
#[derive(Clone, Default)]
pub(crate) struct Open {
    /// For each cell, the values that inference has not ruled out. An assigned cell has none.
    pub(crate) domains: Vec<Candidates>,
    /// How many those are. Bytes are quick to search.
    pub(crate) sizes: Vec<u8>,
    /// For each unit, the digits that it lacks.
    pub(crate) missing: Vec<Candidates>,
}

impl Open {
    fn new(board: &Board) -> Open {
        let rules = board.rules();
        let lacks = |&unit| rules.digits() - board.digits_in(rules.cells_of(unit));
        let missing = Vec::from_iter(rules.units().iter().map(lacks));
        let domains = Vec::from_iter(rules.cells().map(|cell| {
            let units = rules.units_of(cell).iter();
            let digits = units.fold(board.allowed(cell), |all, unit| all & missing[unit.index()]);
            board.within_constraints(cell, digits)
        }));
        Open { sizes: domains.iter().map(|domain| domain.len() as u8).collect(), domains, missing }
    }
}

impl Search for Propagate {
    /// Finds every solution, where the textbook stops at the first.
    fn search(&mut self, board: &Board, tally: &mut Tally<'_>) -> ControlFlow<()> {
        let (rules, assignment, open) = (board.rules(), board.clone(), Open::new(board));
        let trail = Vec::with_capacity(rules.shape().cells());
        let mut search = Backtracking { plan: *self, rules, assignment, trail, open, tally };
        if search.inference_from_clues()? { search.backtrack() } else { Continue(()) }
    }
}

impl Backtracking<'_, '_> {
    fn backtrack(&mut self) -> ControlFlow<()> {
        let Some(cell) = self.select_unassigned_variable() else {
            return self.tally.solution(self.assignment.values());
        };
        let digits = self.domain(cell);
        let (options, kept) = (digits.len(), self.trail.len());
        self.tally.observe(Event::Choose { need: Need::Cell(cell), options })?;

        for (digit, copy) in iter::zip(digits, iter::repeat_n(mem::take(&mut self.open), options)) {
            self.open = copy;
            self.assign(cell, digit, Reason::one_of(options))?;
            if self.inference(cell, digit)? {
                self.backtrack()?;
            }
            for (cell, digit) in self.trail.drain(kept..).rev() {
                self.assignment.clear(cell);
                self.tally.observe(Event::Undo { cell, digit })?;
            }
        }
        Continue(())
    }

    fn select_unassigned_variable(&self) -> Option<Cell> {
        let sizes = &self.open.sizes;
        let index = match self.plan.order {
            Order::Reading => sizes.iter().position(|&size| size > 0),
            Order::MinimumRemainingValues => {
                self.rules.digits().iter().find_map(|size| memchr::memchr(size.get(), sizes))
            }
        };
        index.map(|index| self.rules.shape().cell(index))
    }

    pub(crate) fn assign(&mut self, cell: Cell, digit: Digit, reason: Reason) -> ControlFlow<()> {
        self.tally.observe(Event::Place { cell, digit, reason })?;
        self.assignment.set(cell, digit);
        self.trail.push((cell, digit));
        let Open { domains, sizes, missing } = &mut self.open;
        (domains[cell.index()], sizes[cell.index()]) = (Candidates::NONE, 0);
        self.rules.units_of(cell).iter().for_each(|unit| missing[unit.index()].remove(digit));
        Continue(())
    }

    pub(crate) fn domain(&self, cell: Cell) -> Candidates {
        self.open.domains[cell.index()]
    }
}
