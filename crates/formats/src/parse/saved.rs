//! Games in progress, as other programs save them on one line.

use ninefold_core::{Cell, Digit, Grid, Shape};

use crate::{Cause, Flaw, Marks, Notation, Position, offset};

/// How the data of a saved game starts.
pub(super) const START: &str = "version:";

/// The data of each game that `OpenSudoku` has saved in `line`: its version, and then its cells.
pub(super) fn games(line: &str) -> impl Iterator<Item = &str> {
    let line = if line.contains('|') { line } else { "" };
    line.split(['"', '\'']).filter(|value| value.starts_with(START) && value.contains('|'))
}

/// The clues of a saved game, without what the player has added.
pub(super) fn clues(game: &str, notation: &Notation) -> Result<Position, Flaw> {
    if notation.size() != 9 {
        return Err(Cause::OtherSize(notation.size(), 9).at(0..game.len()));
    }
    let clue = |cell: &[&str]| match cell {
        [value, .., "0"] => value.parse().ok(),
        [_, .., "1"] => Some(0),
        _ => None,
    };
    let read = || {
        // An escaped line end follows the version.
        let (version, rest) = game.strip_prefix(START)?.split_once('&')?;
        // A cell is its value, its marks, in later versions more marks and a colour, and whether
        // the player may change it.
        let width = match version.trim() {
            "1" | "2" | "3" => 3,
            "4" => 4,
            "5" => 5,
            _ => return None,
        };
        let fields: Vec<_> =
            rest.split_once(';')?.1.split('|').filter(|it| !it.is_empty()).collect();
        let values: Vec<u8> = fields.chunks(width).map(clue).collect::<Option<_>>()?;
        Position::of_values(Shape::CLASSIC, &values)
    };
    read().ok_or(Cause::SavedGame.at(0..game.len()))
}

/// The candidates of `grid`, if `line` lists deleted ones after its `run`, as `HoDoKu` does.
pub(super) fn marks(line: &str, run: &str, grid: &Grid) -> Result<Option<Box<Marks>>, Flaw> {
    let Some(list) = deletions(line, run) else { return Ok(None) };
    let allowed =
        |cell| grid.get(cell).map_or(grid.candidates(cell), |digit| [digit].into_iter().collect());
    let mut marks = Box::new(Cell::ALL.map(allowed));
    for deleted in list.split_whitespace() {
        let digits: Option<Vec<Digit>> =
            deleted.bytes().map(|byte| Digit::classic(byte.wrapping_sub(b'0'))).collect();
        let Some([digit, row, column]) = digits.as_deref() else {
            return Err(Cause::DeletedCandidate.in_part(line, deleted));
        };
        marks[row.index() * 9 + column.index()].remove(*digit);
    }
    Ok(Some(marks))
}

/// The list in `:technique:digits:grid:deleted:...`, or in just `grid:deleted`.
fn deletions<'a>(line: &'a str, run: &str) -> Option<&'a str> {
    let (before, rest) = line.split_at(offset(line, run));
    let list = rest[run.len()..].strip_prefix(':').map(|rest| rest.split([':', '#']).next());
    let list = list.flatten().unwrap_or_default();
    if before.ends_with(':') && before.trim_start().starts_with(':') {
        return Some(list).filter(|_| before.matches(':').take(4).count() == 3);
    }
    // One number is the count of solutions in `puzzle:count`, unless the game has been played.
    let numbers = || list.split_whitespace();
    let is_list = numbers().next().is_some_and(|first| first.len() == 3)
        && numbers().all(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
        && (numbers().nth(1).is_some() || run.contains('+'));
    is_list.then_some(list)
}
