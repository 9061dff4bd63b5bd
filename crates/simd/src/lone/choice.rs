//! The branching rule, for one puzzle.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;
use ninefold_core::Cell;

use super::board::{Cells, along_band, along_stack, is_zero};
use crate::three;

#[inline(always)]
pub(super) fn choose<S: Simd>(s: S, x: &Cells<S>) -> Cell {
    let count = three!(|i| three!(|j| x[i][j].count_ones()));
    let in_row = three!(|i| count[i][0] + count[i][1] + count[i][2]);
    let in_column = three!(|j| count[0][j] + count[1][j] + count[2][j]);
    let square = in_row[0] + in_row[1] + in_row[2];
    let row = three!(|i| in_row[i] + along_band(in_row[i], 1) + along_band(in_row[i], 2));
    let column =
        three!(|j| in_column[j] + along_stack(in_column[j], 1) + along_stack(in_column[j], 2));
    let corner = u16x16::load_array(s, [0, 3, 6, 0, 27, 30, 33, 0, 54, 57, 60, 0, 0, 0, 0, 0]);
    let mut best = u16x16::splat(s, u16::MAX);
    three!(|i| three!(|j| {
        let weight = (square + row[i] + column[j]).min(127) ^ 127;
        let key = ((count[i][j] - 2).min(2) << 14) | (weight << 7) | (corner + (i * 9 + j) as u16);
        best = best.min(key | is_zero(count[i][j] >> 1));
    }));
    Cell::ALL[usize::from(best.reduce_min() & 127)]
}
