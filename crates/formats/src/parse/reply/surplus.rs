//! Digits that run on after a whole grid, so that it is no grid of that size.

use std::ops::Range;

use crate::Notation;
use crate::parse::punctuation::is_decoration;
use crate::parse::{markup, placements};

/// How many bytes around the last row are looked at. It is enough for a row of an HTML table.
const REACH: usize = 500;

/// How many follow the grid that has these `cells` in `text`, which ends where the next offer starts.
///
/// A grid ends only at words, unless they label one more row, or follow one that is right under it.
/// The numbers of the columns may stand below it, if they stand apart.
pub(super) fn count(text: &str, cells: &[Range<usize>], notation: &Notation) -> Option<usize> {
    let (above, last_row) = cells.split_at(cells.len().checked_sub(notation.size())?);
    let (start, end) = (last_row[0].start, cells.last()?.end);
    let lead = above.last().map_or(start.saturating_sub(REACH), |cell| cell.end);
    let next = (lead..=start).find_map(|from| text.get(from..start)).and_then(next_label);
    let rest = (end..=text.len().min(end + REACH)).rev().find_map(|to| text.get(end..to))?;
    let rest = markup::plain(rest, notation).text;
    let (gap, line) = rest.lines().enumerate().find(|it| it.1.contains(char::is_alphanumeric))?;
    let is_next = |label: &str| {
        next.as_deref() == Some(label.trim_matches(is_sign))
            || placements::row_before(label) == Some(notation.size())
    };
    let label = line.match_indices([':', ' ', '|']).take(8).find(|it| is_next(&line[..it.0]));

    let row = &line[label.map_or(0, |it| it.0)..];
    let is_in_row =
        |it: char| notation.is_cell(it) || it.is_ascii_digit() || is_decoration(it) || it == '>';
    let (cells, words) = row.split_at(row.find(|it| !is_in_row(it)).unwrap_or(row.len()));
    let digits = cells.replace(is_sign, "");
    let counts_up = digits == String::from_iter((1..=notation.size()).map(|it| it.to_string()));
    let runs_on = match words {
        "" => gap < 2 || !counts_up,
        _ => gap < 2 && !counts_up && digits.len() >= notation.size() && !cells.contains('+'),
    };
    Some(digits.len()).filter(|&count| count > 0 && (runs_on || label.is_some()))
}

/// The label that would come after the one that `text` ends with: `Zeile 10` or `J`.
fn next_label(text: &str) -> Option<String> {
    let label = text.rsplit('\n').next()?.trim_matches(is_sign);
    let name = label.trim_end_matches(|it: char| it.is_ascii_digit());
    match label.as_bytes() {
        &[letter @ b'A'..=b'Y'] => Some(char::from(letter + 1).into()),
        _ => Some(format!("{name}{}", label[name.len()..].parse::<u8>().ok()?.checked_add(1)?)),
    }
}

fn is_sign(symbol: char) -> bool {
    !symbol.is_alphanumeric()
}
