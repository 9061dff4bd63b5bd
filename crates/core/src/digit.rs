use std::num::NonZeroU8;

/// A digit, from 1 up to the size of its board. It displays as a number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(pub(crate) NonZeroU8);

impl Digit {
    /// How many digits the largest board has.
    pub const MOST: usize = 25;

    /// The digit with this value, if it is from 1 to 25.
    #[inline]
    pub const fn new(value: u8) -> Option<Digit> {
        match NonZeroU8::new(value) {
            Some(digit) if value as usize <= Digit::MOST => Some(Digit(digit)),
            _ => None,
        }
    }

    /// The value, from 1.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0.get()
    }

    /// The position among the digits, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.get() as usize - 1
    }
}

impl_display!(Digit, |digit, f| digit.0.fmt(f));
impl_debug!(Digit);
