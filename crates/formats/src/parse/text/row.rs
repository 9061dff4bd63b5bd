//! One row of a drawn grid.

use ninefold_core::Candidates;

use crate::cause::Cause;
use crate::parse::notation::{Cells, Notation, WIDEST};
use crate::parse::position::Position;

/// The blank of a spreadsheet, where a cell is simply empty.
pub(super) const EMPTY: char = ' ';

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row {
    /// No digit for a blank, one for a clue, and several for pencil marks.
    pub(super) cells: [Candidates; WIDEST],
    /// How it writes a blank, if it has one.
    pub(super) blank: Option<char>,
    /// How many empty fields follow it, where empty fields are also blanks.
    pub(super) padding: Option<usize>,
}

impl Row {
    pub(super) fn new(values: &[u8], blank: Option<char>) -> Row {
        let mut row = Row { blank, ..Row::default() };
        row.cells
            .iter_mut()
            .zip(values)
            .for_each(|(cell, &value)| *cell = Candidates::of_value(value));
        row
    }

    /// Whether it counts up from 0 or 1, as the column numbers above a grid do.
    pub(super) fn is_ruler(&self, size: usize) -> bool {
        let counts_from = |first: u8| {
            self.cells[..size].iter().zip(first..).all(|(&a, b)| a == Candidates::of_value(b))
        };
        counts_from(0) || counts_from(1)
    }

    /// Its symbol, if it is all blanks that could as well be a rule.
    pub(super) fn hollow(&self, notation: &Notation) -> Option<char> {
        let is_doubtful = |&blank: &char| blank == EMPTY || notation.may_rule(blank);
        self.blank.filter(is_doubtful).filter(|_| self.cells.iter().all(|cell| cell.is_empty()))
    }
}

/// The grid with these rows, of which there are as many as it needs.
pub(super) fn assemble(rows: &[Row], notation: &Notation) -> Result<Position, Cause> {
    let mut paddings = rows.iter().filter_map(|row| row.padding);
    if let Some(first) = paddings.next() {
        let may_be_shifted = first > 0 && rows.iter().all(|row| row.cells[0].is_empty());
        if may_be_shifted || paddings.any(|padding| padding != first) {
            return Err(Cause::EmptyColumns);
        }
    }
    let sets = || rows.iter().flat_map(|row| &row.cells[..notation.size()]).copied();
    if sets().all(|set| set.is_empty() || set.single().is_some()) {
        let mut cells = Cells::new();
        sets().for_each(|set| cells.push(set.single().map_or(0, |digit| digit.get())));
        return cells.position(notation);
    }
    if sets().any(Candidates::is_empty) {
        return Err(Cause::MarksAndBlanks);
    }
    Ok(Position::of_marks(notation.shape, &sets().collect::<Vec<_>>(), notation.marks_are_givens))
}
