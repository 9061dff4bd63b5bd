//! Ranges as they are typed: `A..B`, `A..`, `..B` or `A`, both ends included.

use std::ops::RangeInclusive;
use std::str::FromStr;

use ninefold_logic::Score;

/// A range of ratings.
pub fn parse_ratings(text: &str) -> Result<RangeInclusive<Score>, &'static str> {
    match parse(text, Score::from_tenths(0)..=Score::MAX) {
        Some(ratings) if ratings.is_empty() => Err("the lower end comes first"),
        ratings => ratings.ok_or("write a range such as 3..4.5 or 7.., with ratings from 0 to 25 and at most one decimal"),
    }
}

/// A range of clue counts.
pub fn parse_clues(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    match parse(text, 0..=usize::MAX) {
        Some(clues) if clues.is_empty() => Err("the smaller number comes first"),
        clues => clues.ok_or("write a range of whole numbers, such as 30..40, 36.., ..24 or 40"),
    }
}

/// An end that is left out is that of `whole`.
fn parse<T: FromStr + Copy>(text: &str, whole: RangeInclusive<T>) -> Option<RangeInclusive<T>> {
    let ends = text.split_once("..=").or_else(|| text.split_once(".."));
    let (least, most) = ends.unwrap_or((text, text));
    let parse = |end: &str, open: T| if end.is_empty() { Some(open) } else { end.parse().ok() };
    let range = parse(least, *whole.start())?..=parse(most, *whole.end())?;
    // `3...5` could mean `3..5` or `3..0.5`.
    (!text.is_empty() && !text.contains("...")).then_some(range)
}
