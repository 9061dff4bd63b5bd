//! The rules, written plainly. Every solver is checked against this file, so it stays unclever.

use crate::{Candidates, Cell, Digit, Grid, Unit};

/// A digit that stands twice in one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{digit} appears twice in {unit}, at {} and {}", cells[0], cells[1])]
#[non_exhaustive]
pub struct Clash {
    /// The repeated digit.
    pub digit: Digit,
    /// The row, column or box that holds it twice.
    pub unit: Unit,
    /// The two cells, in reading order.
    pub cells: [Cell; 2],
}

impl Grid {
    /// Whether `digit` may go in `cell`: no peer holds it. What `cell` itself holds is ignored.
    #[inline]
    pub fn allows(&self, cell: Cell, digit: Digit) -> bool {
        cell.peers().iter().all(|peer| self.values()[peer.index()] != digit.get())
    }

    /// The digits that the grid [allows](Grid::allows) in `cell`.
    #[inline]
    pub fn candidates(&self, cell: Cell) -> Candidates {
        !cell.peers().iter().filter_map(|&peer| self.get(peer)).collect::<Candidates>()
    }

    /// Checks that no unit holds a digit twice. A valid grid may still have no solution.
    ///
    /// # Errors
    ///
    /// The smallest repeated digit of the first such unit, looking at rows, then columns, then boxes.
    pub fn validate(&self) -> Result<(), Clash> {
        for unit in Unit::ALL {
            // Bit `v` stands for value `v`. Blanks, which may repeat, are bit 0.
            let (mut seen, mut repeated) = (0u16, 0u16);
            for cell in unit.cells() {
                let bit = 1 << self.values()[cell.index()];
                repeated |= seen & bit;
                seen |= bit;
            }
            if let Some(digit) = Candidates::from_bits(repeated >> 1).iter().next() {
                let mut holders =
                    unit.cells().iter().filter(|&&cell| self.get(cell) == Some(digit));
                let cells = [(); 2].map(|()| *holders.next().expect("the digit repeats"));
                return Err(Clash { digit, unit, cells });
            }
        }
        Ok(())
    }

    /// Whether `answer` is full, valid, and keeps every clue of this grid.
    pub fn is_solved_by(&self, answer: &Grid) -> bool {
        answer.is_full()
            && answer.validate().is_ok()
            && self.clues().all(|(cell, digit)| answer.get(cell) == Some(digit))
    }
}
