//! The assignment and the domains, and how changes to them are taken back.

use ninefold_core::{Board, Candidates, Cell, Digit};

/// One change to the state.
#[derive(Clone, Copy)]
pub(crate) enum Change {
    /// `cell` was given a value, when it had this `domain`.
    Assigned { cell: Cell, digit: Digit, domain: Candidates },
    /// A value left the domain of `cell`.
    Pruned { cell: Cell, digit: Digit },
}

pub(crate) struct State {
    /// The clues, and the values assigned so far.
    pub(crate) assignment: Board,
    /// For each cell, the values that inference has not ruled out. An assigned cell has none.
    domains: Vec<Candidates>,
    /// The changes that stand, oldest first.
    pub(crate) trail: Vec<Change>,
}

impl State {
    pub(crate) fn new(puzzle: &Board) -> State {
        let domain = |cell| match puzzle.get(cell) {
            None => puzzle.candidates(cell),
            Some(_) => Candidates::NONE,
        };
        let domains = puzzle.rules().cells().map(domain).collect();
        State { assignment: puzzle.clone(), domains, trail: Vec::new() }
    }

    pub(crate) fn domain(&self, cell: Cell) -> Candidates {
        self.domains[cell.index()]
    }

    pub(crate) fn assign(&mut self, cell: Cell, digit: Digit) {
        self.trail.push(Change::Assigned { cell, digit, domain: self.domain(cell) });
        self.assignment.set(cell, digit);
        self.domains[cell.index()] = Candidates::NONE;
    }

    pub(crate) fn prune(&mut self, cell: Cell, digit: Digit) {
        self.trail.push(Change::Pruned { cell, digit });
        self.domains[cell.index()].remove(digit);
    }

    /// Takes back the latest change, and returns it.
    pub(crate) fn undo(&mut self) -> Option<Change> {
        let change = self.trail.pop()?;
        match change {
            Change::Assigned { cell, domain, .. } => {
                self.assignment.clear(cell);
                self.domains[cell.index()] = domain;
            }
            Change::Pruned { cell, digit } => self.domains[cell.index()].insert(digit),
        }
        Some(change)
    }
}
