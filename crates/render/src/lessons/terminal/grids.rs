//! Grids with numbered rows and columns. Signs carry the meaning, and colour only repeats it.

use anstyle::{AnsiColor, Style};
use ninefold_core::{Cell, Digit, GridRef, Shape};
use ninefold_logic::{Candidate, Cells, Figure, Position, Role};

use super::{FAINT, Pen};
use crate::terminal::frame;

const MARKED: Style = AnsiColor::Cyan.on_default().bold();
const KEY: Style = AnsiColor::Magenta.on_default().bold();
const PLACED: Style = AnsiColor::Green.on_default().bold();
const REMOVED: Style = AnsiColor::Red.on_default().bold();

/// The digits alone, with `*` on the cells that are `marked` and `=` on the one that is `placed`.
pub(super) fn digits<'a>(
    grid: impl Into<GridRef<'a>>,
    marked: &[Cell],
    placed: Option<Candidate>,
    pen: Pen,
) -> String {
    let grid = grid.into().to_board();
    layout(grid.shape(), pen, |cell| {
        let symbol = grid.get(cell).map_or(".".to_owned(), |digit| digit.to_string());
        match placed {
            Some(placed) if placed.cell == cell => (format!("={}", placed.digit), PLACED),
            _ if marked.contains(&cell) => (format!("*{symbol}"), MARKED),
            _ => (format!(" {symbol}"), Style::new()),
        }
    })
}

/// Every cell's digit or candidates, with `*` on the cells that are `marked`.
pub(super) fn pencil_marks(position: &Position, marked: Cells, pen: Pen) -> String {
    layout(position.rules().shape(), pen, |cell| match position.get(cell) {
        Some(digit) => (format!(" {digit}"), FAINT),
        None if marked.contains(cell) => (format!("*{}", position.candidates(cell)), MARKED),
        None => (format!(" {}", position.candidates(cell)), Style::new()),
    })
}

/// The places for one digit, with `*` on those in `figure` and `-` on those that it removes.
pub(super) fn places(
    position: &Position,
    digit: Digit,
    figure: Option<&Figure>,
    pen: Pen,
) -> String {
    layout(position.rules().shape(), pen, |cell| {
        match figure.and_then(|figure| figure.marks.get(&Candidate::new(cell, digit))) {
            Some(Role::Eliminated) => (format!("-{digit}"), REMOVED),
            Some(Role::Placed) => (format!("={digit}"), PLACED),
            Some(Role::Key | Role::Off) => (format!("*{digit}"), KEY),
            Some(_) => (format!("*{digit}"), MARKED),
            None if position.places(digit).contains(cell) => (format!(" {digit}"), Style::new()),
            None => (" .".to_owned(), FAINT),
        }
    })
}

/// Each entry starts with a sign or a space.
fn layout(shape: Shape, pen: Pen, entry: impl Fn(Cell) -> (String, Style)) -> String {
    let (entries, mut text) = (Vec::from_iter(shape.all_cells().map(entry)), String::new());
    let painted = Vec::from_iter(entries.iter().map(|(entry, style)| pen.paint(entry, *style)));
    frame(
        shape,
        |cell| entries[cell.index()].0.len(),
        |cell, out| *out += &painted[cell.index()],
        &mut text,
    );
    text
}
