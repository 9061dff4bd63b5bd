//! The two searches among the parts of a unit: for every part, and for those of a certain size.

use ninefold_core::Candidates;

use crate::Slots;

/// Some cells of a unit, and all their candidates.
#[derive(Clone, Copy, Default)]
pub(super) struct Part {
    pub(super) slots: Slots,
    pub(super) digits: Candidates,
}

impl Part {
    /// A long unit has millions of parts, so none is listed with more digits than a classic one has.
    const MOST_DIGITS: usize = 9;

    /// Lists the parts of `among` whose digits all `fit`, in ascending order as bit masks. A part
    /// that does not fit is not extended. `marks` has the digits of each slot.
    pub(super) fn list(
        marks: &[Slots],
        among: Slots,
        fit: impl Fn(Candidates) -> bool,
        parts: &mut Vec<Part>,
    ) {
        parts.clear();
        parts.push(Part::default());
        for slot in among.iter() {
            for index in 0..parts.len() {
                let digits = parts[index].digits | marks[slot].digits();
                if digits.len() <= Part::MOST_DIGITS && fit(digits) {
                    parts.push(Part { slots: parts[index].slots | Slots::only(slot), digits });
                }
            }
        }
    }

    /// How many more digits than cells it has.
    pub(super) fn spare(self) -> usize {
        self.digits.len().saturating_sub(self.slots.len())
    }
}

/// A search for `count` of some sets whose union has at most `span` members. Naked sets, hidden
/// sets and fish all share it.
pub(super) struct Subsets<'a> {
    pub(super) sets: &'a [Slots],
    pub(super) count: usize,
    pub(super) span: usize,
}

impl Subsets<'_> {
    /// Calls `each` with every choice from `among`, and its union, in ascending order of the
    /// choices as bit masks. A set with fewer than two members is never chosen.
    pub(super) fn for_each(&self, among: Slots, mut each: impl FnMut(Slots, Slots)) {
        let fitting = Slots::matching(self.sets, |set| (2..=self.span).contains(&set.len()));
        if (among & fitting).len() >= self.count {
            self.extend(among & fitting, self.count, Slots::NONE, Slots::NONE, &mut each);
        }
    }

    /// Chooses the highest slot first, which gives the order of bit masks. Each of `among` fits `union`.
    fn extend(
        &self,
        among: Slots,
        missing: usize,
        chosen: Slots,
        union: Slots,
        each: &mut impl FnMut(Slots, Slots),
    ) {
        if missing == 0 {
            return each(chosen, union);
        }
        for slot in among.iter().skip(missing - 1) {
            let (chosen, union) = (chosen | Slots::only(slot), union | self.sets[slot]);
            if missing == 1 {
                each(chosen, union);
            } else {
                // Slots that cannot join are dropped for good, which ends most searches at once.
                let mut fitting = Slots::NONE;
                for lower in (among & Slots::below(slot)).iter() {
                    fitting.0 |= u32::from((union | self.sets[lower]).len() <= self.span) << lower;
                }
                if fitting.len() + 1 >= missing {
                    self.extend(fitting, missing - 1, chosen, union, each);
                }
            }
        }
    }
}
