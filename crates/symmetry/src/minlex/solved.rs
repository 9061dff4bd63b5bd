//! A short cut through the first band of a full grid.
//!
//! Any row can be made to read `123456789`, in all 1,296 column orders, so the first row rules
//! nothing out. But of the three digits below a stack, two stand in one other stack of the first
//! row, and so the second row can always be made to begin with `45`. That leaves few orders.
//!
//! Which of them are best depends only on how the second row rearranges the first. There are just
//! 12,096 ways, so each is worked out once, and remembered. The third row settles most ties.

use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::u8x16;
use ninefold_core::table;

use super::arrangement::Arrangement;
use super::line::{Table, key, look_up};
use super::view::View;
use crate::transform::{ORDERS, inverted};

/// The stack of each column. The spare bytes have one of their own.
const STACKS: Table = table!(16, |column| if column < 9 { column as u8 / 3 } else { 3 });

/// The smallest that a second row can read, and the orders of the columns in which it does, each
/// with its inverse.
type Orders = (u64, Vec<[Table; 2]>);

/// The arrangements that give the smallest first band, unless a box holds a digit twice. Every row
/// and every column must hold each digit.
#[inline(always)]
pub(super) fn openings<S: Simd>(s: S, views: &[View; 2]) -> Option<Vec<Arrangement<S>>> {
    // In each view and row, the column of each digit. That of a blank is spare.
    let mut homes = [[[15; 16]; 9]; 2];
    for (row, values) in views[0].rows.iter().enumerate() {
        for (column, &value) in values[..9].iter().enumerate() {
            homes[0][row][usize::from(value % 16)] = column as u8;
            homes[1][column][usize::from(value % 16)] = row as u8;
        }
    }
    let (mut bands, mut smallest) = (Vec::with_capacity(36), u64::MAX);
    for (side, view) in views.iter().enumerate() {
        for top in [0, 3, 6] {
            for order in ORDERS {
                let rows = order.map(|row| top + usize::from(row));
                let above = places(s, &view.rows[rows[1]], &homes[side][rows[0]]);
                let below = places(s, &view.rows[rows[0]], &homes[side][rows[1]]);
                let orders = best_orders(above, below)?;
                smallest = smallest.min(orders.0);
                bands.push((side, rows, orders));
            }
        }
    }
    let leaders = bands.iter().filter(move |(.., orders)| orders.0 == smallest);
    let (mut best, mut smallest) = (Vec::with_capacity(16), u128::MAX);
    for &(side, rows, (_, orders)) in leaders {
        let above = places(s, &views[side].rows[rows[2]], &homes[side][rows[0]]);
        for [columns, positions] in orders {
            let third =
                key(look_up(positions, above.swizzle_dyn(u8x16::load_array_ref(s, columns))));
            if third < smallest {
                smallest = third;
                best.clear();
            }
            best.extend((third == smallest).then_some((side, rows, columns)));
        }
    }
    let mut openings = Vec::with_capacity(16);
    for (side, rows, columns) in best {
        let mut opening = Arrangement::new(s, side == 1, *columns.first_chunk()?);
        for row in rows {
            opening.push_row(row as u8, &views[side]);
        }
        openings.push(opening);
    }
    Some(openings)
}

/// For each digit of a `row`, the column that is its home in another.
#[inline(always)]
fn places<S: Simd>(s: S, row: &Table, homes: &Table) -> u8x16<S> {
    look_up(homes, u8x16::load_array_ref(s, row))
}

/// `above[c]` is the column of the first row that holds the digit in column `c` of the second, and
/// `below` is the other way round. There are no orders if a digit stays in its stack.
#[inline(always)]
fn best_orders<S: Simd>(above: u8x16<S>, below: u8x16<S>) -> Option<&'static Orders> {
    // By the stack that each digit goes to, and then by the order in which they arrive there.
    static KNOWN: [OnceLock<Vec<OnceLock<Orders>>>; 512] = [const { OnceLock::new() }; 512];
    let vector = |bytes: Table| u8x16::load_array(above.simd, bytes);
    let stacks = look_up(&STACKS, above);
    if stacks.simd_eq(vector(STACKS)).to_bitmask() % 512 != 0 {
        return None;
    }
    let goes_further = stacks.simd_eq(vector([2, 2, 2, 2, 2, 2, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0]));
    let earlier = below.swizzle_dyn(vector([0, 0, 1, 3, 3, 4, 6, 6, 7, 0, 0, 0, 0, 0, 0, 0]));
    let later = below.swizzle_dyn(vector([1, 2, 2, 4, 5, 5, 7, 8, 8, 0, 0, 0, 0, 0, 0, 0]));
    let arrivals = ARRIVALS[earlier.simd_gt(later).to_bitmask() as usize % 512];
    let known =
        KNOWN[goes_further.to_bitmask() as usize % 512].get_or_init(|| vec![OnceLock::new(); 216]);
    Some(known[usize::from(arrivals)].get_or_init(|| work_out(&above.to_array())))
}

/// A number below 216 for the order within each of three stacks, from three comparisons in each.
static ARRIVALS: [u8; 512] = {
    const ORDER: [u8; 8] = [0, 2, 2, 4, 1, 3, 3, 5];
    table!(512, |bits| 36 * ORDER[bits / 64] + 6 * ORDER[bits / 8 % 8] + ORDER[bits % 8])
};

#[cold]
fn work_out(above: &Table) -> Orders {
    let (mut smallest, mut orders) = (u64::MAX, Vec::new());
    promising_orders(above, |columns| {
        let positions = inverted(columns);
        let labels = columns[..9].iter().map(|&it| positions[usize::from(above[usize::from(it)])]);
        let second = labels.fold(0, |key, label| key << 4 | u64::from(label));
        if second < smallest {
            smallest = second;
            orders.clear();
        }
        orders.extend((second == smallest).then_some([columns, positions]));
    });
    (smallest, orders)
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
