use std::array;

use ninefold_core::Grid;

/// The six orders of three things.
pub(crate) const ORDERS: [[u8; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// How many orders of nine rows keep the bands together, and likewise for columns.
pub(crate) const LINE_ORDERS: u64 = 6 * 6 * 6 * 6;

/// A symmetry of Sudoku: a way to move the cells and relabel the digits that keeps the rules.
///
/// It changes neither the number of solutions nor the logic needed to find them. Apply one
/// transform to a puzzle and to its solution, and the results still belong together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    /// Whether rows and columns change places first.
    pub(crate) transposed: bool,
    /// The row that each row of the result comes from.
    pub(crate) rows: [u8; 9],
    /// The column that each column of the result comes from.
    pub(crate) columns: [u8; 9],
    /// What each value becomes. A blank stays 0.
    pub(crate) labels: [u8; 10],
}

impl Transform {
    /// How many transforms there are: 3,359,232 ways to move the cells, times 9! relabellings.
    pub(crate) const COUNT: u64 = 2 * LINE_ORDERS * LINE_ORDERS * 362_880;

    /// The transform with this number. Each number below [`Transform::COUNT`] gives another.
    pub(crate) fn numbered(mut number: u64) -> Transform {
        let mut choose = |options: u64| {
            let choice = number % options;
            number /= options;
            choice
        };
        let transposed = choose(2) == 1;
        let rows = line_order(choose(LINE_ORDERS));
        let columns = line_order(choose(LINE_ORDERS));
        let mut labels = array::from_fn(|value| value as u8);
        for last in 2..=9 {
            labels.swap(last, 1 + choose(last as u64) as usize);
        }
        Transform { transposed, rows, columns, labels }
    }

    /// The grid that this transform turns `grid` into.
    #[must_use]
    pub fn apply(&self, grid: &Grid) -> Grid {
        let (row_step, column_step) = if self.transposed { (1, 9) } else { (9, 1) };
        let mut values = [0; 81];
        for (line, row) in values.chunks_exact_mut(9).zip(self.rows) {
            for (value, column) in line.iter_mut().zip(self.columns) {
                let source = usize::from(row) * row_step + usize::from(column) * column_step;
                *value = self.labels[usize::from(grid.values()[source])];
            }
        }
        Grid::from_values(values).expect("labels are digits")
    }

    /// The transform that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Transform {
        let (rows, columns) = (inverted(self.rows), inverted(self.columns));
        let (rows, columns) = if self.transposed { (columns, rows) } else { (rows, columns) };
        Transform { transposed: self.transposed, rows, columns, labels: inverted(self.labels) }
    }
}

/// The order of rows, or of columns, with this number below [`LINE_ORDERS`].
pub(crate) fn line_order(number: u64) -> [u8; 9] {
    let [bands, within @ ..] = [1, 6, 36, 216].map(|place| ORDERS[(number / place % 6) as usize]);
    array::from_fn(|line| bands[line / 3] * 3 + within[line / 3][line % 3])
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
        let orders: HashSet<_> = (0..LINE_ORDERS).map(line_order).collect();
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
