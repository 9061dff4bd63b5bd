//! Puts a grid that a rival prints row by row, or with spaces, on one line.

use ninefold_core::{Shape, Symbols};

use super::line::words;

/// `output` with each such grid as a plain line, and any claims under it on that line.
///
/// If `gaps_end_grids`, an empty line does, so that a grid that lacks a row takes none from the next.
pub(super) fn joined(output: &str, shapes: &[Shape], gaps_end_grids: bool) -> String {
    let mut lines: Vec<String> = Vec::new();
    // The shape of the grid on the last line, while that lacks rows.
    let mut open: Option<Shape> = None;
    for line in output.lines() {
        let mut fitting = shapes.iter().filter(|&&shape| open.is_none_or(|open| open == shape));
        let row = fitting.find_map(|&shape| Some((shape, cells(line, shape)?)));
        match (row, lines.last_mut()) {
            (Some((shape, cells)), Some(grid)) if open.is_some() => {
                *grid += &cells;
                open = Some(shape).filter(|_| grid.len() < shape.cells());
            }
            (Some((shape, cells)), _) => {
                open = Some(shape).filter(|_| cells.len() < shape.cells());
                lines.push(cells);
            }
            _ if gaps_end_grids && line.trim().is_empty() => open = None,
            // This is the ruling around boxes, or a gap.
            _ if !line.contains(char::is_alphanumeric) => {}
            (None, Some(grid)) if words(line).all(is_claim) => *grid += &format!(" {line}"),
            _ => {
                lines.push(line.to_owned());
                open = None;
            }
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

/// The cells of a line that has a row or a whole grid, among spaces, bars, commas or brackets.
pub(super) fn cells(line: &str, shape: Shape) -> Option<String> {
    let words = Vec::from_iter(line.split(|c: char| !c.is_alphanumeric() && c != '.'));
    let symbols = words.concat();
    let numbers =
        words.iter().filter(|word| !word.is_empty()).map(|word| match word.parse().ok()? {
            0 => Some('.'),
            number => Symbols::USUAL.symbol(number),
        });
    let is_cell = |c| {
        ".0".contains(c)
            || Symbols::USUAL.digit(c).is_some_and(|it| usize::from(it) <= shape.size())
    };
    let mut readings = [Some(symbols), numbers.collect()].into_iter().flatten();
    readings.find(|cells| {
        [shape.size(), shape.cells()].contains(&cells.len()) && cells.chars().all(is_cell)
    })
}

fn is_claim(word: &str) -> bool {
    word.starts_with("nodes=") || ["unique", "multiple"].contains(&word.to_lowercase().as_str())
}
