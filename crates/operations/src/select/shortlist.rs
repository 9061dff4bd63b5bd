//! Sampling and sorting a stream, while holding only what may still be kept.

use std::collections::BTreeMap;
use std::str::FromStr;

use ninefold_core::GridRef;
use ninefold_logic::{Rating, Score};
use twox_hash::XxHash64;

/// One of the three numbers of a rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    Er,
    Ep,
    Ed,
}

impl Measure {
    pub(super) const ALL: [Measure; 3] = [Measure::Er, Measure::Ep, Measure::Ed];

    pub(super) fn of(self, rating: Rating) -> Score {
        [rating.er(), rating.ep(), rating.ed()][self as usize]
    }

    /// What a solve had not settled when it was cut short has the bound of the ER.
    pub(super) fn is_bound(self, rating: Rating) -> bool {
        !rating.is_exact() && self.of(rating) == rating.er()
    }
}

/// What to sort by, and which way. It parses from `clues`, `-rating` and the like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    /// Without one, it is by clues.
    pub(super) measure: Option<Measure>,
    is_descending: bool,
}

impl Order {
    /// Puzzles without a rating come last either way.
    pub(super) fn rank(self, puzzle: GridRef<'_>, rating: Option<Rating>) -> u64 {
        // A lower bound is at least that, so it goes after the exact ones.
        let place =
            |by: Measure, it| 2 * u32::from(by.of(it).tenths()) + u32::from(by.is_bound(it));
        let value = match self.measure {
            Some(by) => rating.map(|it| place(by, it)),
            None => Some(puzzle.clue_count() as u32),
        };
        value.map_or(u64::MAX, |value| u64::from(if self.is_descending { !value } else { value }))
    }
}

impl FromStr for Order {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Order, &'static str> {
        let measure = match &*text.strip_prefix('-').unwrap_or(text).to_ascii_lowercase() {
            "clues" => None,
            "rating" | "er" => Some(Measure::Er),
            "ep" => Some(Measure::Ep),
            "ed" => Some(Measure::Ed),
            _ => return Err("sort by rating, ep, ed or clues, or downwards as by -rating"),
        };
        Ok(Order { measure, is_descending: text.starts_with('-') })
    }
}

/// How many records are held at most, to be sorted or sampled.
pub const MOST_HELD: usize = 10_000_000;

/// Takes items one by one. Of them it keeps a random sample, sorts that by rank, and keeps the first few.
///
/// Each of those steps is optional. Items that tie stay in input order.
#[derive(Debug)]
pub struct Shortlist<T> {
    /// The size of the sample, and its seed.
    sample: Option<(u64, u64)>,
    first: u64,
    /// By the priority in the sample or else by rank, and then by ordinal. The last goes first.
    held: BTreeMap<(u64, u64), (u64, T)>,
}

impl<T> Shortlist<T> {
    /// `sample` is a size and a seed.
    pub fn new(sample: Option<(u64, u64)>, first: Option<u64>) -> Self {
        Shortlist { sample, first: first.unwrap_or(u64::MAX), held: BTreeMap::new() }
    }

    /// Offers the item that has `ordinal` others before it. It is made only if it is to be held.
    ///
    /// Items may be offered in any order.
    pub fn offer(&mut self, ordinal: u64, rank: u64, item: impl FnOnce() -> T) {
        let (priority, room) = match self.sample {
            Some((size, seed)) => (XxHash64::oneshot(seed, &ordinal.to_le_bytes()), size),
            None => (rank, self.first),
        };
        if self.held.len() as u64 == room {
            match self.held.last_entry() {
                Some(last) if *last.key() > (priority, ordinal) => drop(last.remove()),
                _ => return,
            }
        }
        self.held.insert((priority, ordinal), (rank, item()));
    }

    /// The items that it holds so far. Unless it samples, they are in order of rank.
    pub fn held(&self) -> impl ExactSizeIterator<Item = &T> {
        self.held.values().map(|(_, item)| item)
    }

    /// The items that are kept, in order.
    pub fn finish(self) -> impl ExactSizeIterator<Item = T> {
        let held =
            self.held.into_iter().map(|((_, ordinal), (rank, item))| ((rank, ordinal), item));
        let mut held: Vec<_> = held.collect();
        held.sort_unstable_by_key(|&(place, _)| place);
        held.truncate(usize::try_from(self.first).unwrap_or(usize::MAX));
        held.into_iter().map(|(_, item)| item)
    }
}
