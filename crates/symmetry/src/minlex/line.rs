//! Nine small numbers in one vector, so that moving or relabelling a row is one instruction.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

/// A row as it will be written: each stack is a spare byte and three cells, and the rest is spare.
///
/// ```text
/// byte       0  1  2  3   4  5  6  7   8  9 10 11   12 .. 15
/// position   -  0  1  2   -  3  4  5   -  6  7  8   -     -
/// ```
pub(super) type Line = [u8; 16];

/// Anything else that a number below 16 picks from: a row's values by column, or labels by value.
pub(super) type Table = [u8; 16];

/// The byte of each position.
pub(super) const BYTES: [usize; 9] = [1, 2, 3, 5, 6, 7, 9, 10, 11];

/// The order of the bytes that moves none.
pub(super) const UNMOVED: Line = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// The entry of `table` for each of the `indices`.
#[inline(always)]
pub(super) fn look_up<S: Simd>(table: &Table, indices: u8x16<S>) -> u8x16<S> {
    u8x16::load_array_ref(indices.simd, table).swizzle_dyn(indices)
}

/// A number that compares as the line reads.
#[inline(always)]
pub(super) fn key<S: Simd>(line: u8x16<S>) -> u128 {
    u128::from_be_bytes(line.to_array())
}
