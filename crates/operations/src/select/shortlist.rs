//! Sampling and sorting a stream, while holding only what may still be kept.

use std::collections::BTreeMap;
use std::str::FromStr;

use ninefold_logic::{Rating, Score};
use twox_hash::XxHash64;

use super::Selected;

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
    fn rank(self, selected: &Selected) -> u64 {
        let value = match self.measure {
            // A lower bound is at least that, so it goes after the exact ones.
            Some(by) => selected
                .rating
                .map(|it| 2 * u32::from(by.of(it).tenths()) + u32::from(by.is_bound(it))),
            None => Some(selected.clues as u32),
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

/// A [`Shortlist`] would have to hold more than [`Shortlist::MOST`] items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at most 10,000,000 records can be held to be sorted or sampled")]
pub struct TooManyToSort;

/// Takes items one by one. Of them it keeps a random sample, sorts that, and keeps the first few.
///
/// Each of those steps is optional. Items that tie, or are not sorted, stay in input order.
#[derive(Debug)]
pub struct Shortlist<T> {
    /// The size of the sample, and its seed.
    sample: Option<(u64, u64)>,
    order: Option<Order>,
    first: u64,
    /// By the priority in the sample or else by rank, and then by ordinal. The last goes first.
    held: BTreeMap<(u64, u64), (u64, T)>,
}

impl<T> Shortlist<T> {
    /// How many items it can hold.
    pub const MOST: usize = 10_000_000;

    /// `sample` is a size and a seed.
    pub fn new(sample: Option<(u64, u64)>, order: Option<Order>, first: Option<u64>) -> Self {
        Shortlist { sample, order, first: first.unwrap_or(u64::MAX), held: BTreeMap::new() }
    }

    /// Offers the item that has `ordinal` others before it. It is made only if it is to be held.
    ///
    /// Items may be offered in any order.
    pub fn offer(
        &mut self,
        ordinal: u64,
        selected: &Selected,
        item: impl FnOnce() -> T,
    ) -> Result<(), TooManyToSort> {
        let rank = self.order.map_or(0, |order| order.rank(selected));
        let (priority, room) = match self.sample {
            Some((size, seed)) => (XxHash64::oneshot(seed, &ordinal.to_le_bytes()), size),
            None => (rank, self.first),
        };
        if self.held.len() as u64 == room {
            match self.held.last_entry() {
                Some(last) if *last.key() > (priority, ordinal) => drop(last.remove()),
                _ => return Ok(()),
            }
        }
        self.held.insert((priority, ordinal), (rank, item()));
        if self.held.len() > Self::MOST { Err(TooManyToSort) } else { Ok(()) }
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
