//! The matrix of a board, as the text that Knuth's programs `DLX1` and `DLX2` read.

use ninefold_core::search::Need;
use ninefold_core::{Board, RuleName, UnitKind};

use crate::Dlx;
use crate::sudoku::Matrix;

/// The exact-cover problem that [`Dlx`] searches for `board`, less the options that its clues rule out.
///
/// The first line that is no comment names the items, with any secondary ones after a `|`. Each later
/// line is an option, in the order of cells and then of digits.
///
/// ```
/// let text = ninefold_dlx::matrix_text(&"1..4.4....4.4..1".parse()?).unwrap();
/// assert!(text.contains("\nr1c2 r1d2 c2d2 b1d2\nr1c2 r1d3 c2d3 b1d3\n"));
/// # Ok::<(), ninefold_core::BoardError>(())
/// ```
///
/// # Errors
///
/// This rule [is a sum](Dlx::obstacle).
pub fn matrix_text(board: &Board) -> Result<String, RuleName> {
    Dlx::obstacle(board.rules()).map_or(Ok(()), Err)?;
    let (Matrix { needs, placements, problem, .. }, size) =
        (Matrix::new(board), board.shape().size());
    let mut text = format!(
        "| A {size}x{size} Sudoku as exact cover. The item r1c2 says that this cell has a digit, and\n\
         | r1d2, c1d2 and b1d2 that row, column or box 1 has digit 2. An option is a digit in a\n\
         | cell. Those that the givens rule out are left out.\n"
    );
    if !board.rules().is_plain() {
        text += "| Likewise j is a region, x a diagonal and w a window. Any other rule is some\n\
                 | secondary items, s1, s2 and so on, which are covered at most once.\n";
    }
    let secondary = (1..=problem.items - needs.len()).map(|number| format!("s{number}"));
    let names = Vec::from_iter(needs.iter().map(name).chain(secondary));
    let (primary, secondary) = names.split_at(needs.len());
    let bar = if secondary.is_empty() { "" } else { " | " };
    text += &format!("{}{bar}{}\n", primary.join(" "), secondary.join(" "));
    for (&(cell, digit), items) in placements.iter().zip(&problem.options) {
        if board.candidates(cell).contains(digit) {
            text += &(Vec::from_iter(items.iter().map(|&item| &*names[item])).join(" ") + "\n");
        }
    }
    Ok(text)
}

/// Knuth allows a name eight characters.
fn name(need: &Need) -> String {
    let Need::Unit(unit, digit) = need else { return need.to_string() };
    let kind = match unit.kind() {
        UnitKind::Row => 'r',
        UnitKind::Column => 'c',
        UnitKind::Box => 'b',
        UnitKind::Region => 'j',
        UnitKind::Diagonal => 'x',
        UnitKind::Window => 'w',
    };
    format!("{kind}{}d{digit}", unit.position() + 1)
}
