//! Judging a board, written plainly. Every solver is checked against this file, so it stays unclever.

use crate::{Board, Candidates, Cell, Constraint, Digit, Grid, RuleName, Total, Unit};

/// A rule that the digits on a board break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Clash {
    /// A digit stands twice in one unit.
    #[error("{digit} appears twice in {unit}, at {} and {}", cells[0], cells[1])]
    Repeat {
        /// The repeated digit.
        digit: Digit,
        /// The unit that holds it twice.
        unit: Unit,
        /// The two cells, in reading order.
        cells: [Cell; 2],
    },
    /// A digit stands in two cells that a rule, such as a cage, wants to differ.
    #[error("{digit} appears at both {} and {}, which breaks {rule}", cells[0], cells[1])]
    Twins {
        /// The repeated digit.
        digit: Digit,
        /// The rule.
        rule: RuleName,
        /// The two cells.
        cells: [Cell; 2],
    },
    /// The digits of a cage or a line make its sum too large or too small.
    #[error("{rule} does not add up to {total}")]
    Sum {
        /// The rule.
        rule: RuleName,
        /// What it should add up to.
        total: Total,
        /// The first of its cells that holds a digit.
        cell: Cell,
    },
    /// Two digits do not go together.
    #[error("the digits in {} and {} break {rule}", cells[0], cells[1])]
    Pair {
        /// The rule.
        rule: RuleName,
        /// The two cells.
        cells: [Cell; 2],
    },
}

impl Board {
    /// The digits that the givens of `cell` itself allow: its digit, within its marks.
    #[inline]
    pub fn allowed(&self, cell: Cell) -> Candidates {
        let marks = self.marks().map_or(self.rules().digits(), |marks| marks[cell.index()]);
        let held = Candidates::of_value(self.values()[cell.index()]);
        if held.is_empty() { marks } else { marks & held }
    }

    /// Those of the [allowed](Board::allowed) digits that no peer holds, and no constraint forbids.
    pub fn candidates(&self, cell: Cell) -> Candidates {
        let seen = self.digits_in(self.rules().peers(cell));
        self.within_constraints(cell, self.allowed(cell) - seen)
    }

    /// Those of `digits` that every constraint on `cell` allows there.
    #[inline]
    pub fn within_constraints(&self, cell: Cell, digits: Candidates) -> Candidates {
        self.rules().constraints_on(cell).fold(digits, |digits, constraint| {
            digits.iter().filter(|&digit| constraint.allows(self, cell, digit)).collect()
        })
    }

    /// Checks that the digits break no rule. A valid board may still have no solution.
    ///
    /// # Errors
    ///
    /// The smallest repeated digit of the first unit that has one, or else a broken constraint.
    pub fn validate(&self) -> Result<(), Clash> {
        for &unit in self.rules().units() {
            check_unit(unit, self.rules().cells_of(unit), self.values())?;
        }
        for (index, constraint) in self.rules().constraints().iter().enumerate() {
            let held = || constraint.cells().filter_map(|cell| Some((cell, self.get(cell)?)));
            let broken = held().find(|&(cell, digit)| !constraint.allows(self, cell, digit));
            let (Some((cell, digit)), rule) = (broken, self.rules().origin(index)) else {
                continue;
            };
            return Err(match *constraint {
                Constraint::Distinct { .. } => {
                    let twin = held().find(|&(other, same)| other != cell && same == digit);
                    Clash::Twins { digit, rule, cells: [cell, twin.expect("the digit repeats").0] }
                }
                Constraint::Sum { total, .. } => Clash::Sum { rule, total, cell },
                Constraint::Pair { cells, .. } => Clash::Pair { rule, cells },
            });
        }
        Ok(())
    }

    /// Whether `answer` is full, keeps to every given of this board, and is valid by its rules.
    pub fn is_solved_by(&self, answer: &Board) -> bool {
        let fits = |cell| answer.get(cell).is_some_and(|digit| self.allowed(cell).contains(digit));
        answer.shape().size() == self.shape().size()
            && self.rules().cells().all(fits)
            && self.with_values(answer.values()).is_ok_and(|answer| answer.validate().is_ok())
    }
}

impl Grid {
    /// Whether `digit` may go in `cell`: no peer holds it. What `cell` itself holds is ignored.
    #[inline]
    pub fn allows(&self, cell: Cell, digit: Digit) -> bool {
        self.candidates(cell).contains(digit)
    }

    /// The digits that the grid [allows](Grid::allows) in `cell`.
    #[inline]
    pub fn candidates(&self, cell: Cell) -> Candidates {
        let held = |peer: &Cell| Candidates::of_value(self.values()[peer.index()]);
        cell.peers().iter().map(held).fold(Candidates::ALL, |left, seen| left - seen)
    }

    /// Checks that no unit holds a digit twice. A valid grid may still have no solution.
    ///
    /// # Errors
    ///
    /// The smallest repeated digit of the first such unit, looking at rows, then columns, then boxes.
    pub fn validate(&self) -> Result<(), Clash> {
        Unit::ALL.into_iter().try_for_each(|unit| check_unit(unit, unit.cells(), self.values()))
    }

    /// Whether `answer` is full, valid, and keeps every clue of this grid.
    pub fn is_solved_by(&self, answer: &Grid) -> bool {
        answer.is_full()
            && answer.validate().is_ok()
            && self.clues().all(|(cell, digit)| answer.get(cell) == Some(digit))
    }
}

#[inline(always)]
fn check_unit(unit: Unit, cells: &[Cell], values: &[u8]) -> Result<(), Clash> {
    // Bit `v` stands for value `v`. Blanks, which may repeat, are bit 0.
    let (mut seen, mut repeated) = (0u32, 0u32);
    for cell in cells {
        let bit = 1 << values[cell.index()];
        repeated |= seen & bit;
        seen |= bit;
    }
    let Some(digit) = Candidates::from_bits(repeated >> 1).iter().next() else { return Ok(()) };
    let mut holders = cells.iter().filter(|cell| values[cell.index()] == digit.get());
    let cells = [(); 2].map(|()| *holders.next().expect("the digit repeats"));
    Err(Clash::Repeat { digit, unit, cells })
}
