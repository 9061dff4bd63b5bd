//! The [branching rule](crate#branching), for one puzzle.
//!
//! Both of its contests are won by the smallest of some 16-bit keys:
//!
//! ```text
//! bit            15 14 13   12 11 10 9   8 7 6 5 4   3 2 1 0
//! among cells    size       place        candidates
//! among boxes    size       handicap, to bit 7       lane
//! ```

use fearless_simd::prelude::*;
use fearless_simd::u16x16;
use ninefold_core::{Candidates, Cell, Unit};

use super::board::{Cells, along_band, along_stack, boxes_with, is_zero, without_first};
use crate::logic::{any, repeated, unions};

/// 0 for two candidates, 1 for three (or the reverse, late on) and 2 for more. A closed cell has 7.
const SIZE: Field = Field { shift: 13, bits: 3 };
/// Where the cell lies in its box, in reading order.
const PLACE: Field = Field { shift: 9, bits: 4 };
/// What the score lacks of the highest possible.
const HANDICAP: Field = Field { shift: 7, bits: 6 };
const LANE: Field = Field { shift: 0, bits: 4 };

const LANES: [u16; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Some bits of a key.
struct Field {
    shift: u32,
    bits: u32,
}

impl Field {
    const fn mask(&self) -> u16 {
        ((1 << self.bits) - 1) << self.shift
    }

    const fn read(&self, key: u16) -> usize {
        ((key & self.mask()) >> self.shift) as usize
    }
}

/// The cell to guess, and its strong digits.
#[inline(always)]
pub(super) fn choose<S: Simd>(s: S, x: &Cells<S>) -> (Cell, Candidates) {
    let closed = three!(|i| three!(|j| is_zero(without_first(x[i][j]))));
    let beyond_two = three!(|i| three!(|j| without_first(without_first(x[i][j]))));

    let (rows, columns) = unions(x);
    let locked = !(repeated(rows) & repeated(columns));
    let unplaced = repeated(rows) | repeated(columns);
    let is_late = boxes_with(unplaced).count_ones() <= 6;

    // Each box nominates a cell.
    let keys = three!(|i| three!(|j| {
        let place = ((i * 3 + j) as u16) << PLACE.shift;
        let reversed = is_zero(without_first(beyond_two[i][j])) & u16::from(is_late);
        (up_to_two(beyond_two[i][j]) ^ reversed) << SIZE.shift | place | x[i][j] | closed[i][j]
    }));
    let by_row = three!(|i| keys[i][0].min(keys[i][1]).min(keys[i][2]));
    let by_column = three!(|j| keys[0][j].min(keys[1][j]).min(keys[2][j]));
    let nominee = by_row[0].min(by_row[1]).min(by_row[2]);
    let in_row = three!(|i| is_zero(by_row[i] ^ nominee));
    let in_column = three!(|j| is_zero(by_column[j] ^ nominee));
    let digits = nominee & Candidates::ALL.bits() as u16;

    let (pair_rows, pair_columns) =
        unions(&three!(|i| three!(|j| is_zero(beyond_two[i][j]) & !closed[i][j])));
    let linked = any(three!(|k| {
        let [p, q] = along_band(pair_rows[k] & unplaced);
        let [u, v] = along_stack(pair_columns[k] & unplaced);
        (p | q) & in_row[k] | (u | v) & in_column[k]
    }));

    // A mask that is set is also -1, so these take 1 for each closed cell that counts.
    let in_box = sum(three!(|i| sum(three!(|j| closed[i][j] & !(in_row[i] | in_column[j])))));
    let in_lines = sum(three!(|k| {
        let [p, q] = along_band(sum(closed[k]));
        let [u, v] = along_stack(sum(three!(|i| closed[i][k])));
        ((p + q) & in_row[k]) + ((u + v) & in_column[k])
    }));
    let handicap =
        up_to_two(digits & locked) * 4 + 4 - up_to_two(digits & linked) * 2 - in_box - in_lines;

    let lanes = u16x16::load_array(s, LANES);
    let best =
        (nominee & SIZE.mask() | handicap << HANDICAP.shift & HANDICAP.mask() | lanes).reduce_min();
    let lane = LANE.read(best);
    // Every fourth lane is spare.
    let cell = Unit::BOXES[lane - lane / 4].cells()[PLACE.read(nominee[lane])];
    (cell, Candidates::classic((digits & linked & !locked)[lane]))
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
