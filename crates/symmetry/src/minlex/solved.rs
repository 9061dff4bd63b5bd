//! A short cut for a full grid, whose first band settles all the rest.
//!
//! Any row can be made to read `123456789`, in all 1,296 column orders, so the first row rules
//! nothing out. But of the three digits below a stack, two stand in one other stack of the first
//! row, and so the second row can always be made to begin with `45`. That leaves few orders.
//!
//! Which of them are best depends only on how the second row rearranges the first. There are just
//! 12,096 ways, so each is worked out once, and remembered. The third row settles most ties.

use std::array;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fearless_simd::prelude::*;
use fearless_simd::u8x16;
use ninefold_core::{Grid, table};

use super::line::{Table, key, look_up};
use super::view::View;
use crate::Transform;
use crate::transform::{ORDERS, inverted};

/// The stack of each column. The spare bytes have one of their own.
const STACKS: Table = table!(16, |column| if column < 9 { column as u8 / 3 } else { 3 });

/// Each view, with the rows of each of its bands in each order.
static BANDS: [(usize, [usize; 3]); 36] =
    table!(36, |at| (at / 18, table!(3, |row| at % 18 / 6 * 3 + ORDERS[at % 6][row] as usize)));

/// For each [`way`], the smallest that the second row can read, once that is known. Every band asks
/// for this and only the best for their [`orders`], so it is kept apart, and stays in the cache.
static SECOND_ROWS: [AtomicU32; 512 * 216] = [const { AtomicU32::new(0) }; _];

/// The orders of the columns in which it reads so, each with its inverse.
type Orders = OnceLock<Vec<[Table; 2]>>;

fn orders(way: usize) -> &'static Orders {
    static KNOWN: [OnceLock<Box<[Orders]>>; 512] = [const { OnceLock::new() }; _];
    &KNOWN[way / 216].get_or_init(|| vec![OnceLock::new(); 216].into())[way % 216]
}

/// The transform to the minlex form, unless a box holds a digit twice. Every row and every column
/// must hold each digit.
#[inline(always)]
pub(super) fn to_minlex<S: Simd>(s: S, grid: &Grid, views: &[View; 2]) -> Option<Transform> {
    // In each view and row, the column of each digit. That of a blank is spare.
    let mut homes = [[[15; 16]; 9]; 2];
    for (row, values) in views[0].rows.iter().enumerate() {
        for (column, &value) in values[..9].iter().enumerate() {
            homes[0][row][usize::from(value % 16)] = column as u8;
            homes[1][column][usize::from(value % 16)] = row as u8;
        }
    }
    let (mut ways, mut seconds) = ([0; 36], [0; 36]);
    for (at, &(side, rows)) in BANDS.iter().enumerate() {
        let above = places(s, &views[side].rows[rows[1]], &homes[side][rows[0]]);
        ways[at] = way(above, places(s, &views[side].rows[rows[0]], &homes[side][rows[1]]))?;
        seconds[at] = match SECOND_ROWS[ways[at]].load(Relaxed) {
            0 => learn(ways[at], &above.to_array()),
            known => known,
        };
    }
    let least = seconds.into_iter().fold(u32::MAX, u32::min);
    let (mut best, mut smallest) = (Vec::with_capacity(16), u128::MAX);
    for at in (0..36).filter(|&at| seconds[at] == least) {
        let (side, rows) = BANDS[at];
        let orders = orders(ways[at]).wait();
        let above = places(s, &views[side].rows[rows[2]], &homes[side][rows[0]]);
        for order @ [columns, positions] in orders {
            let third =
                key(look_up(positions, above.swizzle_dyn(u8x16::load_array_ref(s, columns))));
            if third < smallest {
                smallest = third;
                best.clear();
            }
            best.extend((third == smallest).then_some((side, rows[0], order)));
        }
    }
    let completed = |&(side, top, [columns, positions]): &(usize, usize, &[Table; 2])| {
        let labels =
            array::from_fn(|value| (positions[usize::from(homes[side][top][value])] + 1) % 16);
        // No two rows begin alike, so their first cells put them in order.
        let first = |row: &u8| {
            labels[usize::from(views[side].rows[usize::from(*row)][usize::from(columns[0])])]
        };
        let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        bands.iter_mut().for_each(|band| band.sort_by_key(first));
        bands.sort_by_key(|band| first(&band[0]));
        let lines = [array::from_fn(|at| bands[at / 3][at % 3]), array::from_fn(|at| columns[at])];
        Transform::classic(side == 1, lines, labels)
    };
    best.iter().map(completed).min_by(|a, b| a.apply(grid).cmp(&b.apply(grid)))
}

/// For each digit of a `row`, the column that is its home in another.
#[inline(always)]
fn places<S: Simd>(s: S, row: &Table, homes: &Table) -> u8x16<S> {
    look_up(homes, u8x16::load_array_ref(s, row))
}

/// A number for the way in which the second row rearranges the first, unless a digit stays in its stack.
///
/// `above[c]` is the column of the first row that holds the digit in column `c` of the second, and
/// `below` is the other way round.
#[inline(always)]
fn way<S: Simd>(above: u8x16<S>, below: u8x16<S>) -> Option<usize> {
    let vector = |bytes: Table| u8x16::load_array(above.simd, bytes);
    let stacks = look_up(&STACKS, above);
    if stacks.simd_eq(vector(STACKS)).to_bitmask() % 512 != 0 {
        return None;
    }
    let goes_further = stacks.simd_eq(vector([2, 2, 2, 2, 2, 2, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0]));
    let earlier = below.swizzle_dyn(vector([0, 0, 1, 3, 3, 4, 6, 6, 7, 0, 0, 0, 0, 0, 0, 0]));
    let later = below.swizzle_dyn(vector([1, 2, 2, 4, 5, 5, 7, 8, 8, 0, 0, 0, 0, 0, 0, 0]));
    let arrivals = ARRIVALS[earlier.simd_gt(later).to_bitmask() as usize % 512];
    // By the stack that each digit goes to, and then by the order in which they arrive there.
    Some(goes_further.to_bitmask() as usize % 512 * 216 + usize::from(arrivals))
}

/// A number below 216 for the order within each of three stacks, from three comparisons in each.
static ARRIVALS: [u8; 512] = {
    const ORDER: [u8; 8] = [0, 2, 2, 4, 1, 3, 3, 5];
    table!(512, |bits| 36 * ORDER[bits / 64] + 6 * ORDER[bits / 8 % 8] + ORDER[bits % 8])
};

/// Works out the [`orders`] of a way and its second row, without the `4` that this begins with.
#[cold]
fn learn(way: usize, above: &Table) -> u32 {
    let (mut smallest, mut best) = (u32::MAX, Vec::new());
    promising_orders(above, |columns| {
        let positions = inverted(columns);
        let labels = columns[1..9].iter().map(|&it| positions[usize::from(above[usize::from(it)])]);
        let second = labels.fold(0, |key, label| key << 4 | u32::from(label));
        if second < smallest {
            smallest = second;
            best.clear();
        }
        best.extend((second == smallest).then_some([columns, positions]));
    });
    orders(way).get_or_init(|| best);
    SECOND_ROWS[way].store(smallest, Relaxed);
    smallest
}

/// Calls `each` with the column orders in which the second row begins with `456` or `457`.
fn promising_orders(above: &Table, mut each: impl FnMut(Table)) {
    for left in [0, 3, 6] {
        for order in ORDERS {
            let [a, b, c] = order.map(|at| left + at);
            let [d, e, third] = [a, b, c].map(|column| above[usize::from(column)]);
            let middle = d / 3 * 3;
            if e / 3 * 3 != middle {
                continue;
            }
            let (f, right) = (3 * middle + 3 - d - e, 9 - left - middle);
            for order in ORDERS {
                let [g, h, i] = order.map(|at| right + at);
                if third == f || third == g {
                    each([a, b, c, d, e, f, g, h, i, 9, 10, 11, 12, 13, 14, 15]);
                }
            }
        }
    }
}
