//! The pencil marks before a step, with its pattern marked.
//!
//! The signs carry the meaning, and colour only repeats it.

use anstyle::{AnsiColor, Style};
use ninefold_core::{Cell, Unit};
use ninefold_logic::{Candidate, Figure, Role, Step};

use super::Text;

pub(super) const KEY: &str =
    "In the pencil marks, * is a cell of the pattern, -5 removes a 5, and =5 places one.";

/// A cell's text, in pieces of one style each.
type Pieces = Vec<(String, Style)>;

pub(super) fn lines(step: &Step, text: Text) -> Vec<String> {
    let figure = step.figure();
    let cells = Cell::ALL.map(|cell| pieces(step, &figure, cell));
    let width = |cell: &Cell| cells[cell.index()].iter().map(|piece| piece.0.len()).sum::<usize>();
    let widths = Unit::COLUMNS.map(|column| column.cells().iter().map(width).fold(3, usize::max));
    let line = |label: &str, bar: &str, entry: &dyn Fn(usize) -> String| {
        let stack = |first| (first..first + 3).map(entry).collect::<Vec<_>>().join(" ");
        format!("{label:2} {bar}{} {bar}{} {bar}{} {bar}", stack(0), stack(3), stack(6))
    };
    let rule =
        line("", "+", &|column| "-".repeat(widths[column])).replace(' ', "-").replacen('-', " ", 3);
    let header = line("", " ", &|column| format!(" c{:<1$}", column + 1, widths[column] - 2));

    let mut lines = vec![header.trim_end().to_owned(), rule.clone()];
    for row in Unit::ROWS {
        lines.push(line(&format!("r{}", row.position() + 1), "|", &|column| {
            let cell = &row.cells()[column];
            let painted =
                cells[cell.index()].iter().map(|(piece, style)| text.paint(piece, *style));
            painted.collect::<String>() + &" ".repeat(widths[column] - width(cell))
        }));
        if row.position() % 3 == 2 {
            lines.push(rule.clone());
        }
    }
    lines
}

fn pieces(step: &Step, figure: &Figure, cell: Cell) -> Pieces {
    let sign = if figure.cells.contains(cell) { "*" } else { " " };
    let mut pieces = vec![(sign.to_owned(), Style::new().bold())];
    if let Some(digit) = step.position().grid().get(cell) {
        pieces.push((digit.to_string(), Style::new().dimmed()));
    }
    let removed = step.eliminations_in(cell);
    for digit in step.position().candidates(cell) - removed {
        let role = figure.marks.get(&Candidate::new(cell, digit));
        pieces.push((digit.to_string(), role.map_or(Style::new(), |&role| style(role))));
    }
    if !removed.is_empty() {
        pieces.push((format!("-{removed}"), style(Role::Eliminated)));
    }
    if let Some(placed) = step.placement().filter(|placed| placed.cell == cell) {
        pieces.push((format!("={}", placed.digit), style(Role::Placed)));
    }
    pieces
}

fn style(role: Role) -> Style {
    let color = match role {
        Role::Eliminated => AnsiColor::Red,
        Role::Placed | Role::On => AnsiColor::Green,
        Role::Key => AnsiColor::Magenta,
        _ => AnsiColor::Cyan,
    };
    color.on_default().bold()
}
