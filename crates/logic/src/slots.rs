//! Sets of places in a unit, and the search for subsets that naked sets, hidden sets and fish share.

use std::ops::ControlFlow;

use ninefold_core::{Candidates, set_operators};

/// A set of numbers below the board's size: cells of a unit, lines of the grid, or digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Slots(pub(crate) u32);

impl Slots {
    pub(crate) const NONE: Slots = Slots(0);
    /// Every slot of any board, which serves only as a mask.
    pub(crate) const ALL: Slots = Slots(u32::MAX);

    #[inline]
    pub(crate) const fn only(slot: usize) -> Slots {
        Slots(1 << slot)
    }

    /// The places of the `items` for which `test` holds.
    #[inline]
    pub(crate) fn matching<T: Copy>(items: &[T], test: impl Fn(T) -> bool) -> Slots {
        Slots(
            items
                .iter()
                .enumerate()
                .fold(0, |bits, (slot, &it)| bits | u32::from(test(it)) << slot),
        )
    }

    #[inline]
    pub(crate) const fn len(self) -> usize {
        self.digits().len()
    }

    #[inline]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether there are exactly two. This is quicker than counting them.
    #[inline]
    pub(crate) const fn is_pair(self) -> bool {
        (self.0 & self.0.wrapping_sub(1)).is_power_of_two()
    }

    #[inline]
    pub(crate) fn single(self) -> Option<usize> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as usize)
    }

    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let slot = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(slot)
        })
    }

    /// Every subset but the empty one, in ascending order as bit masks.
    #[inline]
    pub(crate) fn subsets(self) -> impl Iterator<Item = Slots> {
        let next = move |some: &Slots| Some(Slots(some.0.wrapping_sub(self.0) & self.0));
        std::iter::successors(next(&Slots::NONE), next).take_while(|some| !some.is_empty())
    }

    #[inline]
    fn zip(self, other: Slots, how: impl Fn(u32, u32) -> u32) -> Slots {
        Slots(how(self.0, other.0))
    }

    #[inline]
    pub(crate) const fn digits(self) -> Candidates {
        Candidates::from_bits(self.0)
    }
}

impl From<Candidates> for Slots {
    #[inline]
    fn from(digits: Candidates) -> Slots {
        Slots(digits.bits())
    }
}

set_operators!([] Slots, Self);

/// Some cells of a unit, and all their candidates.
#[derive(Clone, Copy, Default)]
pub(crate) struct Part {
    pub(crate) slots: Slots,
    pub(crate) digits: Candidates,
}

impl Part {
    /// A long unit has millions of parts, so none is listed with more digits than a classic one has.
    const MOST_DIGITS: usize = 9;

    /// Lists the parts of `among` whose digits all `fit`, in ascending order as bit masks. A part
    /// that does not fit is not extended. `marks` has the digits of each slot.
    #[inline]
    pub(crate) fn list(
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
                if (marks.len() <= Part::MOST_DIGITS || digits.len() <= Part::MOST_DIGITS)
                    && fit(digits)
                {
                    parts.push(Part { slots: parts[index].slots | Slots::only(slot), digits });
                }
            }
        }
    }

    /// How many more digits than cells it has.
    #[inline]
    pub(crate) fn spare(self) -> usize {
        self.digits.len().saturating_sub(self.slots.len())
    }
}

/// A search for `count` of some sets whose union has at most `span` members.
pub(crate) struct Subsets<'a> {
    pub(crate) sets: &'a [Slots],
    pub(crate) count: usize,
    pub(crate) span: usize,
}

impl Subsets<'_> {
    /// Calls `each` with every choice from `among`, and its union, in ascending order of the
    /// choices as bit masks. A set with fewer than two members is never chosen.
    #[inline]
    pub(crate) fn for_each(
        &self,
        among: Slots,
        mut each: impl FnMut(Slots, Slots) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let fitting = Slots::matching(self.sets, |set| (2..=self.span).contains(&set.len()));
        if (among & fitting).len() < self.count {
            return ControlFlow::Continue(());
        }
        self.extend(among & fitting, self.count, Slots::NONE, Slots::NONE, &mut each)
    }

    /// Chooses the highest slot first, which gives the order of bit masks. Each of `among` fits `union`.
    fn extend(
        &self,
        among: Slots,
        missing: usize,
        chosen: Slots,
        union: Slots,
        each: &mut impl FnMut(Slots, Slots) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if missing == 0 {
            return each(chosen, union);
        }
        for slot in among.iter().skip(missing - 1) {
            let (chosen, union) = (chosen | Slots::only(slot), union | self.sets[slot]);
            if missing == 1 {
                each(chosen, union)?;
            } else {
                // Slots that cannot join are dropped for good, which ends most searches at once.
                let mut fitting = Slots::NONE;
                for lower in (among & Slots((1 << slot) - 1)).iter() {
                    fitting.0 |= u32::from((union | self.sets[lower]).len() <= self.span) << lower;
                }
                if fitting.len() + 1 >= missing {
                    self.extend(fitting, missing - 1, chosen, union, each)?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}
