//! Singles: a digit or a cell with only one choice left.

use ninefold_core::{Candidates, UnitKind};

use crate::findings::{Cost, Findings, Flow, GO_ON};
use crate::orders::BOXES_COLUMNS_ROWS;
use crate::{Candidate, Pattern, Position, Technique};

pub(crate) fn last_value(position: &Position, out: &mut Findings) -> Flow {
    for unit in BOXES_COLUMNS_ROWS {
        if let Some(slot) = position.blanks(unit).single()
            && let cell = unit.cells()[slot]
            && let Some(digit) = position.candidates(cell).single()
        {
            let placed = Candidate::new(cell, digit);
            out.offer(Technique::LastValue, Cost::NONE, placed, || Pattern::LastValue(unit))?;
        }
    }
    GO_ON
}

pub(crate) fn hidden(position: &Position, out: &mut Findings) -> Flow {
    for unit in BOXES_COLUMNS_ROWS {
        let (mut once, mut twice) = (Candidates::NONE, Candidates::NONE);
        for &cell in unit.cells() {
            twice |= once & position.candidates(cell);
            once |= position.candidates(cell);
        }
        for digit in once - twice {
            // A single is easier to see in a box than in a line.
            let cost =
                Cost { surcharge: if unit.kind() == UnitKind::Box { 0 } else { 3 }, ..Cost::NONE };
            for slot in position.slots(unit, digit).iter() {
                let placed = Candidate::new(unit.cells()[slot], digit);
                out.offer(Technique::HiddenSingle, cost, placed, || Pattern::HiddenSingle(unit))?;
            }
        }
    }
    GO_ON
}

pub(crate) fn naked(position: &Position, out: &mut Findings) -> Flow {
    for cell in position.cells_with(1) {
        for digit in position.candidates(cell) {
            let placed = Candidate::new(cell, digit);
            out.offer(Technique::NakedSingle, Cost::NONE, placed, || Pattern::NakedSingle)?;
        }
    }
    GO_ON
}
