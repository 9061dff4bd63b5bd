//! Unique, hidden and avoidable rectangles, as players know them.
//!
//! Four cells in two rows, two columns and two boxes cannot end up with *a* on one diagonal and *b*
//! on the other, unless one of them is a clue: the digits could be swapped. That is a fact about
//! the solution, so it holds even if a corner has lost a candidate that the swap would need, or has
//! been filled in. The scale knows only whole rectangles, as the shortest of the unique loops.

use ninefold_core::{Candidates, Cell, Digit, Unit};

use super::unique_loops::Loop;
use crate::candidate::CandidateSet;
use crate::findings::{Findings, Flow, GO_ON};
use crate::rating::Cost;
use crate::{Candidate, Cells, Escape, Pattern, Position, Technique};

/// Four corners, with the digits that they must not end up with.
struct Rectangle {
    /// The diagonal that would hold `digits[0]`, and the one that would hold `digits[1]`.
    diagonals: [[Cell; 2]; 2],
    digits: [Digit; 2],
}

impl Rectangle {
    /// The rectangles in which `start` may be `digit`, if `homes` tells where each digit may be.
    /// The other digit is one of `others`.
    #[inline]
    fn for_each(
        Candidate { cell: start, digit }: Candidate,
        others: Candidates,
        homes: &CandidateSet,
        mut each: impl FnMut(Rectangle) -> Flow,
    ) -> Flow {
        for opposite in homes[digit] & opposites(start) {
            let sides = [(start, opposite), (opposite, start)]
                .map(|(row, column)| Unit::ROWS[row.row()].cells()[column.column()]);
            for other in
                others.iter().filter(|&other| Cells::from_iter(sides).is_within(homes[other]))
            {
                each(Rectangle { diagonals: [[start, opposite], sides], digits: [digit, other] })?;
            }
        }
        GO_ON
    }

    /// The rectangles of empty cells whose first corner holds only their two digits.
    #[inline]
    fn for_each_open(position: &Position, mut each: impl FnMut(Rectangle) -> Flow) -> Flow {
        if position.marks_are_givens() {
            return GO_ON;
        }
        let homes = position.marks();
        for start in position.cells_with(2) {
            let digits = position.candidates(start);
            for digit in digits {
                let others = digits - digit.into();
                Rectangle::for_each(Candidate::new(start, digit), others, &homes, &mut each)?;
            }
        }
        GO_ON
    }

    fn cells(&self) -> Cells {
        self.diagonals.into_iter().flatten().collect()
    }

    fn pair(&self) -> Candidates {
        self.digits.into_iter().collect()
    }

    /// A whole rectangle is easier to see than one whose corners have lost candidates.
    fn cost(&self, position: &Position) -> Cost {
        Cost::of_size((self.cells() - position.cells_holding(self.pair())).len())
    }

    fn pattern(&self, escape: Escape) -> Pattern {
        Pattern::UniqueLoop { cells: self.cells(), digits: self.pair(), escape }
    }
}

/// The cells diagonally across from `cell` in a rectangle that lies in two boxes.
fn opposites(cell: Cell) -> Cells {
    let band = Cells::from_iter(Unit::ROWS[cell.row() / 3 * 3..][..3].iter().copied());
    let stack = Cells::from_iter(Unit::COLUMNS[cell.column() / 3 * 3..][..3].iter().copied());
    (band | stack) - Cells::peers_of(cell) - cell
}

pub(super) fn unique(position: &Position, out: &mut Findings) -> Flow {
    Rectangle::for_each_open(position, |rectangle| {
        let (cells, digits) = (rectangle.cells(), rectangle.pair());
        let has_extras = |&cell: &Cell| !(position.candidates(cell) - digits).is_empty();
        let roof: Cells = cells.iter().filter(has_extras).collect();
        let missing = rectangle.cost(position).size;
        Loop { position, cells, digits, roof, missing }.offer(out)?;

        // Type 6: with the second digit in one corner of the roof, an X-wing puts it in the other.
        let ([floor, sides], digit) = (rectangle.diagonals, rectangle.digits[1]);
        if roof != Cells::from_iter(sides) {
            return GO_ON;
        }
        for kind in 0..2 {
            let lines = floor.map(|corner| corner.units()[kind]);
            if (position.places(digit) & Cells::from_iter(lines)).is_within(cells) {
                let pattern = || rectangle.pattern(Escape::XWing(digit, lines));
                let removed = CandidateSet::new(roof, digit);
                out.offer(Technique::UniqueRectangle, Cost::of_size(missing), removed, pattern)?;
            }
        }
        GO_ON
    })
}

/// In the row and the column of the opposite corner, *b* is only in the rectangle. If that corner
/// were *a*, its neighbours would both be *b* and the first corner *a*.
pub(super) fn hidden(position: &Position, out: &mut Findings) -> Flow {
    Rectangle::for_each_open(position, |rectangle| {
        let (opposite, [a, b]) = (rectangle.diagonals[0][1], rectangle.digits);
        let [row, column, _] = opposite.units();
        if !(position.places(b) & (Cells::from(row) | column)).is_within(rectangle.cells()) {
            return GO_ON;
        }
        let pattern = || rectangle.pattern(Escape::Corner(Candidate::new(opposite, b)));
        let removed = CandidateSet::new(opposite, a);
        out.offer(Technique::HiddenRectangle, rectangle.cost(position), removed, pattern)
    })
}

/// Two or three corners have been filled in, so the rest must not complete the pattern.
pub(super) fn avoidable(position: &Position, out: &mut Findings) -> Flow {
    if position.marks_are_givens() {
        return GO_ON;
    }
    let filled = position.entries();
    let entries =
        || filled.iter().filter_map(|cell| Some(Candidate::new(cell, position.grid().get(cell)?)));
    let homes = position.marks() | entries().collect();
    entries().try_for_each(|entry| {
        Rectangle::for_each(entry, Candidates::ALL - entry.digit.into(), &homes, |rectangle| {
            let open = rectangle.cells() - filled;
            let extras = position.digits_in(open) - rectangle.pair();
            let (escape, removed) = match (open.single(), extras.single()) {
                (Some(cell), _) => {
                    (Escape::OneCell(cell), position.marks_in(cell, rectangle.pair()))
                }
                (None, Some(extra)) if open.len() == 2 => {
                    let roof = open & position.places(extra);
                    (Escape::OneDigit(extra), position.marks_in(roof.common_peers(), extra))
                }
                _ => return GO_ON,
            };
            let cost = Cost::of_size(open.len());
            out.offer(Technique::AvoidableRectangle, cost, removed, || rectangle.pattern(escape))
        })
    })
}
