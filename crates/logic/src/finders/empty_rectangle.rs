//! Empty rectangles.
//!
//! A box has a digit only in one row and one column, its *arms*. A strong link elsewhere has its
//! near end on one arm. If the near end holds the digit, the box has it on the other arm; if not,
//! the far end has it. So the cell on the other arm that lines up with the far end loses it.

use ninefold_core::{Digit, Unit, UnitKind};

use crate::{Cost, Findings, Geometry, Pattern, State, Technique};

pub(super) fn find<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    for digit in out.changes.digits {
        for &square in position.plain(UnitKind::Box) {
            let places = position.places_in(square, digit);
            if !places.has_several() {
                continue;
            }
            for &corner in position.members(square) {
                let [row, column, _] = position.plain_units_of(corner);
                let (off_row, off_column) =
                    (places - position.cells(row), places - position.cells(column));
                if !off_row.is_empty() && !off_column.is_empty() && !off_row.meets(off_column) {
                    with_arms(position, digit, square, [row, column], out);
                    with_arms(position, digit, square, [column, row], out);
                }
            }
        }
    }
}

/// Looks for the strong link in the lines that run parallel to the second arm.
fn with_arms<G: Geometry>(
    position: &State<G>,
    digit: Digit,
    square: Unit,
    arms: [Unit; 2],
    out: &mut Findings<G>,
) {
    if !(position.places(digit) - position.cells(square)).meets(position.cells(arms[1])) {
        return;
    }
    for (line, link @ [near, far]) in position.strong_links(position.plain(arms[1].kind()), digit) {
        if position.cells(arms[0]).contains(near)
            && !position.cells(line).meets(position.cells(square))
        {
            let victim = position.places_in(arms[1], digit) & position.peers(far);
            let pattern = || Pattern::EmptyRectangle { digit, square, arms, line, link };
            let removed = position.marks_in(victim - position.cells(square), digit);
            out.offer(Technique::EmptyRectangle, Cost::NONE, removed, pattern);
        }
    }
}
