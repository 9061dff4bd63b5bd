//! Splits a line into the cells of a row, or those of a whole grid.

use ninefold_core::Candidates;

use super::row::{EMPTY, Row};
use crate::parse::notation::{Cells, Notation};
use crate::parse::position::Position;
use crate::parse::punctuation::{is_bar, is_bracket, is_decoration, is_quote};

pub(super) enum Split {
    Row(Row),
    Grid(Position),
}

/// Splits a line, which may have a label before its cells and a remark after them.
pub(super) fn split(line: &str, notation: &Notation) -> Option<Split> {
    let bare = without_remark(line);
    try_splitters(bare, notation)
        .or_else(|| pencil_marks(line, notation).map(Split::Row))
        .or_else(|| split(without_label(line, notation)?, notation))
}

/// Tries the splitters in order: brackets, a delimiter, white space, characters.
fn try_splitters(line: &str, notation: &Notation) -> Option<Split> {
    let groups = || innermost(line).filter(|group| group.len() > 2);
    let characters = || Some(line.split_inclusive(|_| true)).filter(|_| notation.blank == ' ');
    from_tokens(groups().flat_map(words), notation)
        .or_else(|| from_characters(groups().flat_map(words), notation))
        .or_else(|| {
            from_tokens(delimited(line)?.map(unquoted), notation).map(|split| padded(split, 0))
        })
        .or_else(|| from_tokens(words(line), notation))
        .or_else(|| from_tokens(numbers(line)?, notation))
        .or_else(|| wide_sheet(line, notation))
        .or_else(|| pencil_marks(line, notation).map(Split::Row))
        .or_else(|| from_characters(words(line), notation))
        .or_else(|| from_tokens(spaced_boxes(line)?, notation))
        .or_else(|| from_tokens(characters()?, notation))
}

/// A row of a spreadsheet that has empty columns to the right of its grid.
fn wide_sheet(line: &str, notation: &Notation) -> Option<Split> {
    let fields = delimited(line)?.map(unquoted);
    let mut rest = fields.clone().skip(notation.size());
    let padding = rest.try_fold(0, |count, field| field.is_empty().then_some(count + 1))?;
    from_tokens(fields.take(notation.size()), notation).map(|split| padded(split, padding))
}

fn padded(mut split: Split, padding: usize) -> Split {
    if let Split::Row(row @ Row { blank: Some(EMPTY), .. }) = &mut split {
        row.padding = Some(padding);
    }
    split
}

/// The first token that is no cell, if the line is otherwise a row.
pub(super) fn odd_token<'a>(line: &'a str, notation: &Notation) -> Option<&'a str> {
    let size = notation.size();
    let row = |tokens: Vec<_>| Some(tokens).filter(|tokens| tokens.len() == size);
    let fields = delimited(line).and_then(|it| row(it.map(unquoted).take(size + 1).collect()));
    let tokens: Vec<&str> = fields.or_else(|| row(words(line).take(size + 1).collect()))?;
    let (cells, odd): (Vec<&str>, Vec<&str>) =
        tokens.iter().partition(|token| word_value(token, notation).is_some());
    let has_digit = cells.iter().any(|cell| cell.starts_with(char::is_numeric));
    odd.first().copied().filter(|_| has_digit && odd.len() <= size / 3)
}

/// How many cells a line that could not be split seems to have.
pub(super) fn width(line: &str, notation: &Notation) -> usize {
    let is_narrow = |field: &str| unquoted(field).len() <= 2;
    if let Some(fields) = delimited(line).filter(|fields| fields.clone().all(is_narrow)) {
        return fields.count();
    }
    let has_groups = innermost(line).any(|group| group.len() > 2);
    let tokens: Vec<&str> =
        if has_groups { innermost(line).flat_map(words).collect() } else { words(line).collect() };
    let cells = |token: &&str| {
        if word_value(token, notation).is_some() { 1 } else { token.chars().count() }
    };
    tokens.iter().map(cells).sum()
}

/// What stands in each innermost pair of brackets, or after a bracket that stays open.
pub(super) fn innermost(line: &str) -> impl Iterator<Item = &str> {
    line.match_indices(['[', '(', '{']).filter_map(|(index, _)| {
        let rest = &line[index + 1..];
        let end = rest.find(is_bracket).unwrap_or(rest.len());
        (!rest[end..].starts_with(['[', '(', '{'])).then_some(&rest[..end])
    })
}

fn without_remark(line: &str) -> &str {
    let end = [line.find(" #"), line.find("//")].into_iter().flatten().min();
    end.map_or(line, |end| &line[..end])
}

/// What follows a label such as `r5` or `Row 5:`, or a letter before a bar.
fn without_label<'a>(line: &'a str, notation: &Notation) -> Option<&'a str> {
    let line = line.trim_start();
    let (word, rest) = line.split_at(line.find(|symbol: char| !symbol.is_ascii_alphabetic())?);
    if word.len() == 1 && rest.trim_start().starts_with(is_bar) && notation.size() <= 9 {
        return Some(rest);
    }
    let number = rest.trim_start_matches(' ');
    let rest = number.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let is_label = (word.eq_ignore_ascii_case("r") || word.eq_ignore_ascii_case("row"))
        && (1..=2).contains(&(number.len() - rest.len()));
    rest.strip_prefix(|symbol| matches!(symbol, ':' | ' ' | '\t') || is_bar(symbol))
        .filter(|rest| is_label && !rest.trim_start().starts_with(['r', 'R']))
}

/// The words of a line that has exponents, whose plus signs divide nothing.
fn numbers(line: &str) -> Option<impl Iterator<Item = &str>> {
    let words = line.split(|symbol| is_decoration(symbol) && symbol != '+');
    Some(words.filter(|word| !word.is_empty())).filter(|_| line.contains("+0"))
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_decoration).filter(|word| !word.is_empty())
}

fn unquoted(field: &str) -> &str {
    field.trim().trim_matches(is_quote).trim()
}

/// The fields of `line`, empty ones included.
fn delimited(line: &str) -> Option<impl Iterator<Item = &str> + Clone> {
    let delimiter = [',', ';', '\t'].into_iter().find(|&delimiter| line.contains(delimiter));
    let inside = match delimiter {
        Some(_) => line,
        None => between_bars(line)?,
    };
    Some(inside.split(move |symbol| delimiter.map_or(is_bar(symbol), |other| other == symbol)))
}

fn between_bars(line: &str) -> Option<&str> {
    line.trim().strip_prefix(is_bar)?.strip_suffix(is_bar)
}

/// The cells of `| 5 3   |   7   |       |`, where a blank is a space.
fn spaced_boxes(line: &str) -> Option<impl Iterator<Item = &str>> {
    let boxes = between_bars(line)?.split(is_bar);
    let is_box = |text: &str| matches!(text.as_bytes(), [b' ', _, b' ', _, b' ', _, b' ']);
    let cells = boxes.clone().flat_map(|text| [1, 3, 5].map(|index| text[index..=index].trim()));
    boxes.into_iter().all(is_box).then_some(cells)
}

/// The value of a token that is one cell, and the symbol if that is a blank.
fn word_value(token: &str, notation: &Notation) -> Option<(u8, Option<char>)> {
    let mut characters = token.chars();
    match (characters.next(), characters.next()) {
        (None, _) => Some((0, Some(EMPTY))),
        (Some(symbol), None) => {
            notation.value(symbol).map(|value| (value, Some(symbol).filter(|_| value == 0)))
        }
        _ if matches!(token, "null" | "None" | "nil" | "nan" | "NaN") => Some((0, None)),
        _ => notation.number(token).map(|value| (value, None)),
    }
}

fn from_tokens<'a>(tokens: impl Iterator<Item = &'a str>, notation: &Notation) -> Option<Split> {
    let (mut cells, mut blank, mut has_clue) = (Cells::new(), None, false);
    for token in tokens {
        let (value, symbol) = word_value(token, notation)?;
        cells.push(value);
        blank = blank.or(symbol);
        has_clue |= value > 0;
    }
    let is_rule = !has_clue && blank.is_some_and(|it| it == EMPTY || notation.may_rule(it));
    match cells.exactly(notation.size()) {
        Some(values) => Some(Split::Row(Row::new(values, blank))),
        None => cells.position(notation).ok().filter(|_| !is_rule).map(Split::Grid),
    }
}

fn from_characters<'a>(words: impl Iterator<Item = &'a str>, notation: &Notation) -> Option<Split> {
    let (mut size, mut is_even) = (None, true);
    let characters = words.flat_map(|word| {
        let length = word.chars().count();
        is_even &= *size.get_or_insert(length) == length;
        word.split_inclusive(|_| true)
    });
    // In uneven groups, a number beside a short puzzle could make up the count, and so could the
    // numbers above 9 in a short row.
    from_tokens(characters, notation)
        .filter(|split| is_even || (matches!(split, Split::Row(_)) && notation.size() <= 9))
}

/// A group of rising digits for each cell. Signs and letters that point out a step are passed over.
pub(super) fn pencil_marks(line: &str, notation: &Notation) -> Option<Row> {
    let is_sign = |symbol| matches!(symbol, '*' | '#' | '-' | '^' | '@' | '%' | '&' | '~' | '$');
    let mut words = words(line).filter(|word| !word.chars().all(|c| is_sign(c) && c != '-'));
    let mut row = Row::default();
    for cell in &mut row.cells[..notation.size()] {
        let is_tag = |symbol: char| symbol.is_ascii_alphabetic() && !notation.is_cell(symbol);
        let word = words.next()?;
        let word = word.strip_prefix(is_tag).or(word.strip_suffix(is_tag)).unwrap_or(word);
        // What a step removes comes last, after a minus.
        let mut last = 0;
        for symbol in word.chars() {
            let digit =
                if is_sign(symbol) { 0 } else { notation.value(symbol).filter(|&d| d > last)? };
            (last, *cell) = (digit, *cell | Candidates::of_value(digit));
        }
    }
    let cells = &row.cells[..notation.size()];
    let has_signs = line.contains(|symbol: char| is_sign(symbol) || symbol.is_alphabetic());
    let may_be_numbers = notation.size() > 9 && !line.contains(char::is_alphabetic);
    let is_marks = !has_signs || line.contains(is_bar) || cells.iter().any(|cell| cell.len() > 1);
    let is_row =
        words.next().is_none() && !line.contains(',') && !cells.contains(&Candidates::NONE);
    (is_row && is_marks && !may_be_numbers).then_some(row)
}
