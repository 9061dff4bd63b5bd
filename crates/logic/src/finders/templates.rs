//! Finds out what reasoning on one digit could remove, before any pattern is sought.
//!
//! A *template* is a way to place all the missing copies of a digit. A fish or a chain on one digit
//! removes only places that are in no template, and most digits have none.

use ninefold_core::{Candidates, Digit, UnitKind};

use crate::{Cells, Geometry, State};

/// How many cells are tried for one template. That is every way on a classic grid; on a large board
/// the search could run away, so a place that outlasts it counts as possible.
const PATIENCE: usize = 30_000;

/// Those of `digits` that have a place in no template.
pub(super) fn promising_digits<G: Geometry>(position: &State<G>, digits: Candidates) -> Candidates {
    digits.iter().filter(|&digit| !impossible_places(position, digit).is_empty()).collect()
}

/// The places for `digit` that are found to be in no template.
pub(super) fn impossible_places<G: Geometry>(position: &State<G>, digit: Digit) -> Cells<G> {
    let places = position.places(digit);
    let rows = position.plain(UnitKind::Row).iter().map(|&row| places & position.cells(row));
    let rows = Vec::from_iter(rows.filter(|row| !row.is_empty()));
    let (mut untried, mut impossible) = (places, Cells::NONE);
    while let Some(cell) = untried.first() {
        let open = places - impossible - position.peers(cell);
        match complete(position, open, &rows, &mut { PATIENCE }) {
            Some(template) => untried -= template,
            None => impossible |= cell,
        }
        untried -= cell;
    }
    impossible
}

/// One of the `open` cells in each of `rows`, none of which sees another.
fn complete<G: Geometry>(
    position: &State<G>,
    open: Cells<G>,
    rows: &[Cells<G>],
    patience: &mut usize,
) -> Option<Cells<G>> {
    let ([row, rest @ ..], 1..) = (rows, *patience) else { return Some(Cells::NONE) };
    *patience -= 1;
    let with = |cell| Some(complete(position, open - position.peers(cell), rest, patience)? | cell);
    (open & *row).iter().find_map(with)
}
