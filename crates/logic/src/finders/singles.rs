//! Singles: a digit or a cell with only one choice left.

use ninefold_core::search::Need;
use ninefold_core::{Candidates, Unit, UnitKind};

use crate::{Candidate, Cells, Cost, Findings, Geometry, Pattern, Slots, State, Technique};

pub(crate) fn last_value<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    for &(unit, _) in position.scan.as_ref() {
        if let Some(slot) = position.blanks(unit).single()
            && let cell = position.members(unit)[slot]
            && let Some(digit) = position.candidates(cell).single()
        {
            let (placed, need) = (Candidate::new(cell, digit), Need::Unit(unit, digit));
            out.offer(Technique::LastValue, Cost::NONE, placed, || Pattern::Single(need));
            if out.is_full() {
                return;
            }
        }
    }
}

/// A single is harder to see in a line than in a box.
pub(crate) const IN_A_LINE: Cost = Cost { surcharge: 3, ..Cost::NONE };

pub(crate) fn hidden<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    for unit in out.changes.units(position) {
        for digit in lone_digits(position, unit) {
            let cost = if unit.kind() > UnitKind::Column { Cost::NONE } else { IN_A_LINE };
            for cell in position.places_in(unit, digit) {
                let (placed, need) = (Candidate::new(cell, digit), Need::Unit(unit, digit));
                out.offer(Technique::HiddenSingle, cost, placed, || Pattern::Single(need));
            }
        }
        if out.is_full() {
            return;
        }
    }
}

pub(crate) fn naked<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    for cell in position.cells_with(1) {
        for digit in position.candidates(cell) {
            let (placed, need) = (Candidate::new(cell, digit), Need::Cell(cell));
            out.offer(Technique::NakedSingle, Cost::NONE, placed, || Pattern::Single(need));
        }
    }
}

/// Places the hidden singles of boxes, and any other singles that are asked for, until none is left.
pub(crate) fn place_all<G: Geometry>(position: &mut State<G>, lines_too: bool, naked_too: bool) {
    loop {
        let mut has_placed = false;
        // The lines come first.
        for at in (if lines_too { 0 } else { 2 * position.size() })..position.units().len() {
            let unit = position.units()[at];
            for digit in lone_digits(position, unit) {
                if let Some(slot) = position.slots(unit, digit).single() {
                    position.place(Candidate::new(position.members(unit)[slot], digit));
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
fn lone_digits<G: Geometry>(position: &State<G>, unit: Unit) -> Candidates {
    Slots::matching(position.slots_by_digit(unit), |slots| slots.0.is_power_of_two()).digits()
}
