//! Lengths on paper, and how users write them.

use super::PrintError;
use crate::figure::{MILLIMETRE, POINT};
use crate::sketch::Point;

const UNITS: [(&str, f32); 4] =
    [("mm", MILLIMETRE), ("cm", 10.0 * MILLIMETRE), ("in", 7200.0), ("pt", 100.0)];
pub(super) const PER_PAGE: [usize; 4] = [1, 2, 4, 6];
const LONGEST: f32 = 2000.0 * MILLIMETRE;

/// A length of up to two metres, such as `5mm` or `0.25in`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Length(pub(super) i32);

/// The size of a page: `a4`, `a5`, `letter`, or a width and a height such as `6x9in`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paper(pub(super) Point);

/// How many puzzles share a page: 1, 2, 4 or 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PerPage(pub(super) usize);

impl Paper {
    pub(super) const A4: Paper = Paper([59_528, 84_189]);
    /// It is as wide as A4, and just short of Letter, so it fits on both.
    pub(super) const EITHER: Paper = Paper([59_528, 79_100]);

    /// Half an inch, which is safe from any printer's knife, or less on a small page.
    pub(super) fn margin(self) -> i32 {
        (self.0[0].min(self.0[1]) / 10).clamp(18 * POINT, 36 * POINT)
    }
}

/// Numbers with `x` between them, and one unit at the end.
fn lengths<const N: usize>(text: &str) -> Option<[i32; N]> {
    let text = text.trim().to_lowercase();
    let (numbers, unit) =
        UNITS.iter().find_map(|(name, unit)| Some((text.strip_suffix(name)?, unit)))?;
    let length = |number: &str| {
        let length = number.trim().parse::<f32>().ok()? * unit;
        (0.0..=LONGEST).contains(&length).then_some(length.round() as i32)
    };
    numbers.split(['x', '×']).map(length).collect::<Option<Vec<_>>>()?.try_into().ok()
}

ninefold_core::impl_from_str!(Length, PrintError, |text| {
    let length = lengths(if text == "0" { "0mm" } else { text }).map(|[it]| Length(it));
    length.ok_or(PrintError("a length is such as 6mm or 0.25in; cm and pt work too".into()))
});

ninefold_core::impl_from_str!(Paper, PrintError, |text| {
    const FORMS: &str =
        "paper is a4, a5, letter, or such as 6x9in or 148x210mm, with sides of up to 2,000 mm";
    let size = lengths(match text.to_lowercase().as_str() {
        "a4" => return Ok(Paper::A4),
        "a5" => "148x210mm",
        "letter" => "8.5x11in",
        _ => text,
    });
    size.filter(|size| !size.contains(&0)).map(Paper).ok_or(PrintError(FORMS.into()))
});

ninefold_core::impl_from_str!(PerPage, PrintError, |text| {
    let count = text.parse().ok().filter(|count| PER_PAGE.contains(count));
    count.map(PerPage).ok_or(PrintError("a page holds 1, 2, 4 or 6 puzzles".into()))
});
