//! The bivalue universal grave.
//!
//! If every empty cell had two candidates, and every digit two places or none in every unit, then
//! taking the other candidate everywhere would turn one solution into a second. The puzzle has only
//! one, so one of the *extras* that keep the grid from that state is true.

use ninefold_core::Candidates;

use super::parts::Subsets;
use crate::{CandidateSet, Cost, Escape, Findings, Geometry, Pattern, State, Technique};

pub(crate) fn find<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    let Some(extras) = extras(position) else { return };
    let (cells, digits) = (extras.cells(), Candidates::from_iter(extras.iter().map(|it| it.digit)));
    let mut conclude = |escape, surcharge, removed: CandidateSet<G>| {
        let pattern = || Pattern::Bug { extras: extras.iter().collect(), escape };
        out.offer(Technique::Bug, Cost { surcharge, ..Cost::NONE }, removed, pattern);
    };
    let plain = position.marks_in(cells, position.digits()) - extras;
    if let Some(cell) = cells.single() {
        return conclude(Escape::OneCell(cell), 0, plain);
    }
    if let Some(digit) = digits.single() {
        conclude(Escape::OneDigit(digit), 1, position.all_seeing(cells, digits));
    }
    // One of two cells holds the linked digit, so the other is the one that takes an extra.
    if cells.len() == 2
        && let Some(digit) = (position.digits_in_all(cells) - digits).single()
        && let Some(unit) = position.unit_confining(digit, cells)
    {
        conclude(Escape::StrongLink(digit, unit), 1, plain - CandidateSet::new(cells, digit));
    }
    // The cells with extras act as one cell that holds only the extras.
    for unit in position.units_holding(cells).filter(|_| digits.len() > 1) {
        let (sets, others) = (position.digits_by_slot(unit), position.blanks_but(unit, cells));
        for size in 2..=6 {
            let search = Subsets { sets: sets.as_ref(), count: size - 1, span: size };
            search.for_each(others, |slots, held| {
                if held.len() == size && (digits - held.digits()).is_empty() {
                    let set = position.locked(unit, slots, held.digits());
                    let rest = position.cells_at(unit, others - slots);
                    conclude(
                        Escape::NakedSet(set),
                        size as u8,
                        position.marks_in(rest, set.digits),
                    );
                }
            });
        }
    }
}

/// The candidates without which the grid would be a grave, if they can be told.
fn extras<G: Geometry>(position: &State<G>) -> Option<CandidateSet<G>> {
    let crowded = position.open - position.cells_with(2);
    let mut extras = CandidateSet::none();
    for digit in position.each_digit() {
        let places = position.places(digit);
        for &unit in position.units() {
            if !matches!(position.slots(unit, digit).len(), 0 | 2)
                && let Some(cell) = (places & crowded & position.cells(unit)).single()
            {
                extras[digit] |= cell;
            }
        }
        let left = places - extras[digit];
        let is_paired = |&unit| matches!((left & position.cells(unit)).len(), 0 | 2);
        if !position.units().iter().all(is_paired) {
            return None;
        }
    }
    let left_in = |cell| (position.candidates(cell) - extras.digits_in(cell)).len();
    (!extras.is_empty() && position.open.iter().all(|cell| left_in(cell) == 2)).then_some(extras)
}
