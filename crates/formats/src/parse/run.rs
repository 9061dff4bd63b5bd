//! A whole puzzle as one run of characters, and what a run is if it is none.

use ninefold_core::{AnyGrid, Candidates, Shape};

use super::punctuation::is_separator;
use super::saved;
use crate::{Cause, Flaw, Notation, Position, offset};

/// Reads a run of cells. A `+` may stand before a digit that a player placed.
pub(crate) fn parse(text: &str, notation: &Notation) -> Result<Position, Flaw> {
    // A data frame writes a column of numbers so, if it has gaps.
    let number = text.strip_suffix(".0").filter(|it| it.bytes().all(|byte| byte.is_ascii_digit()));
    if let Some(position) =
        [Some(text), number].into_iter().find_map(|it| notation.plain(it?.as_bytes()))
    {
        return Ok(position);
    }
    let known = || explain(text, notation).map(|cause| cause.at(0..text.len()));
    let mut values = Vec::new();
    for (index, symbol) in text.char_indices() {
        let is_placed = || text[index + 1..].starts_with(|next| notation.is_clue(next));
        match notation.value(symbol) {
            Some(value) => values.push(value),
            None if symbol == '+' && is_placed() => {}
            None => return Err(known().unwrap_or_else(|| notation.foreign(text, index, symbol))),
        }
    }
    if values.len() == notation.cells() * notation.size() {
        return marks(text, notation).map_err(|flaw| known().unwrap_or(flaw));
    }
    let length = Cause::Length(notation.cells(), values.len()).at(0..text.len());
    Position::of_values(notation.shape, &values).ok_or_else(|| known().unwrap_or(length))
}

/// The same for a run or a saved game in `line`, which may go on to list deleted candidates.
pub(crate) fn in_line(line: &str, run: &str, notation: &Notation) -> Result<Position, Flaw> {
    let read = if run.starts_with(saved::START) { saved::clues } else { parse };
    let position = read(run, notation).map_err(|flaw| flaw.moved(offset(line, run)))?;
    let AnyGrid::Classic(grid) = position.grid else { return Ok(position) };
    let marked = |marks| Position::marked(grid, marks, notation);
    Ok(saved::marks(line, run, &grid)?.map_or(position, marked))
}

/// The runs and the saved games of `line`, in order.
pub(crate) fn with_games<'a>(line: &'a str, notation: &'a Notation) -> Vec<&'a str> {
    let mut runs: Vec<_> = find(line, notation).chain(saved::games(line)).collect();
    runs.sort_by_key(|run| run.as_ptr());
    runs
}

/// `run` without the emphasis or the full stop that makes it too long.
pub(super) fn trimmed<'a>(run: &'a str, notation: &Notation) -> &'a str {
    let sentence = run.strip_suffix(['.', '!', '?']).unwrap_or(run);
    let candidates = [run, sentence, run.trim_matches('*'), sentence.trim_matches('*')];
    candidates.into_iter().find(|run| run.len() == notation.cells()).unwrap_or(run)
}

/// Reads a pencil-mark puzzle, which has a place for each digit of each cell.
fn marks(text: &str, notation: &Notation) -> Result<Position, Flaw> {
    let (size, mut givens) = (notation.size(), *notation);
    givens.marks_are_givens = true;
    let mut sets = vec![Candidates::NONE; notation.cells()];
    let cells = text.char_indices().filter_map(|(at, c)| Some((at, c, notation.value(c)?)));
    for (place, (index, symbol, value)) in cells.enumerate() {
        if value != 0 && usize::from(value) != place % size + 1 {
            return Err(Cause::MisplacedMark(symbol).at(index..index + 1));
        }
        sets[place / size] |= Candidates::of_value(value);
    }
    Ok(Position::of_marks(&sets, &givens))
}

/// The fields of `line` that are meant as grids.
pub(crate) fn find<'a>(line: &'a str, notation: &'a Notation) -> impl Iterator<Item = &'a str> {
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

/// Whether every character is a blank or a symbol of a grid with `size` rows.
pub(super) fn fits(text: &str, size: usize) -> bool {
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
pub(super) fn is_rounded(run: &[u8]) -> bool {
    // A puzzle with one solution does not end in so many blanks.
    const ZEROS: &[u8; 24] = &[b'0'; 24];
    let kept = || String::from_utf8_lossy(run).trim_matches('0').len();
    run.last_chunk() == Some(ZEROS)
        && run.iter().all(u8::is_ascii_digit)
        && matches!(kept(), 10..=17)
}
