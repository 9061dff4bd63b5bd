//! The matrix of a board, as the text that Knuth's programs `DLX1` and `DLX2` read.

use ninefold_core::search::Need;
use ninefold_core::{Board, UnitKind};

/// The exact-cover problem of the cells and units of `board`.
///
/// The first line that is no comment names the items. Each later one is an option.
///
/// ```
/// let text = ninefold_dlx::matrix_text(&"1..4.4....4.4..1".parse()?);
/// assert!(text.contains("\nr1c2 r1d2 c2d2 b1d2\nr1c2 r1d3 c2d3 b1d3\n"));
/// # Ok::<(), ninefold_core::BoardError>(())
/// ```
pub fn matrix_text(board: &Board) -> String {
    let (rules, size) = (board.rules(), board.shape().size());
    let mut text = format!(
        "| A {size}x{size} Sudoku as exact cover. The item r1c2 says that this cell has a digit, and\n\
         | r1d2, c1d2 and b1d2 that row, column or box 1 has digit 2. An option is a digit in a\n\
         | cell. Those that the givens rule out are left out.\n"
    );
    text += &line(Need::all(rules));
    for cell in rules.cells() {
        text.extend(
            board.candidates(cell).iter().map(|digit| line(Need::met_by(rules, cell, digit))),
        );
    }
    text
}

/// Knuth allows a name eight characters.
fn line(needs: impl Iterator<Item = Need>) -> String {
    let name = |need| match need {
        Need::Cell(cell) => cell.to_string(),
        Need::Unit(unit, digit) => {
            let kind = match unit.kind() {
                UnitKind::Row => 'r',
                UnitKind::Column => 'c',
                UnitKind::Box => 'b',
                _ => return format!("u{}d{digit}", unit.index() + 1),
            };
            format!("{kind}{}d{digit}", unit.position() + 1)
        }
    };
    Vec::from_iter(needs.map(name)).join(" ") + "\n"
}
