//! Quick answers to the question: can this clue be spared?

use ninefold_core::{Candidates, Cell, Digit, Grid, Solution};

use super::sets::{Cells, Units, cells_in, only, peers, unit_cells, units_of};

/// What can be said of a clue without a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    /// The other clues force it.
    Spare,
    /// It takes a search to tell.
    Unclear,
    /// Without it there is a second solution.
    Needed,
}

/// Some cells of a solution, chosen as clues.
#[derive(Clone, Debug)]
pub(crate) struct Clues {
    pub(crate) grid: Grid,
    solution: Solution,
    given: Cells,
    /// The nine cells that each digit has in the solution.
    homes: [Cells; 9],
    /// The units in which each digit is given.
    covered: [Units; 9],
}

impl Clues {
    pub(crate) fn new(grid: Grid, solution: Solution) -> Clues {
        let mut clues = Clues { grid, solution, given: 0, homes: [0; 9], covered: [0; 9] };
        for cell in Cell::ALL {
            clues.homes[solution.get(cell).index()] |= only(cell);
        }
        if grid.is_full() {
            (clues.given, clues.covered) = (Cells::MAX, [Units::MAX; 9]);
        } else {
            grid.clues().for_each(|(cell, _)| clues.restore(cell));
        }
        clues
    }

    pub(crate) fn restore(&mut self, cell: Cell) {
        let digit = self.solution.get(cell);
        self.grid.set(cell, digit);
        self.given |= only(cell);
        self.covered[digit.index()] |= units_of(cell);
    }

    /// Takes the clue out of `cell`, and judges it by the clues that are left.
    pub(crate) fn remove(&mut self, cell: Cell) -> Verdict {
        let (digit, units) = (self.solution.get(cell), units_of(cell));
        // A cell that sees the other eight digits sees nine, with its own.
        let seen: u32 = self.covered.iter().map(|&covered| u32::from(covered & units != 0)).sum();
        let covered = self.covered[digit.index()] & !units;
        self.covered[digit.index()] = covered;
        self.given &= !only(cell);
        self.grid.clear(cell);

        let closed = peers(cell) & (self.given | cells_in(covered));
        let is_naked_single = seen == 9;
        if is_naked_single || is_hidden_single(cell, peers(cell) & !closed) {
            return Verdict::Spare;
        }
        // A digit can trade with this one only if its cells among the peers are open to this one.
        let open = (0..9)
            .fold(0, |bits, index| bits | u16::from(self.homes[index] & closed == 0) << index);
        let partners = Candidates::classic(open) - digit.into();
        if partners.iter().any(|partner| self.can_trade(cell, digit, partner)) {
            Verdict::Needed
        } else {
            Verdict::Unclear
        }
    }

    /// Whether two digits can trade places, starting at `cell`, without touching a clue.
    ///
    /// Changing one of them forces a change in each peer that holds the other, and so on. If the
    /// chain closes among blank cells, the result is a second solution.
    fn can_trade(&self, cell: Cell, digit: Digit, partner: Digit) -> bool {
        let mut unchanged = self.homes[digit.index()] | self.homes[partner.index()];
        let mut pending = only(cell);
        while let Some(next) = Cell::new(pending.trailing_zeros() as usize)
            && pending & self.given == 0
        {
            unchanged &= !pending;
            pending = pending & (pending - 1) | peers(next) & unchanged;
        }
        pending == 0
    }
}

/// Whether some unit of `cell` has none of the `other_places` for its digit.
fn is_hidden_single(cell: Cell, other_places: Cells) -> bool {
    unit_cells(cell).iter().fold(false, |found, unit| found | (unit & other_places == 0))
}
