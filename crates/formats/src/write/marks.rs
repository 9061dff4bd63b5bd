//! Pencil marks that are not givens. They are a player's work, so they go along with their puzzle.

use ninefold_core::{Board, Candidates, Cell, GridRef};

use crate::Record;
use crate::batch::line;

impl Record<'_> {
    /// Its puzzle with the [marks](Record::marks) that are drawn in it, unless those are givens.
    pub fn with_spare_marks(self) -> Option<Board> {
        self.marked().filter(|_| !self.lists_marks())
    }

    /// The same with marks that are listed too.
    pub fn marked(self) -> Option<Board> {
        let Ok(GridRef::Classic(grid)) = self.puzzle() else { return None };
        Some(Board::from(grid).marked(self.marks()?))
    }

    /// The same once clues have been taken out to leave `puzzle`. Their cells may hold any digit.
    pub fn spare_marks_on(self, puzzle: GridRef<'_>) -> Option<Board> {
        let (old, grid) = (self.with_spare_marks()?, puzzle.classic()?);
        let is_freed = |cell: Cell| old.values()[cell.index()] != grid.values()[cell.index()];
        let marks =
            Cell::ALL.map(|it| if is_freed(it) { Candidates::ALL } else { old.allowed(it) });
        Some(Board::from(&grid).marked(&marks))
    }

    /// Whether its marks are a list after the puzzle on its line, and so a part of its note.
    pub(super) fn lists_marks(self) -> bool {
        let has_list = |note: &str| note.starts_with(':');
        self.marks().is_some()
            && self.columns().is_none()
            && self.field(line::AFTER).is_some_and(has_list)
    }
}

/// What follows a line to give it the marks of `board`: the deleted ones, as `HoDoKu` lists them.
pub(super) fn deletions(board: &Board) -> String {
    let Some(grid) = board.to_grid() else { return String::new() };
    let deleted = |cell: Cell| {
        let (row, column) = (cell.index() / 9 + 1, cell.index() % 9 + 1);
        let digits =
            grid.candidates(cell).iter().filter(move |&it| !board.allowed(cell).contains(it));
        digits.map(move |digit| format!("{digit}{row}{column}"))
    };
    let blanks = Cell::ALL.into_iter().filter(|&cell| grid.get(cell).is_none());
    match &Vec::from_iter(blanks.flat_map(deleted))[..] {
        [] => String::new(),
        // One number alone would pass for a count of solutions.
        [only] => format!(":{only} {only}:"),
        all => format!(":{}:", all.join(" ")),
    }
}
