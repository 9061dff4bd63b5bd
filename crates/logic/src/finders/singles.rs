//! Singles: a digit or a cell with only one choice left.

use ninefold_core::{Candidates, Unit, UnitKind};

use crate::findings::{Findings, Flow, GO_ON};
use crate::orders::BOXES_COLUMNS_ROWS;
use crate::rating::Cost;
use crate::slots::Slots;
use crate::{Candidate, Cells, Pattern, Position, Technique};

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

/// A single is harder to see in a line than in a box.
pub(crate) const IN_A_LINE: Cost = Cost { surcharge: 3, ..Cost::NONE };

pub(crate) fn hidden(position: &Position, out: &mut Findings) -> Flow {
    for unit in out.changes.units() {
        for digit in lone_digits(position, unit) {
            let cost = if unit.kind() == UnitKind::Box { Cost::NONE } else { IN_A_LINE };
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

/// Places the hidden singles of `units`, and naked singles if asked, until none is left.
pub(crate) fn place_all(position: &mut Position, units: &[Unit], naked_too: bool) {
    loop {
        let mut has_placed = false;
        for &unit in units {
            for digit in lone_digits(position, unit) {
                if let Some(slot) = position.slots(unit, digit).single() {
                    position.place(Candidate::new(unit.cells()[slot], digit));
                    has_placed = true;
                }
            }
        }
        for cell in if naked_too { position.cells_with(1) } else { Cells::NONE } {
            if let Some(digit) = position.candidates(cell).single() {
                position.place(Candidate::new(cell, digit));
                has_placed = true;
            }
        }
        if !has_placed {
            return;
        }
    }
}

/// The digits that have one place in `unit`.
#[inline]
fn lone_digits(position: &Position, unit: Unit) -> Candidates {
    let slots = position.slots_by_digit(unit);
    Slots::matching(|digit| slots[digit].0.is_power_of_two()).digits()
}
