//! Nine small numbers in one vector, so that moving or relabelling a row is one instruction.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;
use ninefold_core::Grid;

/// A row as it will be written: each stack is a spare byte and three cells, and the rest is spare.
///
/// ```text
/// byte       0  1  2  3   4  5  6  7   8  9 10 11   12 .. 15
/// position   -  0  1  2   -  3  4  5   -  6  7  8   -     -
/// ```
pub(super) type Line = [u8; 16];

/// Anything else that a number below 16 picks from: a row's values by column, or labels by value.
pub(crate) type Table = [u8; 16];

/// The byte of each position.
pub(super) const BYTES: [usize; 9] = [1, 2, 3, 5, 6, 7, 9, 10, 11];

/// The order of the bytes that moves none.
pub(super) const UNMOVED: Line = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// The rows of `grid`, and its columns. Each has its values, and then blanks.
#[inline(always)]
pub(crate) fn rows_and_columns<S: Simd>(s: S, grid: &Grid) -> [[Table; 9]; 2] {
    let (mut rows, mut lines) = ([[0; 16]; 9], [u8x16::splat(s, 0); 16]);
    for (at, values) in grid.values().as_chunks::<9>().0.iter().enumerate() {
        rows[at][..9].copy_from_slice(values);
        lines[at] = u8x16::load_array(s, rows[at]);
    }
    // Four riffles transpose sixteen lines.
    for _ in 0..4 {
        let before = lines;
        for at in 0..8 {
            (lines[2 * at], lines[2 * at + 1]) = before[at].interleave(before[at + 8]);
        }
    }
    [rows, std::array::from_fn(|at| lines[at].to_array())]
}

/// The entry of `table` for each of the `indices`.
#[inline(always)]
pub(crate) fn look_up<S: Simd>(table: &Table, indices: u8x16<S>) -> u8x16<S> {
    u8x16::load_array_ref(indices.simd, table).swizzle_dyn(indices)
}

/// A number that compares as the line reads.
#[inline(always)]
pub(super) fn key<S: Simd>(line: u8x16<S>) -> u128 {
    u128::from_be_bytes(line.to_array())
}
