//! The pencil marks before a step, with its pattern marked.
//!
//! The signs carry the meaning, and colour only repeats it.

use std::iter::once;

use anstyle::{AnsiColor, Style};
use ninefold_core::{Candidates, Cell, Digit};
use ninefold_logic::{Candidate, Figure, Role, Step};

use crate::terminal::{Pen, frame};

pub(super) const KEY: &str =
    "In the pencil marks, * is a cell of the pattern, -5 removes a 5, and =5 places one.";

/// Appends the lines of the grid to `out`.
pub(crate) fn write(step: &Step, pen: Pen, out: &mut String) {
    let shape = step.position().rules().shape();
    let mut removed = vec![Candidates::NONE; shape.cells()];
    step.eliminations().for_each(|gone| removed[gone.cell.index()].insert(gone.digit));
    let grid = Marks { step, figure: step.figure(), removed };
    frame(shape, |cell| grid.width(cell), |cell, out| grid.write(cell, pen, out), out);
}

struct Marks<'a> {
    step: &'a Step,
    figure: Figure,
    removed: Vec<Candidates>,
}

impl Marks<'_> {
    fn placed(&self, cell: Cell) -> Option<Digit> {
        self.step.placement().filter(|placed| placed.cell == cell).map(|placed| placed.digit)
    }

    /// How many characters [`Marks::write`] shows.
    fn width(&self, cell: Cell) -> usize {
        let position = self.step.position();
        1 + usize::from(position.get(cell).is_some())
            + position.candidates(cell).len()
            + usize::from(!self.removed[cell.index()].is_empty())
            + 2 * usize::from(self.placed(cell).is_some())
    }

    fn write(&self, cell: Cell, pen: Pen, out: &mut String) {
        let (position, removed) = (self.step.position(), self.removed[cell.index()]);
        let symbol = |digit| self.step.symbol(digit);
        let sign = if self.figure.cells.contains(cell) { '*' } else { ' ' };
        pen.write(out, [sign], || Style::new().bold());
        if let Some(digit) = position.get(cell) {
            pen.write(out, [symbol(digit)], || Style::new().dimmed());
        }
        for digit in position.candidates(cell) - removed {
            let role = || self.figure.marks.get(&Candidate::new(cell, digit));
            pen.write(out, [symbol(digit)], || role().map_or(Style::new(), |&role| style(role)));
        }
        if !removed.is_empty() {
            let signed = once('-').chain(removed.iter().map(symbol));
            pen.write(out, signed, || style(Role::Eliminated));
        }
        if let Some(digit) = self.placed(cell) {
            pen.write(out, ['=', symbol(digit)], || style(Role::Placed));
        }
    }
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
