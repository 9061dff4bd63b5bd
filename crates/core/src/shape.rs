use std::fmt;

use crate::{Cell, UnitKind};

/// The size of a board and of its boxes. It displays like `6×6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
}

/// Why there is no such [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The size is not one of [`Shape::SIZES`].
    #[error("the sizes are 4, 6, 8, 9, 10, 12, 16 and 25")]
    Size,
    /// A box would be a single line.
    #[error("a box has at least two rows and two columns")]
    ThinBox,
}

impl Shape {
    /// The 9×9 grid.
    pub const CLASSIC: Shape = Shape { box_rows: 3, box_columns: 3 };

    /// Every size, from the smallest.
    pub const SIZES: &[usize] = &[4, 6, 8, 9, 10, 12, 16, 25];

    /// The usual shape of this size: its boxes are as square as can be, and wider than tall.
    ///
    /// # Errors
    ///
    /// It is not one of [`Shape::SIZES`].
    pub fn of_size(size: usize) -> Result<Shape, ShapeError> {
        let rows = (2..=size.min(25).isqrt()).rfind(|&rows| size.is_multiple_of(rows));
        rows.map_or(Err(ShapeError::Size), |rows| Shape::with_boxes(rows, size / rows))
    }

    /// The shape whose boxes have this many rows and columns.
    ///
    /// # Errors
    ///
    /// Their product is not one of [`Shape::SIZES`], or one of them is 1.
    pub fn with_boxes(rows: usize, columns: usize) -> Result<Shape, ShapeError> {
        if !Shape::SIZES.contains(&rows.saturating_mul(columns)) {
            Err(ShapeError::Size)
        } else if rows.min(columns) < 2 {
            Err(ShapeError::ThinBox)
        } else {
            Ok(Shape { box_rows: rows as u8, box_columns: columns as u8 })
        }
    }

    /// The usual shape that has this many cells, if any has.
    pub fn of_cells(cells: usize) -> Option<Shape> {
        Shape::of_size(cells.isqrt()).ok().filter(|shape| shape.cells() == cells)
    }

    /// How many digits there are, and so how many rows, columns and boxes.
    #[inline]
    pub const fn size(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// How many cells there are.
    #[inline]
    pub const fn cells(self) -> usize {
        self.size() * self.size()
    }

    /// The height of a box.
    #[inline]
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// The width of a box.
    #[inline]
    pub const fn box_columns(self) -> usize {
        self.box_columns as usize
    }

    /// The cell at this position in reading order.
    ///
    /// # Panics
    ///
    /// There are not so many.
    #[inline]
    pub const fn cell(self, index: usize) -> Cell {
        assert!(index < self.cells(), "the board has no such cell");
        Cell::on(self.size(), index)
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn all_cells(self) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        (0..self.cells()).map(move |index| Cell::on(self.size(), index))
    }

    /// The rows, then the columns, then the boxes, from which [rules](crate::Rules::new) are made.
    pub fn units(self) -> Vec<(UnitKind, Vec<Cell>)> {
        let (size, height, width) = (self.size(), self.box_rows(), self.box_columns());
        let kinds = [UnitKind::Row, UnitKind::Column, UnitKind::Box];
        let mut units = Vec::from_iter((0..3 * size).map(|unit| (kinds[unit / size], Vec::new())));
        for cell in self.all_cells() {
            let square = cell.row() / height * height + cell.column() / width;
            for unit in [cell.row(), size + cell.column(), 2 * size + square] {
                units[unit].1.push(cell);
            }
        }
        units
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{0}×{0}", self.size()))
    }
}
