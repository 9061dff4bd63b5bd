//! Naked and hidden sets.
//!
//! If some cells of a unit hold only as many digits (naked), or some digits fit only as many cells
//! (hidden), then those cells and digits belong to each other.
//!
//! The other empty cells of the unit always form a set of the other kind, so the scale looks for a
//! set only where it is the smaller of the two.

use ninefold_core::Unit;
use ninefold_core::search::Need;

use crate::findings::{Changes, Findings, Flow, GO_ON};
use crate::geometry::Geometry;
use crate::rating::Cost;
use crate::slots::{Slots, Subsets};
use crate::state::State;
use crate::{Candidate, Pattern, Technique};

pub(crate) fn naked<G: Geometry, const SIZE: usize>(
    position: &State<G>,
    out: &mut Findings<G>,
) -> Flow {
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][SIZE - 2];
    let least_blanks = if out.on_scale() { 2 * SIZE } else { SIZE + 1 };
    for unit in out.changes.units(position) {
        if position.blanks(unit).len() < least_blanks {
            continue;
        }
        let marks = position.digits_by_slot(unit);
        let search = Subsets { sets: &marks.as_ref()[..position.size()], count: SIZE, span: SIZE };
        search.for_each(Slots::ALL, |slots, digits| {
            let places = digits.iter().map(|digit| position.slots_by_digit(unit)[digit]);
            if digits.len() < SIZE || places.fold(slots, |all, some| all | some) == slots {
                return GO_ON;
            }
            let removed = position
                .marks_in(position.cells_at(unit, position.blanks(unit) - slots), digits.digits());
            out.offer(technique, Cost::NONE, removed, || {
                Pattern::NakedSet(position.locked(unit, slots, digits.digits()))
            })
        })?;
    }
    GO_ON
}

pub(crate) fn hidden<G: Geometry, const SIZE: usize>(
    position: &State<G>,
    out: &mut Findings<G>,
) -> Flow {
    let technique =
        [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][SIZE - 2];
    let least_blanks = if out.on_scale() { 2 * SIZE + 1 } else { SIZE + 1 };
    for_each_hidden::<G, SIZE>(position, out.changes, least_blanks, |unit, slots, digits| {
        let removed =
            position.marks_in(position.cells_at(unit, slots), position.digits() - digits.digits());
        out.offer(technique, Cost::NONE, removed, || {
            Pattern::HiddenSet(position.locked(unit, slots, digits.digits()))
        })
    })
}

/// Hidden sets that leave a hidden single in their own unit.
pub(crate) fn direct_hidden<G: Geometry, const SIZE: usize>(
    position: &State<G>,
    out: &mut Findings<G>,
) -> Flow {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriple][SIZE - 2];
    for_each_hidden::<G, SIZE>(position, out.changes, SIZE + 1, |unit, taken, digits| {
        for (digit, &slots) in position.each_digit().zip(position.slots_by_digit(unit)) {
            if let Some(slot) = (slots - taken).single().filter(|_| slots.len() > 1) {
                let cause =
                    || Box::new(Pattern::HiddenSet(position.locked(unit, taken, digits.digits())));
                let placed = Candidate::new(position.members(unit)[slot], digit);
                let pattern = || Pattern::Direct { cause: cause(), need: Need::Unit(unit, digit) };
                out.offer(technique, Cost::NONE, placed, pattern)?;
            }
        }
        GO_ON
    })
}

/// Calls `each` with the unit, the cells and the digits of every hidden set.
fn for_each_hidden<G: Geometry, const SIZE: usize>(
    position: &State<G>,
    changes: Changes<G>,
    least_blanks: usize,
    mut each: impl FnMut(Unit, Slots, Slots) -> Flow,
) -> Flow {
    for unit in changes.units(position) {
        if position.blanks(unit).len() < least_blanks {
            continue;
        }
        let search = Subsets { sets: position.slots_by_digit(unit), count: SIZE, span: SIZE };
        search.for_each(Slots::ALL, |digits, slots| {
            if slots.len() < SIZE {
                return GO_ON;
            }
            each(unit, slots, digits)
        })?;
    }
    GO_ON
}
