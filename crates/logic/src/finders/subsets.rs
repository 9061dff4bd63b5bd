//! Naked and hidden sets.
//!
//! If some cells of a unit hold only as many digits (naked), or some digits fit only as many cells
//! (hidden), then those cells and digits belong to each other.
//!
//! The other empty cells of the unit always form a set of the other kind, so the scale looks for a
//! set only where it is the smaller of the two.

use ninefold_core::{Candidates, Digit};

use crate::findings::{Changes, Findings, Flow, GO_ON};
use crate::rating::Cost;
use crate::slots::{Slots, Subsets};
use crate::{Candidate, Cells, LockedSet, Pattern, Position, Technique};

pub(crate) fn naked<const SIZE: usize>(position: &Position, out: &mut Findings) -> Flow {
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][SIZE - 2];
    let least_blanks = if out.on_scale() { 2 * SIZE } else { SIZE + 1 };
    for unit in out.changes.units() {
        if position.blanks(unit).len() < least_blanks {
            continue;
        }
        let search = Subsets { sets: &position.digits_by_slot(unit), count: SIZE, span: SIZE };
        search.for_each(Slots::ALL, |slots, digits| {
            let places = digits.iter().map(|digit| position.slots_by_digit(unit)[digit]);
            if digits.len() < SIZE || places.fold(slots, |all, some| all | some) == slots {
                return GO_ON;
            }
            let set = LockedSet { unit, cells: slots.cells(unit), digits: digits.digits() };
            let removed = position.marks_in(Cells::from(unit) - set.cells, set.digits);
            out.offer(technique, Cost::NONE, removed, || Pattern::NakedSet(set))
        })?;
    }
    GO_ON
}

pub(crate) fn hidden<const SIZE: usize>(position: &Position, out: &mut Findings) -> Flow {
    let technique =
        [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][SIZE - 2];
    let least_blanks = if out.on_scale() { 2 * SIZE + 1 } else { SIZE + 1 };
    for_each_hidden::<SIZE>(position, out.changes, least_blanks, |set, _| {
        let removed = position.marks_in(set.cells, Candidates::ALL - set.digits);
        out.offer(technique, Cost::NONE, removed, || Pattern::HiddenSet(set))
    })
}

/// Hidden sets that leave a hidden single in their own unit.
pub(crate) fn direct_hidden<const SIZE: usize>(position: &Position, out: &mut Findings) -> Flow {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriple][SIZE - 2];
    for_each_hidden::<SIZE>(position, out.changes, SIZE + 1, |set, taken| {
        let unit = set.unit;
        for (digit, &slots) in Digit::ALL.into_iter().zip(position.slots_by_digit(unit)) {
            if let Some(slot) = (slots - taken).single().filter(|_| slots.len() > 1) {
                let pattern = || Pattern::Direct { cause: Box::new(Pattern::HiddenSet(set)), unit };
                let placed = Candidate::new(unit.cells()[slot], digit);
                out.offer(technique, Cost::NONE, placed, pattern)?;
            }
        }
        GO_ON
    })
}

fn for_each_hidden<const SIZE: usize>(
    position: &Position,
    changes: Changes,
    least_blanks: usize,
    mut each: impl FnMut(LockedSet, Slots) -> Flow,
) -> Flow {
    for unit in changes.units() {
        if position.blanks(unit).len() < least_blanks {
            continue;
        }
        let search = Subsets { sets: position.slots_by_digit(unit), count: SIZE, span: SIZE };
        search.for_each(Slots::ALL, |digits, slots| {
            if slots.len() < SIZE {
                return GO_ON;
            }
            each(LockedSet { unit, cells: slots.cells(unit), digits: digits.digits() }, slots)
        })?;
    }
    GO_ON
}
