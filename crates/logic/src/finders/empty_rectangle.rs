//! Empty rectangles.
//!
//! A box has a digit only in one row and one column, its *arms*. A strong link elsewhere has its
//! near end on one arm. If the near end holds the digit, the box has it on the other arm; if not,
//! the far end has it. So the cell on the other arm that lines up with the far end loses it.

use ninefold_core::{Digit, Unit};

use crate::candidate::CandidateSet;
use crate::findings::{Findings, Flow, GO_ON};
use crate::rating::Cost;
use crate::{Cells, Pattern, Position, Technique};

pub(super) fn find(position: &Position, out: &mut Findings) -> Flow {
    for digit in out.changes.digits {
        for square in Unit::BOXES {
            let places = position.places(digit) & square;
            if !places.has_several() {
                continue;
            }
            for corner in square.cells() {
                let [row, column, _] = corner.units();
                let (off_row, off_column) = (places - row, places - column);
                if !off_row.is_empty() && !off_column.is_empty() && !off_row.meets(off_column) {
                    with_arms(position, digit, square, [row, column], Unit::COLUMNS, out)?;
                    with_arms(position, digit, square, [column, row], Unit::ROWS, out)?;
                }
            }
        }
    }
    GO_ON
}

/// Looks for the strong link in `lines`, which run parallel to the second arm.
fn with_arms(
    position: &Position,
    digit: Digit,
    square: Unit,
    arms: [Unit; 2],
    lines: [Unit; 9],
    out: &mut Findings,
) -> Flow {
    if !(position.places(digit) - square).meets(arms[1].into()) {
        return GO_ON;
    }
    for line in lines.into_iter().filter(|&line| !Cells::from(line).meets(square.into())) {
        let Some([a, b]) = position.conjugates(line, digit) else { continue };
        for link @ [near, far] in [[a, b], [b, a]] {
            let victim = position.places(digit) & arms[1] & Cells::peers_of(far);
            if Cells::from(arms[0]).contains(near) {
                let pattern = || Pattern::EmptyRectangle { digit, square, arms, line, link };
                let removed = CandidateSet::new(victim - square, digit);
                out.offer(Technique::EmptyRectangle, Cost::NONE, removed, pattern)?;
            }
        }
    }
    GO_ON
}
