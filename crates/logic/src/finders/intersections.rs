//! Pointing and claiming.
//!
//! If a unit has a digit only where it crosses another, the digit is in that crossing, and so
//! nowhere else in the other unit.

use ninefold_core::{Candidates, Cell, Digit, Unit, UnitKind};

use crate::candidate::CandidateSet;
use crate::findings::{Findings, Flow, GO_ON};
use crate::geometry::{Geometry, Table};
use crate::rating::Cost;
use crate::state::State;
use crate::{Candidate, Cells, Pattern, Technique};

#[derive(Clone, Copy)]
struct Intersection<G: Geometry> {
    digit: Digit,
    source: Unit,
    crossing: Unit,
    victims: Cells<G>,
}

impl<G: Geometry> Intersection<G> {
    fn is_pointing(self) -> bool {
        !matches!(self.source.kind(), UnitKind::Row | UnitKind::Column)
    }

    fn pattern(self) -> Pattern {
        Pattern::Intersection { digit: self.digit, source: self.source, crossing: self.crossing }
    }
}

pub(crate) fn find<G: Geometry>(position: &State<G>, out: &mut Findings<G>) -> Flow {
    for_each(position, |found| {
        let technique = if found.is_pointing() { Technique::Pointing } else { Technique::Claiming };
        let removed = CandidateSet::new(found.victims, found.digit);
        out.offer(technique, Cost::NONE, removed, || found.pattern())
    })
}

/// Intersections that leave a hidden single in another unit of the source's kind.
pub(crate) fn direct<G: Geometry>(position: &State<G>, out: &mut Findings<G>) -> Flow {
    for_each(position, |found| {
        let technique =
            if found.is_pointing() { Technique::DirectPointing } else { Technique::DirectClaiming };
        for &unit in position.plain(found.source.kind()) {
            let places = position.places(found.digit) & position.cells(unit);
            if places.meets(found.victims)
                && let Some(cell) = (places - found.victims).single()
            {
                let pattern = || Pattern::Direct { cause: Box::new(found.pattern()), unit };
                out.offer(technique, Cost::NONE, Candidate::new(cell, found.digit), pattern)?;
            }
        }
        GO_ON
    })
}

/// Calls `each` with pointing and then with claiming, each along columns and then along rows.
#[inline]
fn for_each<G: Geometry>(
    position: &State<G>,
    mut each: impl FnMut(Intersection<G>) -> Flow,
) -> Flow {
    let mut offer = |source: Unit, crossing: Unit, digits: Candidates| {
        digits.iter().try_for_each(|digit| {
            let (places, inside) = (position.places(digit), position.cells(source));
            let across = places & position.cells(crossing);
            if !(across & inside).has_several() || !(places & inside).is_within(across) {
                return GO_ON;
            }
            each(Intersection { digit, source, crossing, victims: across - inside })
        })
    };
    if !position.is_plain() {
        return position.scan.as_ref().iter().try_for_each(|&(source, _)| {
            position
                .crossings(source)
                .iter()
                .try_for_each(|it| offer(source, it.0, position.digits()))
        });
    }
    // Rows, columns and boxes are regular enough to tell at once which digits are worth a look.
    let (shape, boxes) = (position.shape(), position.plain(UnitKind::Box));
    let columns = Segments::new(position, UnitKind::Column, shape.box_columns(), [1, shape.size()]);
    let rows = Segments::new(position, UnitKind::Row, shape.box_rows(), [shape.size(), 1]);
    for (square, &unit) in boxes.iter().enumerate() {
        columns.pointing(
            square % shape.box_rows(),
            square / shape.box_rows(),
            |line, digits| offer(unit, line, digits),
        )?;
    }
    for (square, &unit) in boxes.iter().enumerate() {
        rows.pointing(square / shape.box_rows(), square % shape.box_rows(), |line, digits| {
            offer(unit, line, digits)
        })?;
    }
    columns.claiming(|line, band, at, digits| {
        offer(line, boxes[at * shape.box_rows() + band], digits)
    })?;
    rows.claiming(|line, band, at, digits| offer(line, boxes[band * shape.box_rows() + at], digits))
}

/// The rows or the columns, each cut into a segment for each box that it crosses.
struct Segments<'a, G: Geometry> {
    lines: &'a [Unit],
    /// How many lines make a band, which is also how many segments make a line.
    breadth: usize,
    /// The digits of each segment, line by line.
    digits: G::PerCell<Candidates>,
    /// The digits that are in several segments of each line, and of each box, band by band.
    spread: [G::PerDigit<Candidates>; 2],
}

impl<'a, G: Geometry> Segments<'a, G> {
    /// `strides` tell how far apart in reading order the lines are, and the cells of one.
    #[inline(always)]
    fn new(position: &'a State<G>, kind: UnitKind, breadth: usize, strides: [usize; 2]) -> Self {
        let (size, length) = (position.size(), position.size() / breadth);
        let mut digits = position.per_cell(Candidates::NONE);
        let [mut once, mut spread]: [[G::PerDigit<_>; 2]; 2] =
            [[Table::filled(Candidates::NONE, 0); 2]; 2];
        for line in 0..size {
            for at in 0..breadth {
                let cells =
                    (0..length).map(|along| line * strides[0] + (at * length + along) * strides[1]);
                let here = cells.fold(Candidates::NONE, |all, cell| {
                    all | position.candidates(Cell::on(size, cell))
                });
                digits[line * breadth + at] = here;
                for (side, unit) in [line, line - line % breadth + at].into_iter().enumerate() {
                    spread[side][unit] |= once[side][unit] & here;
                    once[side][unit] |= here;
                }
            }
        }
        Segments { lines: position.plain(kind), breadth, digits, spread }
    }

    /// Calls `each` with the lines through a box, and the digits that it has only there.
    #[inline(always)]
    fn pointing(
        &self,
        band: usize,
        at: usize,
        mut each: impl FnMut(Unit, Candidates) -> Flow,
    ) -> Flow {
        let [in_line, in_box] = &self.spread;
        for line in (0..self.breadth).map(|line| band * self.breadth + line) {
            let digits = (self.digits[line * self.breadth + at] & in_line[line])
                - in_box[band * self.breadth + at];
            if !digits.is_empty() {
                each(self.lines[line], digits)?;
            }
        }
        GO_ON
    }

    /// Calls `each` with every line, its band, a segment, and the digits that it has only there.
    #[inline(always)]
    fn claiming(&self, mut each: impl FnMut(Unit, usize, usize, Candidates) -> Flow) -> Flow {
        let [in_line, in_box] = &self.spread;
        for (line, &unit) in self.lines.iter().enumerate() {
            let band = line / self.breadth;
            for at in 0..self.breadth {
                let digits = (self.digits[line * self.breadth + at]
                    & in_box[band * self.breadth + at])
                    - in_line[line];
                if !digits.is_empty() {
                    each(unit, band, at, digits)?;
                }
            }
        }
        GO_ON
    }
}
