//! Options as they are typed, for every front end.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use ninefold_core::Shape;
use ninefold_logic::Score;

/// The one of `all` that displays as `name`, in any letter case, or else a message that lists them.
pub fn named<T: Copy + Display>(all: &[T], name: &str) -> Result<T, String> {
    let found = all.iter().find(|each| each.to_string().eq_ignore_ascii_case(name.trim()));
    found.copied().ok_or_else(|| format!("{name:?} is not one of {}", listed(all)))
}

/// The `names`, with commas between.
pub fn listed(names: impl IntoIterator<Item: Display>) -> String {
    Vec::from_iter(names.into_iter().map(|name| name.to_string())).join(", ")
}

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

/// A range is `A..B`, `A..`, `..B` or `A`, both ends included. An end that is left out is that of `whole`.
fn parse<T: FromStr + Copy>(text: &str, whole: RangeInclusive<T>) -> Option<RangeInclusive<T>> {
    let ends = text.split_once("..=").or_else(|| text.split_once(".."));
    let (least, most) = ends.unwrap_or((text, text));
    let parse = |end: &str, open: T| if end.is_empty() { Some(open) } else { end.parse().ok() };
    let range = parse(least, *whole.start())?..=parse(most, *whole.end())?;
    // `3...5` could mean `3..5` or `3..0.5`.
    (!text.is_empty() && !text.contains("...")).then_some(range)
}

/// The shape that a `size` and the shape of `boxes` ask for, if either does. A variant may have a
/// size that no plain board has.
pub fn shape_of(
    size: Option<usize>,
    boxes: Option<Shape>,
    is_variant: bool,
) -> Result<Option<Shape>, String> {
    let Some(size) = size else { return Ok(boxes) };
    let own = Shape::of_variant(size).ok().filter(|_| is_variant);
    let usual = own.map_or_else(|| Shape::of_size(size), Ok).map_err(|it| it.to_string())?;
    match boxes.unwrap_or(usual) {
        boxed if boxed.size() == size => Ok(Some(boxed)),
        boxed => Err(format!("it asks for {usual}, but the boxes make {boxed}")),
    }
}
