//! The [branching rule](crate#branching), for one puzzle.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;
use ninefold_core::{Cell, Unit};

use super::board::{Cells, along_band, along_stack, is_zero};
use crate::logic::{add_three, any, count_nine, seen_from, unions};

#[inline(always)]
pub(super) fn choose<S: Simd>(s: S, x: &Cells<S>) -> Cell {
    let closed = three!(|i| three!(|j| is_zero(without_first(x[i][j]))));
    let pair =
        three!(|i| three!(|j| is_zero(without_first(without_first(x[i][j]))) & !closed[i][j]));

    // Each box nominates its smallest key: 2 bits of size, 4 of place, and the 9 candidates.
    let keys = three!(|i| three!(|j| {
        let size = up_to_two(without_first(without_first(x[i][j])));
        size << 13 | ((i * 3 + j) as u16) << 9 | x[i][j] | closed[i][j]
    }));
    let by_row = three!(|i| keys[i][0].min(keys[i][1]).min(keys[i][2]));
    let by_column = three!(|j| keys[0][j].min(keys[1][j]).min(keys[2][j]));
    let nominee = by_row[0].min(by_row[1]).min(by_row[2]);
    let in_row = three!(|i| is_zero(by_row[i] ^ nominee));
    let in_column = three!(|j| is_zero(by_column[j] ^ nominee));
    let digits = nominee & 0x1ff;

    // A mask that is set is also -1, so this counts the open cells.
    let open_rows = three!(|i| closed[i][0] + closed[i][1] + closed[i][2] + 3);
    let open_columns = three!(|j| closed[0][j] + closed[1][j] + closed[2][j] + 3);
    let room = open_rows[0]
        + open_rows[1]
        + open_rows[2]
        + any(three!(|i| in_row[i] & sum(along_band(open_rows[i]))))
        + any(three!(|j| in_column[j] & sum(along_stack(open_columns[j]))));

    // The digits that a peer with two candidates has.
    let (pair_rows, pair_columns) = unions(&three!(|i| three!(|j| x[i][j] & pair[i][j])));
    let linked = any(three!(|i| seen_from(in_row[i], along_band(pair_rows[i]))))
        | any(three!(|j| seen_from(in_column[j], along_stack(pair_columns[j]))));

    // How often each digit is placed, in binary: digits placed four times or more are common.
    let placed = any(three!(|i| any(three!(|j| x[i][j] & closed[i][j]))));
    let [ones, twos] = add_three(along_band(placed));
    let (ones, twos) = (along_stack(ones), along_stack(twos));
    let [_, _, four, eight] = count_nine(three!(|band| [ones[band], twos[band]]));

    let score =
        room + (up_to_two(digits & linked) << 2) + 4 - (up_to_two(digits & (four | eight)) << 1);
    let boxes = u16x16::load_array(s, [0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 0, 0, 0, 0]);
    // The smallest key wins again: the size, then the score upside down, then the box.
    let best = (nominee & 0xe000 | (score ^ 63) << 7 & 0x1f80 | boxes).reduce_min();
    let square = usize::from(best & 15);
    Unit::BOXES[square].cells()[usize::from(nominee[square + square / 3] >> 9 & 15)]
}

#[inline(always)]
fn without_first<S: Simd>(digits: u16x16<S>) -> u16x16<S> {
    digits & (digits - 1)
}

/// How many digits there are, counting no further than two.
#[inline(always)]
fn up_to_two<S: Simd>(digits: u16x16<S>) -> u16x16<S> {
    is_zero(digits) + is_zero(without_first(digits)) + 2
}

#[inline(always)]
fn sum<S: Simd>([a, b, c]: [u16x16<S>; 3]) -> u16x16<S> {
    a + b + c
}
