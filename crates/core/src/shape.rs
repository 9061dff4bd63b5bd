use crate::{Cell, ParseError, RulesError, UnitKind};

/// The size of a board and of its boxes. It displays like `6×6`.
///
/// A variant may have a size that is not one of [`Shape::SIZES`], and may have no boxes. It then has
/// the box of a single row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
    size: u8,
}

const NOT_A_SIZE: ParseError = ParseError("the sizes are 4, 6, 8, 9, 10, 12, 16 and 25");

impl Shape {
    /// The 9×9 grid.
    pub const CLASSIC: Shape = Shape::new(3, 3);

    /// Every size of a plain board, from the smallest.
    pub const SIZES: &[usize] = &[4, 6, 8, 9, 10, 12, 16, 25];

    const fn new(rows: usize, columns: usize) -> Shape {
        Shape { box_rows: rows as u8, box_columns: columns as u8, size: (rows * columns) as u8 }
    }

    /// The usual shape of this size: its boxes are as square as can be, and wider than tall.
    ///
    /// # Errors
    ///
    /// It is not one of [`Shape::SIZES`].
    pub fn of_size(size: usize) -> Result<Shape, ParseError> {
        let rows = (2..=size.min(25).isqrt()).rfind(|&rows| size.is_multiple_of(rows));
        rows.map_or(Err(NOT_A_SIZE), |rows| Shape::with_boxes(rows, size / rows))
    }

    /// The shape whose boxes have this many rows and columns.
    ///
    /// # Errors
    ///
    /// Their product is not one of [`Shape::SIZES`], or one of them is 1.
    pub fn with_boxes(rows: usize, columns: usize) -> Result<Shape, ParseError> {
        if !Shape::SIZES.contains(&rows.saturating_mul(columns)) {
            Err(NOT_A_SIZE)
        } else if rows.min(columns) < 2 {
            Err(ParseError("a box has at least two rows and two columns"))
        } else {
            Ok(Shape::new(rows, columns))
        }
    }

    /// The usual shape of a variant of this size. A prime size has no boxes.
    ///
    /// # Errors
    ///
    /// The size is not from 4 to 16.
    pub fn of_variant(size: usize) -> Result<Shape, RulesError> {
        if !(4..=16).contains(&size) {
            return Err(RulesError::Size);
        }
        let bare = Shape::new(1, size);
        Ok(bare.boxings().rfind(|shape| shape.box_rows <= shape.box_columns).unwrap_or(bare))
    }

    /// Every shape of this size that has boxes, from the flattest.
    pub fn boxings(self) -> impl DoubleEndedIterator<Item = Shape> {
        let size = self.size();
        let heights = (2..size).filter(move |&rows| size.is_multiple_of(rows));
        heights.map(move |rows| Shape::new(rows, size / rows))
    }

    /// The shape of this size that has no boxes, as a jigsaw's.
    #[must_use]
    pub const fn without_boxes(self) -> Shape {
        Shape::new(1, self.size())
    }

    /// Whether it has boxes.
    pub const fn has_boxes(self) -> bool {
        self.box_rows > 1
    }

    /// The shape of a board that is [turned](Cell::turned).
    #[must_use]
    pub const fn turned(self, turn: usize) -> Shape {
        let swapped = Shape::new(self.box_columns(), self.box_rows());
        if turn & 4 != 0 && self.has_boxes() { swapped } else { self }
    }

    /// The usual shape that has this many cells, if any has.
    pub fn of_cells(cells: usize) -> Option<Shape> {
        Shape::of_size(cells.isqrt()).ok().filter(|shape| shape.cells() == cells)
    }

    /// How many digits there are, and so how many rows, columns and boxes.
    pub const fn size(self) -> usize {
        self.size as usize
    }

    /// How many cells there are.
    #[inline]
    pub const fn cells(self) -> usize {
        self.size() * self.size()
    }

    /// The height of a box.
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// The width of a box.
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

    /// The cell in this row and column, if it is on the board.
    #[inline]
    pub fn at(self, row: usize, column: usize) -> Option<Cell> {
        (row < self.size() && column < self.size()).then(|| self.cell(row * self.size() + column))
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn all_cells(self) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        (0..self.cells()).map(move |index| Cell::on(self.size(), index))
    }

    /// The rows, then the columns, then any boxes.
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
        units.truncate(if self.has_boxes() { 3 * size } else { 2 * size });
        units
    }

    /// The cells of each box, if it has any.
    pub fn boxes(self) -> Vec<Vec<Cell>> {
        self.units().drain(2 * self.size()..).map(|(_, cells)| cells).collect()
    }
}

impl_display!(Shape, |shape, f| f.pad(&format!("{0}×{0}", shape.size())));
