//! Boards that are cut into pieces, such as regions or cages. A *layout* has a label for each cell.

use ninefold_core::{Cell, Shape};

/// The cells that have this label.
pub(crate) fn piece(shape: Shape, layout: &[usize], label: usize) -> Vec<Cell> {
    shape.all_cells().filter(|cell| layout[cell.index()] == label).collect()
}

/// Every two cells that share a side.
pub(crate) fn sides(shape: Shape) -> Vec<[Cell; 2]> {
    let after = |at: Cell| [(at.row(), at.column() + 1), (at.row() + 1, at.column())];
    let pairs = |at| after(at).map(|(row, column)| Some([at, shape.at(row, column)?]));
    shape.all_cells().flat_map(pairs).flatten().collect()
}

/// How many rows or columns `cells` reach across, whichever is more.
pub(crate) fn span(cells: &[Cell]) -> usize {
    let apart = |a: Cell, b: Cell| a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column()));
    cells.iter().flat_map(|&a| cells.iter().map(move |&b| apart(a, b) + 1)).fold(0, usize::max)
}
