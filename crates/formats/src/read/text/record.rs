//! A line with a long run of cells, among other fields.

use ninefold_core::{Cell, Digit, Grid};

use crate::Marks;
use crate::batch::Position;
use crate::fault::{Cause, Flaw, offset};
use crate::read::cells::{SHORTEST_RUN, Symbols, is_separator};

/// A second puzzle on a line is a remark on the first, such as its minlex form. More are a list
/// that has lost its line ends.
pub(super) const TOO_MANY_PUZZLES: usize = 3;

/// The fields of `line` that are meant as grids.
pub(super) fn runs(line: &str, symbols: Symbols) -> impl Iterator<Item = &str> {
    let line = if line.len() < SHORTEST_RUN { "" } else { line };
    line.split(move |symbol| is_separator(symbol) && symbol != symbols.blank)
        .filter(move |field| symbols.resembles_run(field))
}

/// Whether `line` has a solution beside its puzzle.
pub(super) fn has_solution(line: &str, symbols: Symbols) -> bool {
    runs(line, symbols).skip(1).any(|run| symbols.run(run).is_ok_and(|grid| grid.is_full()))
}

/// The puzzle of `line`, or all of them if it is markup or a list.
///
/// `has_solutions` says that the source has a solution after each puzzle.
pub(super) fn puzzles(
    line: &str,
    symbols: Symbols,
    has_solutions: bool,
) -> Vec<Result<Position, Flaw>> {
    let is_full = |grid: &Result<Grid, Flaw>| grid.as_ref().is_ok_and(Grid::is_full);
    let mut found: Vec<_> = runs(line, symbols).map(|run| (run, symbols.run(run))).collect();
    if found.iter().any(|(_, grid)| !is_full(grid)) {
        found.retain(|(_, grid)| !is_full(grid));
    }
    if !found.first().is_some_and(|(run, _)| line[..offset(line, run)].contains(['<', '['])) {
        let open = |(_, grid): &&(&str, Result<Grid, Flaw>)| grid.is_ok() && !is_full(grid);
        if let count @ TOO_MANY_PUZZLES.. = found.iter().filter(open).count() {
            return vec![Err(Cause::SeveralPuzzles(count).in_part(line, line.trim()))];
        }
        // A run that is nowhere near 81 long may be a hash, if there is a better one.
        found.sort_by_key(|(run, grid)| grid.is_err() && run.len().abs_diff(81) > 12);
        found.truncate(1);
    }
    let position = |(run, grid): (&str, Result<Grid, Flaw>)| {
        let start = offset(line, run);
        if has_solutions && start > 0 && is_full(&grid) {
            return Err(Cause::OnlySolution.in_part(line, run));
        }
        let grid = grid.map_err(|flaw| flaw.moved(start))?;
        Ok(Position { grid, marks: library_marks(line, run, &grid)? })
    };
    found.into_iter().map(position).collect()
}

/// The candidates in a line of `HoDoKu`'s library, `:technique:digits:grid:deleted:...`.
fn library_marks(line: &str, run: &str, grid: &Grid) -> Result<Option<Box<Marks>>, Flaw> {
    let mut fields = line.trim_start().split(':');
    if fields.next() != Some("") || fields.nth(2) != Some(run) {
        return Ok(None);
    }
    let allowed =
        |cell| grid.get(cell).map_or(grid.candidates(cell), |digit| [digit].into_iter().collect());
    let mut marks = Box::new(Cell::ALL.map(allowed));
    for deleted in fields.next().unwrap_or_default().split_whitespace() {
        let digits: Option<Vec<Digit>> =
            deleted.bytes().map(|byte| Digit::new(byte.wrapping_sub(b'0'))).collect();
        let Some([digit, row, column]) = digits.as_deref() else {
            return Err(Cause::DeletedCandidate.in_part(line, deleted));
        };
        marks[row.index() * 9 + column.index()].remove(*digit);
    }
    Ok(Some(marks))
}
