//! Digits that a reply gives cell by cell, as in `r1c2 = 7`, `(1, 2, 7)` or `put 7 in row 1, column 2`.

use super::notation::Notation;

/// Each placement in `text`: where it starts, its cell and its digit.
pub(crate) fn find<'a>(
    text: &'a str,
    notation: &'a Notation,
) -> impl Iterator<Item = (usize, usize, u8)> {
    let bytes = text.as_bytes();
    let may_start = |&index: &usize| match bytes[index] {
        b'(' | b'[' => true,
        b'r' | b'R' | b'A'..=b'I' => !text[..index].ends_with(char::is_alphanumeric),
        _ => false,
    };
    let placement = |index| {
        let (row, column, rest) = cell(&text[index..], notation)?;
        let token = digit_after(rest, bytes[index]).or_else(|| digit_before(&text[..index]))?;
        Some((index, (row, column, notation.token(token).filter(|&value| value > 0)?)))
    };
    let all = Vec::from_iter((0..text.len()).filter(may_start).filter_map(placement));
    // Programmers count from 0.
    let first = usize::from(all.iter().all(|&(_, (row, column, _))| row > 0 && column > 0));
    all.into_iter().filter_map(move |(index, (row, column, value))| {
        let (row, column) = (row - first, column - first);
        (row.max(column) < notation.size()).then(|| (index, row * notation.size() + column, value))
    })
}

/// The row and the column that `text` starts by naming, and what follows. In `A2`, a letter is the row.
fn cell<'a>(text: &'a str, notation: &Notation) -> Option<(usize, usize, &'a str)> {
    if let [row @ b'A'..=b'I', column @ b'1'..=b'9', ..] = *text.as_bytes() {
        let place = (usize::from(row - b'A' + 1), usize::from(column - b'0'), &text[2..]);
        return (!notation.is_cell(row.into())).then_some(place);
    }
    let (row, rest) = number(after(text, &["row", "r", "(", "["])?)?;
    let rest = rest.trim_start_matches([',', ' ', '"', '\n']);
    let column = after(rest, &["column", "col", "c", "]["]);
    let (column, rest) = number(column.or(text.starts_with('(').then_some(rest))?)?;
    Some((row, column, rest))
}

/// The digit that `text` gives to the cell before it, whose name began with `first`.
fn digit_after(text: &str, first: u8) -> Option<&str> {
    let third = text.strip_prefix(',').filter(|_| first == b'(');
    let rest = text.trim_start_matches([')', ']', ' ', '"', '*']);
    let named = || after(rest.trim_start_matches([',', ' ', '"', '\n']), &["value", "digit"]);
    let signs = [":", "=", "->", "→", "|", "is ", "must be ", "should be "];
    let rest = third.or_else(|| after(rest, &signs)).or_else(named)?;
    let rest = rest.trim_start_matches([':', '=', '>', ' ', '"', '*']);
    let (token, rest) =
        rest.split_at(rest.find(|it: char| !it.is_ascii_alphanumeric()).unwrap_or(rest.len()));
    // Several digits are a cell's candidates.
    let more = after(rest.trim_start_matches(' '), &[",", "/", "or "]).unwrap_or(rest);
    let is_alone = !more.trim_start_matches(' ').starts_with(|it: char| it.is_ascii_digit());
    (is_alone && (third.is_none() || rest.starts_with(')'))).then_some(token)
}

/// The digit that `text` ends by putting somewhere, as in `place a 7 in`.
fn digit_before(text: &str) -> Option<&str> {
    let is_among = |word: &str, all: &[&str]| all.iter().any(|it| it.eq_ignore_ascii_case(word));
    let words = text.rsplit(char::is_whitespace).take(8).map(|word| word.trim_matches('*'));
    let mut words = words.filter(|word| !is_among(word, &["", "a", "an", "the", "cell"]));
    let [to, digit, verb] = [words.next()?, words.next()?, words.next()?];
    let is_denied = words.next().is_some_and(|it| it.ends_with("not") || it.ends_with("n't"));
    let puts = is_among(verb, &["place", "put", "write", "enter"]) && !is_denied;
    (puts && is_among(to, &["in", "at", "into"])).then_some(digit)
}

/// The row, from 0, that `text` ends by naming, as in `Row 3:`.
pub(super) fn row_before(text: &str, notation: &Notation) -> Option<usize> {
    let is_sign = |symbol: char| !symbol.is_alphanumeric();
    let text =
        text.trim_end_matches(is_sign).trim_end_matches(" is").trim_end_matches(" should be");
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
