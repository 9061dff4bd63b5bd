//! The set of small numbers on which sets of cells, of nodes and of lanes all rest.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr};

use ninefold_core::set_operators;

/// The room in a [`Bits`]: an array of any length.
pub(crate) trait Words: Copy + Eq + Hash + AsRef<[u64]> + AsMut<[u64]> {
    const ZERO: Self;
}

impl<const LENGTH: usize> Words for [u64; LENGTH] {
    const ZERO: Self = [0; LENGTH];
}

/// A set of numbers below [`Bits::ROOM`], which iterates in ascending order.
///
/// These are held inline and copied freely, which the finders need and `bitvec` does not suit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Bits<W>(pub(crate) W);

/// Searches that run side by side, a bit for each.
pub(crate) type Lanes = Bits<[u64; 2]>;

impl<W: Words> Bits<W> {
    pub(crate) const NONE: Self = Bits(W::ZERO);
    pub(crate) const ROOM: usize = 8 * size_of::<W>();

    #[inline]
    pub(crate) fn only(number: usize) -> Self {
        Self::from_words(|at| if at == number / 64 { 1 << (number % 64) } else { 0 })
    }

    /// All the numbers below `end`.
    #[inline]
    pub(crate) fn below(end: usize) -> Self {
        let partly = (1 << (end % 64)) - 1;
        Self::from_words(|at| if at < end / 64 { !0 } else { partly * u64::from(at == end / 64) })
    }

    #[inline]
    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        let mut words = W::ZERO;
        words.as_mut().iter_mut().enumerate().for_each(|(at, slot)| *slot = word(at));
        Bits(words)
    }

    #[inline]
    pub(crate) fn zip(self, other: Self, how: impl Fn(u64, u64) -> u64) -> Self {
        Self::from_words(|at| how(self.0.as_ref()[at], other.0.as_ref()[at]))
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.as_ref().iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.as_ref().iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub(crate) fn contains(&self, number: usize) -> bool {
        self.0.as_ref()[number / 64] >> (number % 64) & 1 == 1
    }

    /// Returns whether `number` is new.
    #[inline]
    pub(crate) fn insert(&mut self, number: usize) -> bool {
        let (word, bit) = (&mut self.0.as_mut()[number / 64], 1 << (number % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }

    #[inline]
    pub(crate) fn remove(&mut self, number: usize) {
        self.0.as_mut()[number / 64] &= !(1 << (number % 64));
    }

    #[inline]
    pub(crate) fn first(&self) -> Option<usize> {
        let (at, word) = self.0.as_ref().iter().enumerate().find(|(_, word)| **word != 0)?;
        Some(64 * at + word.trailing_zeros() as usize)
    }

    #[inline]
    pub(crate) fn has_several(&self) -> bool {
        let weight = |&word: &u64| u8::from(word != 0) + u8::from(word & word.wrapping_sub(1) != 0);
        self.0.as_ref().iter().map(weight).sum::<u8>() > 1
    }

    #[inline]
    pub(crate) fn iter(self) -> Members<W> {
        Members { words: self.0, at: 0, word: self.0.as_ref()[0] }
    }
}

/// The numbers of a [`Bits`].
#[derive(Clone, Debug)]
pub(crate) struct Members<W> {
    words: W,
    at: usize,
    /// What is left of the word at `at`.
    word: u64,
}

impl<W: AsRef<[u64]>> Iterator for Members<W> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            self.word = *self.words.as_ref().get(self.at + 1)?;
            self.at += 1;
        }
        let number = 64 * self.at + self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(number)
    }
}

set_operators!([W: Words] Bits<W>, Self);

impl<W: Words> Default for Bits<W> {
    fn default() -> Self {
        Bits::NONE
    }
}

/// What is in at least one of some sets, and what is in at least two.
#[derive(Clone, Copy, Default)]
pub(crate) struct Overlap<T> {
    pub(crate) once: T,
    pub(crate) twice: T,
}

impl<T: Copy + Default + BitAnd<Output = T> + BitOr<Output = T>> Overlap<T> {
    #[inline]
    pub(crate) fn of(sets: impl IntoIterator<Item = T>) -> Self {
        let mut overlap = Overlap::default();
        sets.into_iter().for_each(|set| overlap.add(set));
        overlap
    }

    #[inline]
    pub(crate) fn add(&mut self, set: T) {
        *self = Overlap { once: self.once | set, twice: self.twice | (self.once & set) };
    }
}
