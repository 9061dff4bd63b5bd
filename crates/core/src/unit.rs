use std::fmt;

use crate::Cell;

/// A row, column or box: nine cells that must hold nine different digits.
///
/// It is written `row 1`, `column 5` or `box 9`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit(u8);

/// The shape of a [`Unit`]. The classic grid has no other, so a `match` needs no wildcard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum UnitKind {
    /// Nine cells side by side.
    Row,
    /// Nine cells, one above the other.
    Column,
    /// A square of three cells by three.
    Box,
}

const fn units_from<const N: usize>(first: u8) -> [Unit; N] {
    let mut units = [Unit(0); N];
    let mut index = 0;
    while index < N {
        units[index] = Unit(first + index as u8);
        index += 1;
    }
    units
}

impl Unit {
    /// The rows, then the columns, then the boxes.
    pub const ALL: [Unit; 27] = units_from(0);
    /// The rows, from the top.
    pub const ROWS: [Unit; 9] = units_from(0);
    /// The columns, from the left.
    pub const COLUMNS: [Unit; 9] = units_from(9);
    /// The boxes, in reading order.
    pub const BOXES: [Unit; 9] = units_from(18);

    /// The position in [`Unit::ALL`], from 0 to 26.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether this is a row, a column or a box.
    #[inline]
    pub const fn kind(self) -> UnitKind {
        match self.0 / 9 {
            0 => UnitKind::Row,
            1 => UnitKind::Column,
            _ => UnitKind::Box,
        }
    }

    /// The position among the units of its kind, from 0 to 8.
    #[inline]
    pub const fn position(self) -> usize {
        self.index() % 9
    }

    /// The unit's cells in reading order.
    #[inline]
    pub const fn cells(self) -> &'static [Cell; 9] {
        &CELLS[self.index()]
    }
}

static CELLS: [[Cell; 9]; 27] = {
    let mut cells = [[Cell::ALL[0]; 9]; 27];
    let mut index = 0;
    while index < 81 {
        let cell = Cell::ALL[index];
        let [row, column, square] = cell.units();
        cells[row.index()][cell.column()] = cell;
        cells[column.index()][cell.row()] = cell;
        cells[square.index()][cell.row() % 3 * 3 + cell.column() % 3] = cell;
        index += 1;
    }
    cells
};

impl fmt::Display for UnitKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            UnitKind::Row => "row",
            UnitKind::Column => "column",
            UnitKind::Box => "box",
        })
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind(), self.position() + 1)
    }
}

impl fmt::Debug for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
