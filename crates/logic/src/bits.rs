//! Sets of small numbers that fit in one word.
//!
//! These are held inline and copied freely, which the finders need and `bitvec` does not suit.

use std::ops::{BitAnd, BitOr};

use ninefold_core::{Candidates, set_operators};

macro_rules! word_set {
    ($(#[$doc:meta])* $Set:ident($Word:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub(crate) struct $Set(pub(crate) $Word);

        impl $Set {
            pub(crate) const NONE: $Set = $Set(0);
            /// Every number that there is room for, which serves only as a mask.
            pub(crate) const ALL: $Set = $Set(<$Word>::MAX);

            pub(crate) const fn only(number: usize) -> $Set {
                $Set(1 << number)
            }

            pub(crate) const fn is_empty(self) -> bool {
                self.0 == 0
            }

            pub(crate) const fn meets(self, other: $Set) -> bool {
                self.0 & other.0 != 0
            }

            pub(crate) fn first(self) -> Option<usize> {
                (self.0 != 0).then(|| self.0.trailing_zeros() as usize)
            }

            /// The numbers in ascending order.
            pub(crate) fn iter(mut self) -> impl Iterator<Item = usize> {
                std::iter::from_fn(move || self.first().inspect(|_| self.0 &= self.0 - 1))
            }

            fn zip(self, other: $Set, how: impl Fn($Word, $Word) -> $Word) -> $Set {
                $Set(how(self.0, other.0))
            }
        }

        set_operators!([] $Set, Self);
    };
}

word_set! {
    /// A set of numbers below the board's size: cells of a unit, lines of the grid, or digits.
    Slots(u32)
}

word_set! {
    /// Searches that run side by side, a bit for each.
    Lanes(u128)
}

impl Lanes {
    pub(crate) const ROOM: usize = 128;

    pub(crate) const fn len(self) -> usize {
        self.0.count_ones() as usize
    }
}

impl Slots {
    /// The places of the `items` for which `test` holds.
    pub(crate) fn matching<T: Copy>(items: &[T], test: impl Fn(T) -> bool) -> Slots {
        let bits = items.iter().enumerate().map(|(slot, &item)| u32::from(test(item)) << slot);
        Slots(bits.fold(0, BitOr::bitor))
    }

    pub(crate) const fn below(end: usize) -> Slots {
        Slots((1 << end) - 1)
    }

    /// What is in any of the `sets` at these slots.
    pub(crate) fn union_of(self, sets: &[Slots]) -> Slots {
        self.iter().fold(Slots::NONE, |all, slot| all | sets[slot])
    }

    pub(crate) const fn len(self) -> usize {
        self.digits().len()
    }

    pub(crate) const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Whether there are exactly two. This is quicker than counting them.
    pub(crate) const fn is_pair(self) -> bool {
        (self.0 & self.0.wrapping_sub(1)).is_power_of_two()
    }

    /// The lowest and the highest, of which there is at least one.
    pub(crate) fn ends(self) -> [usize; 2] {
        [self.0.trailing_zeros(), self.0.ilog2()].map(|slot| slot as usize)
    }

    pub(crate) fn single(self) -> Option<usize> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as usize)
    }

    /// Every subset but the empty one, in ascending order as bit masks.
    pub(crate) fn subsets(self) -> impl Iterator<Item = Slots> {
        let next = move |some: &Slots| Some(Slots(some.0.wrapping_sub(self.0) & self.0));
        std::iter::successors(next(&Slots::NONE), next).take_while(|some| !some.is_empty())
    }

    pub(crate) const fn digits(self) -> Candidates {
        Candidates::from_bits(self.0)
    }
}

/// What is in at least one of some sets, and what is in at least two.
#[derive(Clone, Copy, Default)]
pub(crate) struct Overlap<T> {
    pub(crate) once: T,
    pub(crate) twice: T,
}

impl<T: Copy + Default + BitAnd<Output = T> + BitOr<Output = T>> Overlap<T> {
    pub(crate) fn of(sets: impl IntoIterator<Item = T>) -> Self {
        let mut overlap = Overlap::default();
        sets.into_iter().for_each(|set| overlap.add(set));
        overlap
    }

    pub(crate) fn add(&mut self, set: T) {
        *self = Overlap { once: self.once | set, twice: self.twice | (self.once & set) };
    }
}
