//! Sets of cells and of units as bits, with the tables that make them quick.

use ninefold_core::{Cell, Unit, table};

/// Bit `i` stands for the cell with index `i`.
pub(crate) type Cells = u128;

/// Bit `i` stands for the unit with index `i`: nine rows, nine columns, then nine boxes.
pub(crate) type Units = u32;

const fn set_of(cells: &[Cell]) -> Cells {
    match cells {
        [] => 0,
        [first, rest @ ..] => 1 << first.index() | set_of(rest),
    }
}

pub(crate) const UNIT_CELLS: [Cells; 27] = table!(27, |unit| set_of(Unit::ALL[unit].cells()));

const fn union_of(units: usize) -> Cells {
    match units {
        0 => 0,
        _ => UNIT_CELLS[units.trailing_zeros() as usize] | union_of(units & (units - 1)),
    }
}

pub(crate) fn only(cell: Cell) -> Cells {
    static TABLE: [Cells; 81] = table!(81, |cell| 1 << cell);
    TABLE[cell.index()]
}

pub(crate) fn each(mut cells: Cells) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let first = Cell::new(cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(first)
    })
}

pub(crate) fn peers(cell: Cell) -> Cells {
    static TABLE: [Cells; 81] = table!(81, |cell| set_of(Cell::ALL[cell].peers()));
    TABLE[cell.index()]
}

pub(crate) fn units_of(cell: Cell) -> Units {
    static TABLE: [Units; 81] = table!(81, |cell| {
        let [row, column, square] = Cell::ALL[cell].units();
        1 << row.index() | 1 << column.index() | 1 << square.index()
    });
    TABLE[cell.index()]
}

/// The cells of the row, the column and the box of `cell`.
pub(crate) fn unit_cells(cell: Cell) -> &'static [Cells; 3] {
    static TABLE: [[Cells; 3]; 81] =
        table!(81, |cell| table!(3, |kind| UNIT_CELLS[Cell::ALL[cell].units()[kind].index()]));
    &TABLE[cell.index()]
}

/// The cells that lie in any of `units`.
pub(crate) fn cells_in(units: Units) -> Cells {
    static TABLE: [[Cells; 512]; 3] =
        table!(3, |kind| table!(512, |set| union_of(set << (9 * kind))));
    (0..3).fold(0, |cells, kind| cells | TABLE[kind][(units >> (9 * kind)) as usize % 512])
}
