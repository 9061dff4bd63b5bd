//! Pointing and claiming.
//!
//! If a unit has a digit only where it crosses another, the digit is in that crossing, and so
//! nowhere else in the other unit.

use ninefold_core::search::Need;
use ninefold_core::{Candidates, Cell, Digit, Unit, UnitKind};

use crate::bits::Overlap;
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
                let need = Need::Unit(unit, found.digit);
                let pattern = || Pattern::Direct { cause: Box::new(found.pattern()), need };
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
        for &(source, _) in position.scan.as_ref() {
            position
                .crossings(source)
                .iter()
                .try_for_each(|it| offer(source, it.0, position.digits()))?;
        }
        return GO_ON;
    }
    // Rows, columns and boxes are regular enough to tell at once which digits are worth a look.
    let (shape, boxes) = (position.shape(), position.plain(UnitKind::Box));
    let columns = Segments::new(position, UnitKind::Column, shape.box_columns(), [1, shape.size()]);
    let rows = Segments::new(position, UnitKind::Row, shape.box_rows(), [shape.size(), 1]);
    let (across, kinds) = (shape.box_rows(), [(&columns, false), (&rows, true)]);
    for (segments, is_rows) in kinds {
        let breadth = if is_rows { across } else { shape.box_columns() };
        for (square, &unit) in boxes.iter().enumerate() {
            let (row, column) = (square / across, square % across);
            let (band, at) = if is_rows { (row, column) } else { (column, row) };
            for line in band * breadth..(band + 1) * breadth {
                let [in_line, in_box] = segments.shared(line, band, at, breadth);
                if !(in_line - in_box).is_empty() {
                    offer(unit, segments.lines[line], in_line - in_box)?;
                }
            }
        }
    }
    for (segments, is_rows) in kinds {
        let breadth = if is_rows { across } else { shape.box_columns() };
        for (line, &unit) in segments.lines.iter().enumerate() {
            for (band, at) in (0..breadth).map(|at| (line / breadth, at)) {
                let [in_line, in_box] = segments.shared(line, band, at, breadth);
                if !(in_box - in_line).is_empty() {
                    let square = if is_rows { band * across + at } else { at * across + band };
                    offer(unit, boxes[square], in_box - in_line)?;
                }
            }
        }
    }
    GO_ON
}

/// The rows or the columns, each cut into a segment for each box that it crosses.
struct Segments<'a, G: Geometry> {
    lines: &'a [Unit],
    /// The digits of each segment, line by line.
    digits: G::PerCell<Candidates>,
    /// Those of the segments of each line, and of each box, band by band.
    spread: [G::PerDigit<Overlap<Candidates>>; 2],
}

impl<'a, G: Geometry> Segments<'a, G> {
    /// `breadth` lines make a band, and as many segments make a line.
    /// `strides` tell how far apart in reading order the lines are, and the cells of one.
    #[inline(always)]
    fn new(position: &'a State<G>, kind: UnitKind, breadth: usize, strides: [usize; 2]) -> Self {
        let (size, length) = (position.size(), position.size() / breadth);
        let mut digits = position.per_cell(Candidates::NONE);
        let mut spread: [G::PerDigit<Overlap<_>>; 2] = [Table::filled(Overlap::default(), 0); 2];
        for line in 0..size {
            for at in 0..breadth {
                let cell =
                    |along| Cell::on(size, line * strides[0] + (at * length + along) * strides[1]);
                let here = (0..length)
                    .fold(Candidates::NONE, |all, it| all | position.candidates(cell(it)));
                digits[line * breadth + at] = here;
                spread[0][line].add(here);
                spread[1][line - line % breadth + at].add(here);
            }
        }
        Segments { lines: position.plain(kind), digits, spread }
    }

    /// The digits of a segment that are also elsewhere in its line, and elsewhere in its box.
    #[inline(always)]
    fn shared(&self, line: usize, band: usize, at: usize, breadth: usize) -> [Candidates; 2] {
        let here = self.digits[line * breadth + at];
        [here & self.spread[0][line].twice, here & self.spread[1][band * breadth + at].twice]
    }
}
