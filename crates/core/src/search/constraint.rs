use std::fmt;

use crate::{Cell, Digit, Unit};

/// One of the 324 things that a solution does exactly once: fill a cell, or give a unit a digit.
///
/// It is written `r1c2` or `5 in row 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Constraint {
    /// This cell needs a digit.
    Cell(Cell),
    /// This unit needs this digit.
    Unit(Unit, Digit),
}

impl Constraint {
    /// The 81 cells, then the nine digits of each of [`Unit::ALL`].
    pub const ALL: [Constraint; 324] = {
        let mut all = [Constraint::Cell(Cell::ALL[0]); 324];
        let mut index = 0;
        while index < 324 {
            all[index] = match index.checked_sub(81) {
                None => Constraint::Cell(Cell::ALL[index]),
                Some(rest) => Constraint::Unit(Unit::ALL[rest / 9], Digit::ALL[rest % 9]),
            };
            index += 1;
        }
        all
    };

    /// The position in [`Constraint::ALL`], from 0 to 323.
    #[inline]
    pub const fn index(self) -> usize {
        match self {
            Constraint::Cell(cell) => cell.index(),
            Constraint::Unit(unit, digit) => 81 + unit.index() * 9 + digit.index(),
        }
    }

    /// The four constraints that `digit` in `cell` meets: those of its cell, row, column and box.
    #[inline]
    pub const fn met_by(cell: Cell, digit: Digit) -> [Constraint; 4] {
        let [row, column, square] = cell.units();
        [
            Constraint::Cell(cell),
            Constraint::Unit(row, digit),
            Constraint::Unit(column, digit),
            Constraint::Unit(square, digit),
        ]
    }
}

impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Constraint::Cell(cell) => cell.fmt(f),
            Constraint::Unit(unit, digit) => write!(f, "{digit} in {unit}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn index_is_the_position_in_all() {
        assert!(Constraint::ALL.iter().map(|constraint| constraint.index()).eq(0..324));
    }

    #[test]
    fn a_placement_meets_its_cell_row_column_and_box() {
        let met = Constraint::met_by("r2c7".parse().unwrap(), Digit::ALL[4]);
        let names = met.map(|constraint| constraint.to_string());
        assert_eq!(names, ["r2c7", "5 in row 2", "5 in column 7", "5 in box 3"]);
    }
}
