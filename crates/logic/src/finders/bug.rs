//! The bivalue universal grave.
//!
//! If every empty cell had two candidates, and every digit two places or none in every unit, then
//! taking the other candidate everywhere would turn one solution into a second. The puzzle has only
//! one, so one of the *extras* that keep the grid from that state is true.

use ninefold_core::{Candidates, Unit};

use crate::candidate::CandidateSet;
use crate::findings::{Findings, Flow, GO_ON};
use crate::geometry::Geometry;
use crate::rating::Cost;
use crate::slots::Subsets;
use crate::state::State;
use crate::{Cells, Escape, Pattern, Technique};

pub(crate) fn find<G: Geometry>(position: &State<G>, out: &mut Findings<G>) -> Flow {
    let Some(extras) = extras(position) else { return GO_ON };
    let grave = Grave { position, extras, cells: extras.cells() };
    let digits: Candidates = extras.iter().map(|extra| extra.digit).collect();
    if let Some(cell) = grave.cells.single() {
        let removed = position.marks_in(cell, position.digits() - digits);
        return grave.conclude(Escape::OneCell(cell), removed, out);
    }
    if let Some(digit) = digits.single() {
        let removed = position.marks_in(position.common_peers(grave.cells), digit);
        grave.conclude(Escape::OneDigit(digit), removed, out)?;
    }
    grave.strong_link(digits, out)?;
    if digits.len() > 1 {
        position
            .units_holding(grave.cells)
            .try_for_each(|unit| grave.naked_sets(unit, digits, out))?;
    }
    GO_ON
}

/// The candidates without which the grid would be a grave, if they can be told.
fn extras<G: Geometry>(position: &State<G>) -> Option<CandidateSet<G>> {
    let blanks = position.marks().cells();
    let crowded = blanks - position.cells_with(2);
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
    (!extras.is_empty() && blanks.iter().all(|cell| left_in(cell) == 2)).then_some(extras)
}

struct Grave<'a, G: Geometry> {
    position: &'a State<G>,
    extras: CandidateSet<G>,
    /// The cells with extras.
    cells: Cells<G>,
}

impl<G: Geometry> Grave<'_, G> {
    /// One of two cells holds the linked digit, so the other is the one that takes an extra.
    fn strong_link(&self, extra_digits: Candidates, out: &mut Findings<G>) -> Flow {
        let shared = self.cells.iter().fold(self.position.digits() - extra_digits, |all, c| {
            all & self.position.candidates(c)
        });
        if self.cells.len() == 2
            && let Some(digit) = shared.single()
            && let Some(unit) = self.position.unit_confining(digit, self.cells)
        {
            let removed =
                self.position.marks_in(self.cells, self.position.digits() - shared) - self.extras;
            self.conclude(Escape::StrongLink(digit, unit), removed, out)?;
        }
        GO_ON
    }

    /// The cells with extras act as one cell that holds only the extras.
    fn naked_sets(&self, unit: Unit, extra_digits: Candidates, out: &mut Findings<G>) -> Flow {
        let sets = self.position.digits_by_slot(unit);
        let sets = sets.as_ref();
        let others = self.position.blanks(unit) - self.position.slots_of(unit, self.cells);
        (2..=6).try_for_each(|size| {
            Subsets { sets, count: size - 1, span: size }.for_each(others, |slots, digits| {
                let set = self.position.locked(unit, slots, digits.digits());
                if digits.len() != size || !(extra_digits - set.digits).is_empty() {
                    return GO_ON;
                }
                let removed = self
                    .position
                    .marks_in(self.position.cells_at(unit, others - slots), set.digits);
                self.conclude(Escape::NakedSet(set), removed, out)
            })
        })
    }

    fn conclude(&self, escape: Escape, removed: CandidateSet<G>, out: &mut Findings<G>) -> Flow {
        let surcharge = match escape {
            Escape::OneCell(_) => 0,
            Escape::NakedSet(set) => set.digits.len() as u8,
            _ => 1,
        };
        let pattern = || Pattern::Bug { extras: self.extras.iter().collect(), escape };
        out.offer(Technique::Bug, Cost { surcharge, ..Cost::NONE }, removed, pattern)
    }
}
