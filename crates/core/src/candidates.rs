use std::num::{NonZeroU8, NonZeroU32};

use crate::{Digit, Symbols};

/// A set of digits, such as those that a cell may still hold.
///
/// `&`, `|` and `-` are intersection, union and difference. It is written as its digits in
/// ascending order, like a pencil mark: `247`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Candidates(u32);

impl Candidates {
    /// No digit.
    pub const NONE: Candidates = Candidates(0);

    /// The digits from 1 to `size`, which is at most 25.
    #[inline]
    pub const fn up_to(size: usize) -> Candidates {
        Candidates::from_bits((1 << size) - 1)
    }

    /// Just the digit with this value. For 0, which is a blank, it is empty.
    #[inline]
    pub const fn of_value(value: u8) -> Candidates {
        Candidates::from_bits(1 << value >> 1)
    }

    /// The set in which bit `d - 1` stands for digit `d`. Bits above the largest digit are ignored.
    #[inline]
    pub const fn from_bits(bits: u32) -> Candidates {
        Candidates(bits % (1 << Digit::MOST))
    }

    /// The set as bits: bit `d - 1` stands for digit `d`.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// How many digits the set holds.
    #[inline]
    pub const fn len(self) -> usize {
        // A table beats `count_ones` in a build that may not assume a popcount instruction.
        if self.0 < 512 { SIZES[self.0 as usize] as usize } else { self.0.count_ones() as usize }
    }

    /// Whether the set holds no digit.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set holds `digit`.
    #[inline]
    pub const fn contains(self, digit: Digit) -> bool {
        self.0 & (1 << digit.index()) != 0
    }

    /// Adds `digit`.
    #[inline]
    pub fn insert(&mut self, digit: Digit) {
        *self |= digit.into();
    }

    /// Takes `digit` out, if it was there.
    #[inline]
    pub fn remove(&mut self, digit: Digit) {
        *self -= digit.into();
    }

    /// The digit, if the set holds exactly one.
    #[inline]
    pub fn single(self) -> Option<Digit> {
        let mut digits = self.iter();
        digits.next().filter(|_| digits.0.is_empty())
    }

    /// The digits in ascending order.
    #[inline]
    pub fn iter(self) -> Digits {
        Digits(self)
    }

    #[inline]
    fn zip(self, other: Candidates, how: impl Fn(u32, u32) -> u32) -> Candidates {
        Candidates(how(self.0, other.0))
    }
}

static SIZES: [u8; 512] = table!(512, |bits| usize::count_ones(bits) as u8);

/// The digits of a [`Candidates`] in ascending order.
#[derive(Clone, Debug)]
pub struct Digits(Candidates);

impl Iterator for Digits {
    type Item = Digit;

    #[inline]
    fn next(&mut self) -> Option<Digit> {
        let bits = NonZeroU32::new(self.0.0)?;
        self.0.0 &= bits.get() - 1;
        Some(Digit(NonZeroU8::MIN.saturating_add(bits.trailing_zeros() as u8)))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for Digits {}

impl IntoIterator for Candidates {
    type Item = Digit;
    type IntoIter = Digits;

    #[inline]
    fn into_iter(self) -> Digits {
        self.iter()
    }
}

conversions! { digit: Digit => Candidates = Candidates(1 << digit.index()); }

impl FromIterator<Digit> for Candidates {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Candidates {
        digits.into_iter().fold(Candidates::NONE, |set, digit| set | digit.into())
    }
}

set_operators!([] Candidates, Self);

impl_display!(Candidates, |candidates, f| {
    f.pad(&candidates.iter().map(|digit| Symbols::USUAL.of(digit)).collect::<String>())
});
impl_debug!(Candidates, |candidates, f| f.debug_set().entries(candidates.iter()).finish());
