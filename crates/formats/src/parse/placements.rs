//! Digits that a reply gives cell by cell.
//!
//! A placement is the name of a cell, such as `r1c2`, `row 1, column 2`, `(1, 2)` or `A2`, and a
//! digit next to it that is labelled, as in `<value7><r1><c2>`, or linked to it, as in `r1c2 = 7`
//! and `7 in r1c2`. Signs and quotes among those make no difference.

use super::notation::Notation;

const LABELS: &[&str] = &["value", "val", "digit", "number", "num"];
const LINKS: &[&str] = &["is", "must be", "should be", "can only be", "has to be", "to", "with"];

/// The most signs and spaces that stand between two parts of a placement.
const LONGEST_GAP: usize = 40;

#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// Where in the text its cell is named.
    pub(super) at: usize,
    pub(super) cell: usize,
    pub(super) value: u8,
    /// Whether it is only three numbers, as `(1, 2, 7)` is.
    pub(super) is_bare: bool,
}

/// Each placement in `text`, which is about a puzzle with these `givens`.
pub(super) fn find(text: &str, givens: &[u8], notation: &Notation) -> Vec<Placement> {
    let (bytes, size, mut end) = (text.as_bytes(), notation.size(), 0);
    let may_start = |&index: &usize| match bytes[index] {
        b'(' | b'[' => true,
        b'r' | b'R' | b'A'..=b'I' => !text[..index].ends_with(char::is_alphanumeric),
        _ => false,
    };
    let placement = |at: usize| {
        let (before, (row, column, rest)) = (text.get(end..at)?, cell(&text[at..], notation)?);
        let third = third(rest).filter(|_| matches!(bytes[at], b'(' | b'['));
        let digit = |(token, rest)| Some((notation.token(token).filter(|&it| it > 0)?, rest));
        // A label after the cell may be that of the next one, so it is tried last.
        let found = third.or_else(|| digit_after(rest, &[])).and_then(digit);
        let found = found.or_else(|| digit((digit_before(before)?, rest)));
        let found = found.or_else(|| digit(digit_after(rest, LABELS)?));
        end = text.len() - found.map_or(rest, |(_, rest)| rest).len();
        Some((row, column, Placement { at, cell: 0, value: found?.0, is_bare: third.is_some() }))
    };
    let mut all = Vec::from_iter((0..text.len()).filter(may_start).filter_map(placement));
    // Bare numbers may as well be the candidates of a cell, or a row of a box.
    let has_names = all.iter().any(|(.., it)| !it.is_bare);
    all.retain(|(.., it)| it.is_bare != has_names);
    // Programmers count from 0.
    let first = usize::from(all.iter().all(|&(row, column, _)| row > 0 && column > 0));
    let all = all.into_iter().filter(|&(row, column, _)| row.max(column) - first < size);
    let all =
        Vec::from_iter(all.map(|(row, column, it)| Placement {
            cell: (row - first) * size + column - first,
            ..it
        }));
    let keeps_givens =
        |it: &&Placement| givens.get(it.cell).is_none_or(|given| [0, it.value].contains(given));
    if has_names || all.iter().filter(keeps_givens).count() * 2 > all.len() {
        all
    } else {
        Vec::new()
    }
}

/// Where the placements in any field are. There, three numbers in square brackets are only a list.
pub(crate) fn starts(text: &str, notation: &Notation) -> impl Iterator<Item = usize> {
    let all = find(text, &[], notation).into_iter();
    all.filter(|it| !(it.is_bare && text[it.at..].starts_with('['))).map(|it| it.at)
}

/// The row and the column that `text` starts by naming, and what follows. In `A2`, a letter is the row.
pub(crate) fn cell<'a>(text: &'a str, notation: &Notation) -> Option<(usize, usize, &'a str)> {
    if let [row @ b'A'..=b'I', column @ b'1'..=b'9', ..] = *text.as_bytes() {
        let place = (usize::from(row - b'A' + 1), usize::from(column - b'0'), &text[2..]);
        return (!notation.is_cell(row.into())).then_some(place);
    }
    let (row, rest) = number(after(text, &["row", "r", "(", "["])?)?;
    let (signs, rest) = gap(rest);
    let is_listed = text.starts_with(['(', '[']) && matches!(signs.trim(), "" | "," | "][");
    let (column, rest) =
        number(after(rest, &["and column", "column", "col", "c"]).or(is_listed.then_some(rest))?)?;
    Some((row, column, rest))
}

/// The last number in a pair of brackets, with which `text` starts, and what follows.
fn third(text: &str) -> Option<(&str, &str)> {
    let (token, rest) = word(text.strip_prefix([',', ' '])?.trim_start_matches(' '));
    rest.starts_with([')', ']']).then_some((token, rest))
}

/// The digit that `text` starts by giving to the cell before it, and what follows.
fn digit_after<'a>(text: &'a str, labels: &[&str]) -> Option<(&'a str, &'a str)> {
    let (signs, rest) = gap(text);
    let is_linked = signs.contains([':', '=', '→', '>', '|']) && !signs.contains(['\n', ',']);
    let linked = after(rest, LINKS).filter(|_| !signs.contains(['\n', ',', '.']));
    let rest = after(rest, labels).or(linked).or(is_linked.then_some(rest))?;
    let (more, rest) = gap(rest);
    let (token, rest) = word(after(rest, &["a ", "an "]).unwrap_or(rest));
    let is_denied = |signs: &str| signs.contains(['!', '≠', '~', '?', '/']) || signs.contains("<>");
    // Several digits are a cell's candidates.
    let next = after(rest.trim_start_matches(' '), &[",", "/", "or "]).unwrap_or(rest);
    let is_alone = !next.trim_start_matches(' ').starts_with(|it: char| it.is_ascii_digit());
    (is_alone && !is_denied(signs) && !is_denied(more)).then_some((token, rest))
}

/// The digit that `text` ends by giving to the cell after it, as in `place a 7 in` and `<value7><`.
fn digit_before(text: &str) -> Option<&str> {
    let text = &text
        [(text.len().saturating_sub(2 * LONGEST_GAP)..).find(|&it| text.is_char_boundary(it))?..];
    let is_among = |word: &str, all: &[&str]| all.iter().any(|it| it.eq_ignore_ascii_case(word));
    let words =
        text.rsplit(|it: char| !it.is_alphanumeric() && it != '\'').map(|it| it.trim_matches('\''));
    let mut words = words.filter(|word| !["", "a", "an", "the", "cell"].contains(word));
    let (last, second) = (words.next()?, words.next().unwrap_or_default());
    if let Some(digit) = after(last, LABELS).or(is_among(second, LABELS).then_some(last)) {
        // Sudoku-Bench writes `<+>` or `<->` before a pencil mark.
        let is_mark = ["<+>", "<->"].iter().any(|sign| text.ends_with(&format!("{sign}<{last}><")));
        return (!is_mark && !text.trim_end_matches(' ').ends_with(['\n', '.'])).then_some(digit);
    }
    let third = words.find(|word| !is_among(word, LABELS)).unwrap_or_default();
    let is_denied = words.next().is_some_and(|it| it.ends_with("not") || it.ends_with("n't"));
    let puts = is_among(third, &["place", "put", "write", "enter"]) && !is_denied;
    let digit = if is_among(second, &["goes"]) { third } else { puts.then_some(second)? };
    is_among(last, &["in", "at", "into"]).then_some(digit)
}

/// The row, from 0, that `text` ends by naming, as in `Row 3:`.
pub(super) fn row_before(text: &str) -> Option<usize> {
    let is_sign = |symbol: char| !symbol.is_alphanumeric();
    let text =
        text.trim_end_matches(is_sign).trim_end_matches(" is").trim_end_matches(" should be");
    let name = text.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let word = name.trim_end_matches(' ').rsplit(is_sign).next()?;
    let row = text[name.len()..].parse::<usize>().ok()?.checked_sub(1)?;
    (after(word, &["row", "r"]) == Some("")).then_some(row)
}

/// What follows the first of `words` that `text` starts with, in any letter case.
fn after<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let rest = |word: &&str| {
        text.split_at_checked(word.len()).filter(|it| it.0.eq_ignore_ascii_case(word))
    };
    Some(words.iter().find_map(rest)?.1)
}

/// The signs and spaces that `text` starts with, and what follows.
fn gap(text: &str) -> (&str, &str) {
    let signs = text.chars().take(LONGEST_GAP).take_while(|it| !it.is_alphanumeric());
    text.split_at(signs.map(char::len_utf8).sum())
}

/// The same for letters and digits.
fn word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|it: char| !it.is_ascii_alphanumeric()).unwrap_or(text.len()))
}

fn number(text: &str) -> Option<(usize, &str)> {
    let text = text.trim_start_matches([' ', '"', '\'', ':', '=', '_', '{']);
    let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}
