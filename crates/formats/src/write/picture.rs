//! The `line` and `grid` formats.

use ninefold_core::Report;

use super::row::Row;

const BOLD: &str = "\x1b[1m";
const CYAN: &str = "\x1b[36m";
const PLAIN: &str = "\x1b[0m";

#[inline]
pub(super) fn write_line(out: &mut Vec<u8>, row: &Row<'_>, blank: char, is_colored: bool) {
    match row.solution.or_else(|| row.givens()) {
        Some(grid) if is_colored => draw(out, &row.spelling(blank).line(grid), row, true),
        Some(grid) => row.spelling(blank).write(out, grid),
        None => out.push(b'-'),
    }
    end_line(out, row.note);
}

/// It starts with the blank line between two grids, which the writer drops before the first.
pub(super) fn write_grid(out: &mut Vec<u8>, row: &Row<'_>, blank: char, is_colored: bool) {
    out.push(b'\n');
    if !row.note.is_empty() {
        out.extend_from_slice(format!("# {}\n", row.note).as_bytes());
    }
    if let Some(grid) = row.solution.or_else(|| row.givens()) {
        draw(out, &row.spelling(blank).picture(grid), row, is_colored);
        out.push(b'\n');
    }
}

/// Writes a line for each of `reports`, which all have a solution.
pub(super) fn write_solutions(out: &mut Vec<u8>, reports: &[Report], note: &str) {
    let solutions = reports.iter().filter_map(Report::solution);
    if !note.is_empty() {
        return solutions.for_each(|solution| {
            out.extend_from_slice(&spell(solution.grid().values()));
            end_line(out, note);
        });
    }
    // Lines that are laid out first need no check of the capacity, and no second copy.
    let start = out.len();
    out.resize(start + 82 * reports.len(), b'\n');
    let lines = out[start..].as_chunks_mut::<82>().0.iter_mut();
    lines.zip(solutions).for_each(|([cells @ .., _], it)| *cells = spell(it.grid().values()));
}

#[inline(always)]
fn spell(digits: &[u8; 81]) -> [u8; 81] {
    let mut symbols = *digits;
    symbols.iter_mut().for_each(|symbol| *symbol += b'0');
    symbols
}

/// Writes `picture`, and colours its digits if they are those of a solution.
fn draw(out: &mut Vec<u8>, picture: &str, row: &Row<'_>, is_colored: bool) {
    let Some(givens) = row.givens().filter(|_| is_colored && row.solution.is_some()) else {
        return out.extend_from_slice(picture.as_bytes());
    };
    let mut givens = givens.values().iter();
    for byte in picture.bytes() {
        if byte.is_ascii_alphanumeric() {
            let style = if givens.next() == Some(&0) { CYAN } else { BOLD };
            out.extend(style.bytes().chain([byte]).chain(PLAIN.bytes()));
        } else {
            out.push(byte);
        }
    }
}

#[inline]
fn end_line(out: &mut Vec<u8>, note: &str) {
    if !note.is_empty() {
        out.push(b' ');
        out.extend_from_slice(note.as_bytes());
    }
    out.push(b'\n');
}
