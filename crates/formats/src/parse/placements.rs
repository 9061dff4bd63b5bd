//! Digits that a reply gives cell by cell, as in `r1c2 = 7`, `row 1, column 2: 7` or `(1, 2) -> 7`.

use super::notation::Notation;

/// Each placement in `text`: where it starts, its cell and its digit.
pub(super) fn find<'a>(
    text: &'a str,
    notation: &'a Notation,
) -> impl Iterator<Item = (usize, usize, u8)> {
    let starts = memchr::memchr3_iter(b'r', b'R', b'(', text.as_bytes());
    let starts = starts.filter(|&index| !text[..index].ends_with(char::is_alphabetic));
    let all: Vec<_> =
        starts.filter_map(|index| Some((index, placement(&text[index..], notation)?))).collect();
    // Programmers count from 0.
    let first = usize::from(all.iter().all(|&(_, (row, column, _))| row > 0 && column > 0));
    all.into_iter().filter_map(move |(index, (row, column, value))| {
        let (row, column) = (row - first, column - first);
        (row.max(column) < notation.size()).then(|| (index, row * notation.size() + column, value))
    })
}

fn placement(text: &str, notation: &Notation) -> Option<(usize, usize, u8)> {
    let (row, rest) = number(after(text, &["row", "r", "("])?)?;
    let rest = rest.trim_start_matches([',', ' ', '"', '\n']);
    let (column, rest) =
        number(after(rest, &["column", "col", "c"]).or(text.starts_with('(').then_some(rest))?)?;
    let rest = rest.trim_start_matches([')', ' ', '"', '*']);
    let named = || after(rest.trim_start_matches([',', ' ', '"', '\n']), &["value", "digit"]);
    let rest = after(rest, &[":", "=", "->", "→", "is ", "must be "]).or_else(named)?;
    let rest = rest.trim_start_matches([':', '=', '>', ' ', '"', '*']);
    let (token, rest) =
        rest.split_at(rest.find(|it: char| !it.is_ascii_alphanumeric()).unwrap_or(rest.len()));
    // Several digits are a cell's candidates.
    let more = after(rest.trim_start_matches(' '), &[",", "/", "or "]).unwrap_or(rest);
    let is_alone = !more.trim_start_matches(' ').starts_with(|it: char| it.is_ascii_digit());
    Some((row, column, notation.token(token).filter(|&value| value > 0 && is_alone)?))
}

/// The row, from 0, that `text` ends by naming, as in `Row 3:`.
pub(super) fn row_before(text: &str, notation: &Notation) -> Option<usize> {
    let is_sign = |symbol: char| !symbol.is_alphanumeric();
    let text = text.trim_end_matches(is_sign).trim_end_matches(" is");
    let name = text.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let word = name.trim_end_matches(' ').rsplit(is_sign).next()?;
    let row = text[name.len()..].parse::<usize>().ok()?.checked_sub(1)?;
    (row < notation.size() && after(word, &["row", "r"]) == Some("")).then_some(row)
}

/// What follows the first of `words` that `text` starts with, in any letter case.
fn after<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let rest = |word: &&str| {
        text.split_at_checked(word.len()).filter(|it| it.0.eq_ignore_ascii_case(word))
    };
    Some(words.iter().find_map(rest)?.1)
}

fn number(text: &str) -> Option<(usize, &str)> {
    let text = text.trim_start_matches([' ', '"', ':', '=']);
    let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}
