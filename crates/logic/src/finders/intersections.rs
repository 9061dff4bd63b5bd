//! Pointing and claiming.
//!
//! If a unit has a digit only where it crosses another, the digit is in that crossing, and so
//! nowhere else in the other unit.

use ninefold_core::{Candidates, Digit, Unit, UnitKind};

use crate::candidate::CandidateSet;
use crate::findings::{Cost, Findings, Flow, GO_ON};
use crate::{Candidate, Cells, Pattern, Position, Technique};

#[derive(Clone, Copy)]
struct Intersection {
    digit: Digit,
    source: Unit,
    crossing: Unit,
    victims: Cells,
}

impl Intersection {
    fn is_pointing(self) -> bool {
        self.source.kind() == UnitKind::Box
    }

    fn pattern(self) -> Pattern {
        Pattern::Intersection { digit: self.digit, source: self.source, crossing: self.crossing }
    }
}

pub(crate) fn find(position: &Position, out: &mut Findings) -> Flow {
    for_each(position, |found| {
        let technique = if found.is_pointing() { Technique::Pointing } else { Technique::Claiming };
        let removed = CandidateSet::new(found.victims, found.digit);
        out.offer(technique, Cost::NONE, removed, || found.pattern())
    })
}

/// Intersections that leave a hidden single in another unit of the source's kind.
pub(crate) fn direct(position: &Position, out: &mut Findings) -> Flow {
    for_each(position, |found| {
        let (technique, units) = match found.source.kind() {
            UnitKind::Box => (Technique::DirectPointing, Unit::BOXES),
            UnitKind::Row => (Technique::DirectClaiming, Unit::ROWS),
            UnitKind::Column => (Technique::DirectClaiming, Unit::COLUMNS),
        };
        for unit in units.into_iter().filter(|&unit| found.victims.meets(unit.into())) {
            if let Some(cell) = ((position.places(found.digit) & unit) - found.victims).single() {
                let pattern = || Pattern::Direct { cause: Box::new(found.pattern()), unit };
                out.offer(technique, Cost::NONE, Candidate::new(cell, found.digit), pattern)?;
            }
        }
        GO_ON
    })
}

/// The ways to cut a unit into three crossings, by slot.
const SIDE_BY_SIDE: [[usize; 3]; 3] = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
const INTERLEAVED: [[usize; 3]; 3] = [[0, 3, 6], [1, 4, 7], [2, 5, 8]];

/// The passes: the sources, how each is cut, and which of a cell's units crosses there.
const PASSES: [([Unit; 9], [[usize; 3]; 3], usize); 4] = [
    (Unit::BOXES, INTERLEAVED, 1),
    (Unit::BOXES, SIDE_BY_SIDE, 0),
    (Unit::COLUMNS, SIDE_BY_SIDE, 2),
    (Unit::ROWS, SIDE_BY_SIDE, 2),
];

fn for_each(position: &Position, mut each: impl FnMut(Intersection) -> Flow) -> Flow {
    for (sources, thirds, crossing_kind) in PASSES {
        for source in sources {
            let cells = source.cells();
            let marks = thirds.map(|third| third.map(|slot| position.candidates(cells[slot])));
            let present = marks.map(|[a, b, c]| a | b | c);
            for (index, [a, b, c]) in marks.into_iter().enumerate() {
                let repeated: Candidates = (a & b) | (a & c) | (b & c);
                for digit in repeated - present[(index + 1) % 3] - present[(index + 2) % 3] {
                    let crossing = cells[thirds[index][0]].units()[crossing_kind];
                    let victims = (position.places(digit) & crossing) - source;
                    if !victims.is_empty() {
                        each(Intersection { digit, source, crossing, victims })?;
                    }
                }
            }
        }
    }
    GO_ON
}
