//! Unique, hidden and avoidable rectangles, as players know them.
//!
//! Four cells in two rows, two columns and two boxes cannot end up with *a* on one diagonal and *b*
//! on the other, unless one of them is a clue: the digits could be swapped. That is a fact about
//! the solution, so it holds even if a corner has lost a candidate that the swap would need, or has
//! been filled in. The scale knows only whole rectangles, as the shortest of the unique loops.

use ninefold_core::{Candidates, Cell, Digit};

use super::unique_loops::Loop;
use crate::{
    Candidate, CandidateSet, Cells, Cost, Escape, Findings, Geometry, Pattern, State, Technique,
};

/// Four corners, with the digits that they must not end up with.
struct Rectangle {
    /// The diagonal that would hold `digits[0]`, and the one that would hold `digits[1]`.
    diagonals: [[Cell; 2]; 2],
    digits: [Digit; 2],
}

impl Rectangle {
    /// The rectangles in which `start` may be `digit`, if `homes` tells where each digit may be.
    /// The other digit is one of `digits`.
    fn for_each<G: Geometry>(
        position: &State<G>,
        Candidate { cell: start, digit }: Candidate,
        digits: Candidates,
        homes: &CandidateSet<G>,
        mut each: impl FnMut(Rectangle),
    ) {
        let (size, others) = (position.size(), digits - digit.into());
        for opposite in homes[digit] & position.opposites(start) {
            let sides = [(start, opposite), (opposite, start)].map(|(row, column)| {
                Cell::on(size, row.index() - row.index() % size + column.index() % size)
            });
            let both = Cells::from_iter(sides);
            for other in others.iter().filter(|&other| both.is_within(homes[other])) {
                each(Rectangle { diagonals: [[start, opposite], sides], digits: [digit, other] });
            }
        }
    }

    /// The rectangles of empty cells whose first corner holds only their two digits.
    fn for_each_open<G: Geometry>(position: &State<G>, mut each: impl FnMut(Rectangle)) {
        let homes = position.marks();
        for start in position.cells_with(2) {
            let digits = position.candidates(start);
            for corner in digits.iter().map(|digit| Candidate::new(start, digit)) {
                Rectangle::for_each(position, corner, digits, &homes, &mut each);
            }
        }
    }

    fn cells<G: Geometry>(&self) -> Cells<G> {
        self.diagonals.into_iter().flatten().collect()
    }

    fn pair(&self) -> Candidates {
        self.digits.into_iter().collect()
    }

    /// A whole rectangle is easier to see than one whose corners have lost candidates.
    fn cost<G: Geometry>(&self, position: &State<G>) -> Cost {
        Cost::of_size((self.cells::<G>() - position.cells_holding(self.pair())).len())
    }

    fn pattern(&self, escape: Escape) -> Pattern {
        Pattern::UniqueLoop { cells: self.cells(), digits: self.pair(), escape }
    }
}

pub(super) fn unique<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    Rectangle::for_each_open(position, |rectangle| {
        let (cells, digits) = (rectangle.cells::<G>(), rectangle.pair());
        let has_extras = |&cell: &Cell| !(position.candidates(cell) - digits).is_empty();
        let roof: Cells<G> = cells.iter().filter(has_extras).collect();
        let missing = rectangle.cost(position).size;
        Loop { position, cells, digits, roof, missing }.offer(out);

        // Type 6: with the second digit in one corner of the roof, an X-wing puts it in the other.
        let ([floor, sides], digit) = (rectangle.diagonals, rectangle.digits[1]);
        if roof != Cells::from_iter(sides) {
            return;
        }
        for kind in 0..2 {
            let lines = floor.map(|corner| position.plain_units_of(corner)[kind]);
            if (position.places(digit) & position.cells_of(lines)).is_within(cells) {
                let pattern = || rectangle.pattern(Escape::XWing(digit, lines));
                let removed = position.marks_in(roof, digit);
                out.offer(Technique::UniqueRectangle, Cost::of_size(missing), removed, pattern);
            }
        }
    });
}

/// In the row and the column of the opposite corner, *b* is only in the rectangle. If that corner
/// were *a*, its neighbours would both be *b* and the first corner *a*.
pub(super) fn hidden<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    Rectangle::for_each_open(position, |rectangle| {
        let (opposite, [a, b]) = (rectangle.diagonals[0][1], rectangle.digits);
        let [row, column, _] = position.plain_units_of(opposite);
        if !(position.places(b) & position.cells_of([row, column])).is_within(rectangle.cells()) {
            return;
        }
        let pattern = || rectangle.pattern(Escape::Corner(Candidate::new(opposite, b)));
        let removed = position.marks_in(opposite, a);
        out.offer(Technique::HiddenRectangle, rectangle.cost(position), removed, pattern);
    })
}

/// Two or three corners have been filled in, so the rest must not complete the pattern.
pub(super) fn avoidable<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    let filled = position.entries;
    let entries =
        || filled.iter().filter_map(|cell| Some(Candidate::new(cell, position.get(cell)?)));
    let homes = position.marks() | entries().collect();
    let mut offer = |rectangle: Rectangle| {
        let open = rectangle.cells::<G>() - filled;
        let extras = position.digits_in(open) - rectangle.pair();
        let (escape, removed) = match (open.single(), extras.single()) {
            (Some(cell), _) => (Escape::OneCell(cell), position.marks_in(cell, rectangle.pair())),
            (None, Some(extra)) if open.len() == 2 => {
                (Escape::OneDigit(extra), position.all_seeing(open, extras))
            }
            _ => return,
        };
        let cost = Cost::of_size(open.len());
        out.offer(Technique::AvoidableRectangle, cost, removed, || rectangle.pattern(escape));
    };
    entries()
        .for_each(|it| Rectangle::for_each(position, it, position.digits(), &homes, &mut offer));
}
