//! A whole puzzle as one run of characters.

use ninefold_core::Candidates;

use super::notation::{Cells, Notation};
use super::position::Position;
use super::punctuation::is_separator;
use super::refusal;
use crate::cause::Cause;
use crate::fault::Flaw;

/// Reads a run of cells. A `+` may stand before a digit that a player placed.
pub(super) fn parse(text: &str, notation: &Notation) -> Result<Position, Flaw> {
    // A data frame writes a column of numbers so, if it has gaps.
    let number = text.strip_suffix(".0").filter(|it| it.bytes().all(|byte| byte.is_ascii_digit()));
    if let Some(position) =
        [Some(text), number].into_iter().find_map(|it| notation.plain(it?.as_bytes()))
    {
        return Ok(position);
    }
    let known = || refusal::explain(text, notation).map(|cause| cause.at(0..text.len()));
    let mut cells = Cells::new();
    for (index, symbol) in text.char_indices() {
        let is_placed = || text[index + 1..].starts_with(|next| notation.is_clue(next));
        match notation.value(symbol) {
            Some(value) => cells.push(value),
            None if symbol == '+' && is_placed() => {}
            None => return Err(known().unwrap_or_else(|| notation.foreign(text, index, symbol))),
        }
    }
    if cells.count == notation.cells() * notation.size() {
        return marks(text, notation).map_err(|flaw| known().unwrap_or(flaw));
    }
    cells.position(notation).map_err(|cause| known().unwrap_or(cause.at(0..text.len())))
}

/// Reads a pencil-mark puzzle, which has a place for each digit of each cell.
fn marks(text: &str, notation: &Notation) -> Result<Position, Flaw> {
    let size = notation.size();
    let mut sets = vec![Candidates::NONE; notation.cells()];
    let cells = text.char_indices().filter_map(|(at, c)| Some((at, c, notation.value(c)?)));
    for (place, (index, symbol, value)) in cells.enumerate() {
        if value != 0 && usize::from(value) != place % size + 1 {
            return Err(Cause::MisplacedMark(symbol).at(index..index + 1));
        }
        sets[place / size] |= Candidates::of_value(value);
    }
    Ok(Position::of_marks(notation.shape, &sets, true))
}

/// The fields of `line` that are meant as grids.
pub(super) fn find<'a>(line: &'a str, notation: &'a Notation) -> impl Iterator<Item = &'a str> {
    let line = if line.len() < notation.shortest_run() { "" } else { line };
    // A space is a blank only in a line that has nothing but the puzzle.
    let is_blank =
        move |symbol| symbol == notation.blank && (symbol != ' ' || line.len() == notation.cells());
    line.split(move |symbol| is_separator(symbol) && !is_blank(symbol))
        .filter(move |field| resembles(field, notation))
}

/// Whether `field` is meant as a puzzle, though it may have typos or an unknown blank.
pub(super) fn resembles(field: &str, notation: &Notation) -> bool {
    if field.len() < notation.shortest_run() {
        return false;
    }
    // A number as short as a small puzzle is an id or a time, unless it reads as one.
    if notation.size() < 9 && field.bytes().all(|byte| byte.is_ascii_digit()) {
        let is_whole =
            [notation.cells(), notation.cells() * notation.size()].contains(&field.len());
        return is_whole && field.chars().all(|symbol| notation.is_cell(symbol));
    }
    // No word is as long as a 9×9 puzzle.
    if field.len() == notation.cells().max(81)
        && field.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.')
    {
        return true;
    }
    if !field.contains(|symbol: char| symbol.is_ascii_digit()) {
        let has_clue = field.contains(|symbol| notation.is_clue(symbol));
        let is_other = |&c: &char| !notation.is_cell(c) || (notation.may_rule(c) && !has_clue);
        return field.chars().filter(is_other).count() * 20 <= field.len();
    }
    let letters = || field.chars().filter(|&c| c.is_alphabetic() && !notation.is_cell(c));
    let (count, first) = (letters().count(), letters().next());
    count * 10 <= field.len() || letters().all(|letter| Some(letter) == first)
}

/// The flaw of text that would be a puzzle if its spaces were blanks.
pub(super) fn spaces_as_blanks(text: &str, notation: &Notation) -> Option<Flaw> {
    let is_cell = |symbol| symbol == ' ' || notation.is_clue(symbol);
    let index = text.find(' ').filter(|_| text.len() == notation.cells() && text.contains("  "))?;
    (text.chars().all(is_cell) && !text.trim().is_empty())
        .then(|| notation.foreign(text, index, ' '))
}
