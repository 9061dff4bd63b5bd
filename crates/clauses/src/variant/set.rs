use std::array;

use ninefold_core::set_operators;

/// A set of cells, groups or checks, by their numbers. One word holds a board of up to 11×11.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Set<const W: usize>([u128; W]);

impl<const W: usize> Set<W> {
    pub(super) const NONE: Self = Set([0; W]);
    pub(super) const ROOM: usize = 128 * W;

    pub(super) fn only(member: usize) -> Self {
        Set(array::from_fn(|word| u128::from(W == 1 || member / 128 == word) << (member % 128)))
    }

    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    pub(super) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub(super) fn has(self, member: usize) -> bool {
        self.meets(Set::only(member))
    }

    /// The largest member of a set that has any.
    pub(super) fn largest(self) -> usize {
        let at = self.0.iter().rposition(|&word| word != 0).unwrap_or(0);
        (128 * at + (self.0[at] | 1).ilog2() as usize) % 256
    }

    pub(super) fn size(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn zip(self, other: Self, how: impl Fn(u128, u128) -> u128) -> Self {
        Set(array::from_fn(|at| how(self.0[at], other.0[at])))
    }
}

/// The members, from the smallest. Each is plainly below 256, which spares a bounds check.
impl<const W: usize> Iterator for Set<W> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        for (at, word) in self.0.iter_mut().enumerate() {
            if *word != 0 {
                let member = 128 * at + word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(member % 256);
            }
        }
        None
    }
}

impl<const W: usize> FromIterator<usize> for Set<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Set::NONE, |set, member| set | Set::only(member))
    }
}

set_operators!([const W: usize] Set<W>, Self);
