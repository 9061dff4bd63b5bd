use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};
use ninefold_core::{AnyGrid, Board, Candidates, Digit, Grid, GridRef, Shape, table};

use crate::minlex::line::{look_up, rows_and_columns};
use crate::variant;

/// The six orders of three things.
pub(crate) const ORDERS: [[u8; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The orders of nine rows that keep the bands together, and likewise for columns.
pub(crate) static LINE_ORDERS: [[u8; 9]; 1296] = table!(1296, |number| table!(9, |line| {
    ORDERS[number % 6][line / 3] * 3 + ORDERS[number / [6, 36, 216][line / 3] % 6][line % 3]
}));

/// A symmetry of Sudoku: a way to move the cells and relabel the digits that keeps the rules.
///
/// It changes neither the number of solutions nor the logic needed to find them. Apply one
/// transform to a puzzle and to its solution, and the results still belong together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    pub(crate) shape: Shape,
    /// Whether rows and columns change places first. That would turn boxes that are not square.
    pub(crate) transposed: bool,
    /// The row that each row of the result comes from.
    pub(crate) rows: [u8; Digit::MOST],
    /// The column that each column of the result comes from.
    pub(crate) columns: [u8; Digit::MOST],
    /// What each value becomes. A blank stays 0.
    pub(crate) labels: [u8; Digit::MOST + 1],
}

impl Transform {
    /// How many there are at 9×9: 3,359,232 ways to move the cells, times 9! relabellings.
    pub(crate) const COUNT: u64 = 3_359_232 * 362_880;

    /// The transform that changes nothing.
    #[inline(always)]
    pub(crate) fn identity(shape: Shape) -> Transform {
        let (lines, labels) = (array::from_fn(|at| at as u8), array::from_fn(|at| at as u8));
        Transform { shape, transposed: false, rows: lines, columns: lines, labels }
    }

    /// That, and the one that only transposes, if boxes are square.
    pub(crate) fn directions(shape: Shape) -> impl Iterator<Item = Transform> {
        let turn = move |transposed| Transform { transposed, ..Transform::identity(shape) };
        let is_square = shape.box_rows() == shape.box_columns();
        [false].into_iter().chain(is_square.then_some(true)).map(turn)
    }

    /// The 9×9 transform with these parts.
    #[inline(always)]
    pub(crate) fn classic(transposed: bool, lines: [[u8; 9]; 2], labels: [u8; 10]) -> Transform {
        let mut transform = Transform { transposed, ..Transform::identity(Shape::CLASSIC) };
        transform.rows[..9].copy_from_slice(&lines[0]);
        transform.columns[..9].copy_from_slice(&lines[1]);
        transform.labels[..10].copy_from_slice(&labels);
        transform
    }

    /// The 9×9 transform with this number. Each number below [`Transform::COUNT`] gives another.
    pub(crate) fn numbered(mut number: u64) -> Transform {
        let mut choose = |options: u64| {
            let choice = number % options;
            number /= options;
            choice
        };
        let transposed = choose(2) == 1;
        let lines = [choose(1296), choose(1296)].map(|at| LINE_ORDERS[at as usize]);
        let mut labels = array::from_fn(|value| value as u8);
        for last in 2..=9 {
            labels.swap(last, 1 + choose(last as u64) as usize);
        }
        Transform::classic(transposed, lines, labels)
    }

    /// What this transform turns a classic grid into.
    ///
    /// # Panics
    ///
    /// The transform is for another size.
    #[must_use]
    pub fn apply(&self, grid: &Grid) -> Grid {
        assert!(self.fits(Shape::CLASSIC), "a transform is for boards of one shape");
        // A line is written as a whole vector, so the last needs room after it.
        let mut to = [0; 88];
        dispatch!(Level::new(), s => {
            let from = &rows_and_columns(s, grid)[usize::from(self.transposed)];
            let vector = |bytes: &[u8]| u8x16::from_slice(s, &bytes[..16]);
            for (line, &row) in self.rows[..9].iter().enumerate() {
                let cells = look_up(&from[usize::from(row)], vector(&self.columns));
                vector(&self.labels).swizzle_dyn(cells).store_slice(&mut to[9 * line..][..16]);
            }
        });
        Grid::from_values(*to.first_chunk().expect("there is room")).expect("labels are digits")
    }

    /// What it turns a grid or a board into, with any pencil marks and rules.
    ///
    /// # Panics
    ///
    /// The transform is for another size, or moves lines in a way that the board's rules forbid.
    #[inline]
    #[must_use]
    pub fn apply_to<'a>(&self, puzzle: impl Into<GridRef<'a>>) -> AnyGrid {
        match puzzle.into() {
            GridRef::Classic(grid) => self.apply(grid).into(),
            GridRef::Board(board) => self.apply_to_board(board).into(),
        }
    }

    fn apply_to_board(&self, board: &Board) -> Board {
        let values = self.carry(board.shape(), |cell| self.label(board.values()[cell]));
        let mut digits = board.with_values(&values).expect("labels are digits");
        if !board.rules().is_plain() {
            let turn = self.turn().expect("a variant is only rotated or reflected");
            digits = digits.with_rules(variant::turned(board.rules(), turn));
        }
        let Some(marks) = board.marks() else { return digits };
        digits.marked(&self.apply_to_sets(marks))
    }

    pub(crate) fn apply_to_sets(&self, sets: &[Candidates]) -> Vec<Candidates> {
        let label = |digit: Digit| Digit::new(self.label(digit.get()));
        self.carry(self.shape, |cell| sets[cell].iter().flat_map(label).collect())
    }

    /// The solution of a jigsaw may come as a plain grid.
    #[inline(always)]
    fn fits(&self, shape: Shape) -> bool {
        shape == self.shape || (shape.size() == self.shape.size() && self.turn().is_some())
    }

    /// What each cell gets `from` the one that moves there.
    fn carry<T>(&self, shape: Shape, from: impl Fn(usize) -> T) -> Vec<T> {
        assert!(self.fits(shape), "a transform is for boards of one shape");
        let size = shape.size();
        let (row_step, column_step) = if self.transposed { (1, size) } else { (size, 1) };
        let row = |cell: usize| usize::from(self.rows[cell / size]) * row_step;
        let column = |cell: usize| usize::from(self.columns[cell % size]) * column_step;
        (0..shape.cells()).map(|cell| from(row(cell) + column(cell))).collect()
    }

    #[inline(always)]
    fn label(&self, value: u8) -> u8 {
        self.labels[usize::from(value)]
    }

    /// The transform that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Transform {
        let (rows, columns) = (inverted(self.rows), inverted(self.columns));
        let (rows, columns) = if self.transposed { (columns, rows) } else { (rows, columns) };
        Transform { rows, columns, labels: inverted(self.labels), ..*self }
    }
}

/// For each item of a permutation, the position at which it stands.
pub(crate) fn inverted<const N: usize>(permutation: [u8; N]) -> [u8; N] {
    let mut positions = [0; N];
    for (position, item) in permutation.into_iter().enumerate() {
        positions[usize::from(item)] = position as u8;
    }
    positions
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_line_order_is_different_and_keeps_bands_together() {
        let orders = HashSet::from(LINE_ORDERS);
        assert_eq!(orders.len(), 1296);
        for order in orders {
            assert_eq!(inverted(inverted(order)), order);
            assert!(order.chunks(3).all(|band| band.iter().all(|row| row / 3 == band[0] / 3)));
        }
    }

    #[test]
    fn the_numbers_reach_every_relabelling() {
        let numbers = (0..Transform::COUNT).step_by(3_359_232);
        let labels: HashSet<_> = numbers.map(|number| Transform::numbered(number).labels).collect();
        assert_eq!(labels.len(), 362_880);
        assert!(labels.iter().all(|labels| labels[0] == 0));
    }
}
