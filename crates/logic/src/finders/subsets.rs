//! Naked and hidden sets.
//!
//! If some cells of a unit hold only as many digits (naked), or some digits fit only as many cells
//! (hidden), then those cells and digits belong to each other.
//!
//! The other empty cells of the unit always form a set of the other kind, so the scale looks for a
//! set only where it is the smaller of the two.

use ninefold_core::search::Need;
use ninefold_core::{Candidates, Unit};

use super::parts::Subsets;
use crate::{Candidate, Cost, Findings, Geometry, Pattern, Slots, State, Technique};

pub(crate) fn naked<G: Geometry, const SIZE: usize>(position: &State<G>, out: &mut Findings<G>) {
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][SIZE - 2];
    let least_blanks = if out.on_scale { 2 * SIZE } else { SIZE + 1 };
    for unit in out.changes.units(position).filter(|&it| position.blanks(it).len() >= least_blanks)
    {
        let marks = position.digits_by_slot(unit);
        let search = Subsets { sets: marks.as_ref(), count: SIZE, span: SIZE };
        search.for_each(Slots::ALL, |slots, digits| {
            let others = digits.union_of(position.slots_by_digit(unit)) - slots;
            if digits.len() == SIZE && !others.is_empty() {
                let removed = position.marks_in(position.cells_at(unit, others), digits.digits());
                let pattern = || Pattern::NakedSet(position.locked(unit, slots, digits.digits()));
                out.offer(technique, Cost::NONE, removed, pattern);
            }
        });
    }
}

pub(crate) fn hidden<G: Geometry, const SIZE: usize>(position: &State<G>, out: &mut Findings<G>) {
    let technique =
        [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][SIZE - 2];
    let least_blanks = if out.on_scale { 2 * SIZE + 1 } else { SIZE + 1 };
    for_each_hidden::<G, SIZE>(position, least_blanks, out, |unit, slots, digits, out| {
        let removed = position.marks_in(position.cells_at(unit, slots), position.digits() - digits);
        let pattern = || Pattern::HiddenSet(position.locked(unit, slots, digits));
        out.offer(technique, Cost::NONE, removed, pattern);
    });
}

/// Hidden sets that leave a hidden single in their own unit.
pub(crate) fn direct<G: Geometry, const SIZE: usize>(position: &State<G>, out: &mut Findings<G>) {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriple][SIZE - 2];
    for_each_hidden::<G, SIZE>(position, SIZE + 1, out, |unit, taken, digits, out| {
        for (digit, &slots) in position.each_digit().zip(position.slots_by_digit(unit)) {
            if let Some(slot) = (slots - taken).single().filter(|_| slots.has_several()) {
                let cause = || Box::new(Pattern::HiddenSet(position.locked(unit, taken, digits)));
                let placed = Candidate::new(position.members(unit)[slot], digit);
                let pattern = || Pattern::Direct { cause: cause(), need: Need::Unit(unit, digit) };
                out.offer(technique, Cost::NONE, placed, pattern);
            }
        }
    });
}

/// Calls `each` with the unit, the cells and the digits of every hidden set.
fn for_each_hidden<G: Geometry, const SIZE: usize>(
    position: &State<G>,
    least_blanks: usize,
    out: &mut Findings<G>,
    mut each: impl FnMut(Unit, Slots, Candidates, &mut Findings<G>),
) {
    for unit in out.changes.units(position).filter(|&it| position.blanks(it).len() >= least_blanks)
    {
        let search = Subsets { sets: position.slots_by_digit(unit), count: SIZE, span: SIZE };
        search.for_each(Slots::ALL, |digits, slots| {
            if slots.len() == SIZE {
                each(unit, slots, digits.digits(), out);
            }
        });
        if out.is_full() {
            return;
        }
    }
}
