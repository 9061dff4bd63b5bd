//! Names what some text is, once it has turned out not to be a puzzle of the source's kind.

use ninefold_core::Shape;

use super::notation::{Notation, WIDEST};
use super::punctuation::is_bracket;
use crate::cause::Cause;

pub(crate) fn is_binary(line: &str) -> bool {
    let is_control = |byte: &u8| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f);
    line.bytes().filter(is_control).nth(3).is_some()
}

/// What a run of characters is, if it is something known.
pub(super) fn explain(run: &str, notation: &Notation) -> Option<Cause> {
    let cells = notation.cells();
    let is_number = || run.bytes().all(|byte| byte.is_ascii_digit()) && !run.starts_with('0');
    if (cells * 2 / 3..cells).contains(&run.len()) && is_number() && run.contains('0') {
        return Some(Cause::StrippedZeros(cells, run.len()));
    }
    match Shape::of_cells(run.len()).map(Shape::size) {
        Some(size) if size != notation.size() && fits(run, size) => {
            Some(Cause::OtherSize(notation.size(), size))
        }
        _ => is_huge_number(run, cells).then_some(Cause::LostDigits),
    }
}

/// What a line is, if it is a row of a grid whose size is far from the source's.
pub(super) fn explain_row(line: &str, notation: &Notation) -> Option<Cause> {
    let line = line.trim_matches(|symbol| is_bracket(symbol) || symbol == ' ');
    let tokens: Vec<&str> = match [',', ';', '\t'].into_iter().find(|&comma| line.contains(comma)) {
        Some(comma) => line.split(comma).map(str::trim).take(WIDEST + 1).collect(),
        None => line.split([' ', '|']).filter(|token| !token.is_empty()).take(WIDEST + 1).collect(),
    };
    let size = tokens.len();
    let is_cell = |token: &&str| match token.parse::<usize>() {
        Ok(number) => number <= size,
        Err(_) => token.len() <= 1 && fits(token, size),
    };
    let has_clue = line.contains(|symbol: char| symbol.is_ascii_digit());
    let is_other = Shape::SIZES.contains(&size) && !row_like(notation).contains(&size);
    (is_other && has_clue && tokens.iter().all(is_cell))
        .then_some(Cause::OtherSize(notation.size(), size))
}

/// With this many cells, a bad line is a damaged row of a grid rather than a record of its own.
pub(super) fn row_like(notation: &Notation) -> std::ops::RangeInclusive<usize> {
    notation.size() * 2 / 3..=notation.size() * 4 / 3
}

/// Whether every character is a blank or a symbol of a grid with `size` rows.
fn fits(text: &str, size: usize) -> bool {
    text.chars().all(|symbol| match symbol.to_digit(36) {
        Some(value) => size > 12 || value as usize <= size,
        None => matches!(symbol, '.' | '_' | '-'),
    })
}

/// Such as `4.30021E+78`, or `4,30021E+78` where the comma is the decimal mark.
fn is_huge_number(text: &str, digits: usize) -> bool {
    let is_huge = |number: f64| (digits / 2..=digits).contains(&(number.log10() as usize));
    text.contains(['e', 'E'])
        && text.contains(['.', ',', '+'])
        && text.replacen(',', ".", 1).parse().is_ok_and(is_huge)
}

/// Whether a puzzle is a number that has kept only the 15 to 17 digits that floating point holds.
#[inline]
pub(crate) fn is_rounded(run: &[u8]) -> bool {
    // A puzzle with one solution does not end in so many blanks.
    const ZEROS: &[u8; 24] = &[b'0'; 24];
    let kept = || {
        let (first, last) = (run.iter().position(is_clue)?, run.iter().rposition(is_clue)?);
        run.iter().all(u8::is_ascii_digit).then_some(last + 1 - first)
    };
    fn is_clue(byte: &u8) -> bool {
        *byte != b'0'
    }
    run.last_chunk() == Some(ZEROS) && matches!(kept(), Some(10..=17))
}
