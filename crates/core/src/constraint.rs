use crate::{Board, Candidates, Cell, Digit};

/// A rule about the digits of some cells, where a unit will not do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constraint {
    /// The digits differ, as in a cage or a knight's move apart. Its cells are peers.
    Distinct {
        /// The cells.
        cells: Vec<Cell>,
    },
    /// The digits add up to a total, as in a cage or along an arrow.
    Sum {
        /// The cells that are added. One that is listed twice counts twice.
        cells: Vec<Cell>,
        /// What they must come to.
        total: Total,
    },
    /// Only some digits go together, as across a dot or along a thermometer.
    Pair {
        /// The two cells.
        cells: [Cell; 2],
        /// For each digit of the first, from 1, those that the second may hold.
        partners: Vec<Candidates>,
    },
}

/// What a [sum](Constraint::Sum) must come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Total {
    /// This number.
    Number(u16),
    /// The digit in this cell.
    Cell(Cell),
}

impl_display!(Total, |total, f| match total {
    Total::Number(number) => number.fmt(f),
    Total::Cell(cell) => write!(f, "the digit in {cell}"),
});

impl Constraint {
    /// The cells that it speaks of.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let (cells, last) = match self {
            Constraint::Sum { cells, total: Total::Cell(cell) } => (&cells[..], Some(*cell)),
            Constraint::Sum { cells, .. } | Constraint::Distinct { cells } => (&cells[..], None),
            Constraint::Pair { cells, .. } => (&cells[..], None),
        };
        cells.iter().copied().chain(last)
    }

    /// Its cells if it is [`Distinct`](Constraint::Distinct), and otherwise none.
    pub fn distinct_cells(&self) -> &[Cell] {
        if let Constraint::Distinct { cells } = self { cells } else { &[] }
    }

    /// A sum as an equation: each cell with its sign, and what they come to. A cell that holds the
    /// total is taken away last, to leave 0.
    pub fn equation(&self) -> Option<(impl Iterator<Item = (Cell, i32)>, i32)> {
        let Constraint::Sum { cells, total } = self else { return None };
        let total = if let Total::Number(number) = *total { number.into() } else { 0 };
        Some((self.cells().zip(cells.iter().map(|_| 1).chain([-1])), total))
    }

    /// Whether it might still be met with `digit` in `cell`, given the other digits of `board`.
    /// Once those are all there, that is whether it is met.
    pub fn allows(&self, board: &Board, cell: Cell, digit: Digit) -> bool {
        let held = |other: Cell| if other == cell { Some(digit) } else { board.get(other) };
        // The least and the most that some cells can add up to.
        let span = |cells: &[Cell]| {
            let value = |&cell: &Cell, blank| held(cell).map_or(blank, |digit| digit.index() + 1);
            [1, board.shape().size()].map(|blank| cells.iter().map(|c| value(c, blank)).sum())
        };
        match self {
            Constraint::Distinct { cells } => {
                cells.iter().all(|&other| other == cell || board.get(other) != Some(digit))
            }
            Constraint::Sum { cells, total } => {
                let [least, most]: [usize; 2] = span(cells);
                let [lowest, highest] = match *total {
                    Total::Number(number) => [number.into(); 2],
                    Total::Cell(cell) => span(&[cell]),
                };
                least <= highest && lowest <= most
            }
            Constraint::Pair { cells, partners } => match cells.map(held) {
                [Some(a), Some(b)] => partners.get(a.index()).is_some_and(|set| set.contains(b)),
                _ => true,
            },
        }
    }
}
