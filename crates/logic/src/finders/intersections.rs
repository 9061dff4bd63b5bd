//! Pointing and claiming.
//!
//! If a unit has a digit only where it crosses another, the digit is in that crossing, and so
//! nowhere else in the other unit.

use ninefold_core::{Candidates, Cell, Digit, Unit, UnitKind};

use crate::candidate::CandidateSet;
use crate::findings::{Findings, Flow, GO_ON};
use crate::rating::Cost;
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
            UnitKind::Row => (Technique::DirectClaiming, Unit::ROWS),
            UnitKind::Column => (Technique::DirectClaiming, Unit::COLUMNS),
            _ => (Technique::DirectPointing, Unit::BOXES),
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

/// For each line, the digits in each of its three boxes.
type Thirds = [[Candidates; 3]; 9];

/// Calls `each` with pointing and then with claiming, each along columns and then along rows.
#[inline]
fn for_each(position: &Position, mut each: impl FnMut(Intersection) -> Flow) -> Flow {
    let (mut rows, mut columns) = (Thirds::default(), Thirds::default());
    for line in 0..9 {
        for along in 0..9 {
            rows[line][along / 3] |= position.candidates(Cell::ALL[9 * line + along]);
            columns[line][along / 3] |= position.candidates(Cell::ALL[9 * along + line]);
        }
    }
    let mut offer = |source: Unit, crossing: Unit, digit| {
        let places = position.places(digit) & crossing;
        if !(places & source).has_several() {
            return GO_ON;
        }
        each(Intersection { digit, source, crossing, victims: places - source })
    };
    // With each direction goes how far apart the boxes of its bands, and those of one band, are.
    let directions = [(&columns, Unit::COLUMNS, [1, 3]), (&rows, Unit::ROWS, [3, 1])];
    for (thirds, lines, [per_band, per_third]) in directions {
        for square in 0..9 {
            let (band, third) = (square / per_band % 3, square / per_third % 3);
            for line in 3 * band..3 * band + 3 {
                let (in_box, in_line) = elsewhere(thirds, line, third);
                for digit in (thirds[line][third] & in_line) - in_box {
                    offer(Unit::BOXES[square], lines[line], digit)?;
                }
            }
        }
    }
    for (thirds, lines, [per_band, per_third]) in directions {
        for line in 0..9 {
            for third in 0..3 {
                let (in_box, in_line) = elsewhere(thirds, line, third);
                for digit in (thirds[line][third] & in_box) - in_line {
                    let square = Unit::BOXES[line / 3 * per_band + third * per_third];
                    offer(lines[line], square, digit)?;
                }
            }
        }
    }
    GO_ON
}

/// The digits in the rest of the box, and in the rest of the line, that cross at this third.
#[inline]
fn elsewhere(thirds: &Thirds, line: usize, third: usize) -> (Candidates, Candidates) {
    const OTHERS: [[usize; 2]; 9] =
        [[1, 2], [0, 2], [0, 1], [4, 5], [3, 5], [3, 4], [7, 8], [6, 8], [6, 7]];
    let ([a, b], [c, d]) = (OTHERS[line], OTHERS[third]);
    (thirds[a][third] | thirds[b][third], thirds[line][c] | thirds[line][d])
}
