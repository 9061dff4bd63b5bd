//! What one line of free text is, taken by itself.

use std::borrow::Cow;

use ninefold_core::Grid;

use super::row::{self, Row, Split};
use super::{is_comment, record};
use crate::fault::{Cause, Flaw, offset};
use crate::read::cells::{Symbols, foreign, is_decoration, is_separator};
use crate::read::refusal;

/// With this many cells, a bad line is a damaged row of a grid rather than a record of its own.
const ROW_LIKE: std::ops::RangeInclusive<usize> = 6..=12;

/// A shorter run of cells among words is taken for a number.
const SHORTEST_FRAGMENT: usize = 20;

pub(super) enum Line<'a> {
    Blank,
    Comment,
    /// A heading in square brackets.
    Section(&'a str),
    /// Words.
    Title,
    /// A border or a divider.
    Rule,
    /// Nine of one symbol, which are either a rule or a row of blanks.
    Hollow(char),
    Row(Row),
    BadRow(Flaw),
    /// It has a long run of cells.
    Puzzles,
    /// It has 81 cells in groups.
    Spread(Grid),
    /// It looks like cells, but is none of the above.
    Bad(Flaw),
}

/// The line without its end, and without what editors and `cat` leave in it.
pub(super) fn clean(line: &str) -> Cow<'_, str> {
    let line = line.trim_end_matches(['\n', '\r', '\x1a']);
    if line.is_ascii() {
        return line.into();
    }
    // Word processors join three dots.
    line.replace(['\u{feff}', '\u{200b}'], "").replace('…', "...").into()
}

pub(super) fn classify(line: &str, symbols: Symbols) -> Line<'_> {
    if let Some(row) = row::plain(line) {
        return Line::Row(row);
    }
    if is_comment(line) {
        return Line::Comment;
    }
    if record::runs(line, symbols).next().is_some() {
        return Line::Puzzles;
    }
    match row::split(line, symbols) {
        Some(Split::Row(row)) => row.hollow(symbols).map_or(Line::Row(row), Line::Hollow),
        Some(Split::Grid(grid)) => Line::Spread(grid),
        None if line.trim().is_empty() => Line::Blank,
        None => section(line.trim()).map_or_else(|| leftover(line, symbols), Line::Section),
    }
}

fn section(line: &str) -> Option<&str> {
    let name = line.strip_prefix('[')?.strip_suffix(']')?;
    let is_word = |symbol: char| symbol.is_alphanumeric() || symbol == ' ';
    (name.starts_with(char::is_alphabetic) && name.chars().all(is_word)).then_some(name)
}

/// A line that is no puzzle and no row may be skipped only if it does not look like cells.
fn leftover(line: &str, symbols: Symbols) -> Line<'static> {
    let whole = |cause: Cause| cause.in_part(line, line.trim());
    if refusal::is_binary(line) {
        return Line::Bad(whole(Cause::Binary));
    }
    let content = row::innermost(line).next().filter(|group| group.len() > 12).unwrap_or(line);
    let visible = || content.chars().filter(|&symbol| !is_decoration(symbol));
    let has_digit = content.contains(char::is_numeric);
    let is_dots = visible().all(|symbol| symbol == '.') && visible().count() >= *ROW_LIKE.start();
    if !has_digit && !is_dots {
        return if line.contains(char::is_alphabetic) { Line::Title } else { Line::Rule };
    }
    let cells = visible().filter(|&symbol| symbols.is_cell(symbol) || symbol.is_numeric()).count();
    let others = visible().count() - cells;
    if let Some(cause) = refusal::explain_row(line) {
        Line::Bad(whole(cause))
    } else if let Some(flaw) = known_field(line, others == 0) {
        Line::Bad(flaw)
    } else if let Some(token) = row::odd_token(content, symbols) {
        Line::BadRow(Cause::value(token).in_part(line, token))
    } else if others * 3 <= cells && !is_date(line) {
        miscount(line, content, symbols)
    } else {
        fragment(line, symbols).map_or(Line::Title, Line::Bad)
    }
}

/// A field that is something known, such as a puzzle of another size.
fn known_field(line: &str, is_all_cells: bool) -> Option<Flaw> {
    line.split(is_separator).find_map(|field| {
        let cause = refusal::explain(field)?;
        // Sixteen digits among words are more likely an identifier.
        (is_all_cells || cause != Cause::OtherSize(4)).then(|| cause.in_part(line, field))
    })
}

/// The start of a puzzle among words.
fn fragment(line: &str, symbols: Symbols) -> Option<Flaw> {
    let is_fragment = |field: &&str| {
        field.len() >= SHORTEST_FRAGMENT
            && field.contains(char::is_numeric)
            && field.chars().all(|symbol| symbols.is_cell(symbol))
    };
    let field = line.split(is_separator).find(is_fragment)?;
    Some(Cause::Length(field.chars().count()).in_part(line, field))
}

/// What is wrong with `content`, the part of `line` that is mostly cells.
fn miscount(line: &str, content: &str, symbols: Symbols) -> Line<'static> {
    let count = row::width(line, symbols);
    let is_row = ROW_LIKE.contains(&count);
    let is_foreign =
        |&(_, symbol): &(usize, char)| !is_decoration(symbol) && !symbols.is_cell(symbol);
    let flaw = match content.char_indices().find(is_foreign) {
        Some((index, symbol)) => foreign(content, index, symbol).moved(offset(line, content)),
        _ if count == 81 => Cause::Grouping.in_part(line, line.trim()),
        _ if is_row => Cause::RowLength(count).in_part(line, line.trim()),
        _ => Cause::Length(count).in_part(line, line.trim()),
    };
    if is_row { Line::BadRow(flaw) } else { Line::Bad(flaw) }
}

fn is_date(line: &str) -> bool {
    let first = line.split([' ', 'T', ',', ';', '\t']).find(|word| !word.is_empty());
    ['-', '.', '/'].into_iter().any(|mark| {
        let number = |part: &str| part.parse::<u16>().ok();
        let parts: Vec<_> = first.unwrap_or_default().split(mark).map(number).take(4).collect();
        matches!(
            parts[..],
            [Some(1900..2200), Some(1..=12), Some(1..=31)]
                | [Some(1..=31), Some(1..=31), Some(1900..2200)]
        )
    })
}
