//! The orders in which finders scan the grid. Ratings depend on them, as the first step found wins.

use ninefold_core::{Cell, Unit, table};

use crate::Cells;

/// The boxes, then the columns, then the rows.
pub(crate) static BOXES_COLUMNS_ROWS: [Unit; 27] =
    table!(27, |at| [Unit::BOXES, Unit::COLUMNS, Unit::ROWS][at / 9][at % 9]);

/// The box, row and column of `cell`.
#[inline]
pub(crate) fn units_of(cell: Cell) -> [Unit; 3] {
    let [(square, _), (row, _), (column, _)] = homes_of(cell);
    [square, row, column]
}

/// The box, row and column of `cell`, each with the cell's slot in it.
#[inline]
pub(crate) fn homes_of(cell: Cell) -> [(Unit, u8); 3] {
    HOMES[cell.index()]
}

static HOMES: [[(Unit, u8); 3]; 81] = table!(81, |index| {
    let [row, column, square] = Cell::ALL[index].units();
    let (down, across) = (index as u8 / 9, index as u8 % 9);
    [(square, down % 3 * 3 + across % 3), (row, across), (column, down)]
});

/// The units that hold all of `cells`: box, row, column.
pub(crate) fn units_holding(cells: Cells) -> impl Iterator<Item = Unit> {
    let units = cells.first().into_iter().flat_map(units_of);
    units.filter(move |&unit| cells.is_within(unit.into()))
}

/// The peers of `cell` that are in `among`: those in its box, then in its row, then in its column.
#[inline]
pub(crate) fn peers_among(cell: Cell, among: Cells) -> impl Iterator<Item = Cell> {
    let [square, row, column] = units_of(cell);
    let outside = among - square;
    ((among & square) - cell).iter().chain(outside & row).chain(outside & column)
}
