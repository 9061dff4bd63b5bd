//! A short cut through the first two rows of a full grid.
//!
//! Any row can be made to read `123456789`, in all 1,296 column orders, so the first row rules
//! nothing out. But of the three digits below a stack, two stand in one other stack of the first
//! row, and so the second row can always be made to begin with `45`. That leaves few orders.
//!
//! Which of them are best depends only on how the second row rearranges the first. There are just
//! 12,096 ways, so each is worked out once, and remembered.

use std::array;
use std::sync::OnceLock;

use super::view::View;
use crate::transform::{ORDERS, inverted};

/// A way to begin: the first two rows, and the order of the columns.
pub(super) struct Opening {
    pub(super) transposed: bool,
    pub(super) rows: [u8; 2],
    pub(super) columns: [u8; 9],
}

/// The openings that give the smallest first two rows.
pub(super) fn openings(views: &[View; 2]) -> Vec<Opening> {
    let mut best = Vec::with_capacity(16);
    let mut smallest = u64::MAX;
    for (view, transposed) in views.iter().zip([false, true]) {
        let rows: [_; 9] = array::from_fn(|row| digits(view, row));
        let homes = rows.map(inverted);
        let places = |of: u8, within: u8| {
            rows[usize::from(of)].map(|digit| homes[usize::from(within)][usize::from(digit)])
        };
        for rows @ [first, second] in row_pairs() {
            let (key, orders) = best_orders(&places(second, first), &places(first, second));
            if *key < smallest {
                smallest = *key;
                best.clear();
            }
            if *key == smallest {
                best.extend(orders.iter().map(|&columns| Opening { transposed, rows, columns }));
            }
        }
    }
    best
}

/// The smallest that a second row can read, and the orders of the columns in which it does.
type Orders = (u64, Vec<[u8; 9]>);

/// `above[c]` is the column of the first row that holds the digit in column `c` of the second, and
/// `below` is the other way round.
#[inline]
fn best_orders(above: &[u8; 9], below: &[u8; 9]) -> &'static Orders {
    // By the stack that each digit goes to, and then by the order in which they arrive there.
    static KNOWN: [OnceLock<Vec<OnceLock<Orders>>>; 512] = [const { OnceLock::new() }; 512];
    let goes_further = |column: usize| above[column] >= [6, 3, 3][column / 3];
    let stacks = (0..9).fold(0, |bits, column| 2 * bits + usize::from(goes_further(column)));
    let arrivals = below.as_chunks().0.iter().fold(0, |number, [a, b, c]| {
        6 * number + 2 * (usize::from(a > b) + usize::from(a > c)) + usize::from(b > c)
    });
    KNOWN[stacks].get_or_init(|| vec![OnceLock::new(); 216])[arrivals].get_or_init(|| {
        let mut orders = Vec::new();
        promising_orders(above, |columns| orders.push(columns));
        let keys = orders.iter().map(|&columns| second_row(above, columns));
        let smallest = keys.min().expect("the second row can begin with 45");
        orders.retain(|&columns| second_row(above, columns) == smallest);
        (smallest, orders)
    })
}

/// The digits of a full row, counted from 0.
fn digits(view: &View, row: usize) -> [u8; 9] {
    array::from_fn(|column| view.rows[row][column] - 1)
}

/// The 18 ways to take two rows of one band in order.
fn row_pairs() -> impl Iterator<Item = [u8; 2]> {
    [0, 3, 6]
        .into_iter()
        .flat_map(|top| ORDERS.map(|[first, second, _]| [top + first, top + second]))
}

/// Calls `each` with the column orders in which the second row begins with `456` or `457`.
fn promising_orders(above: &[u8; 9], mut each: impl FnMut([u8; 9])) {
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
                    each([a, b, c, d, e, f, g, h, i]);
                }
            }
        }
    }
}

/// A number that orders second rows as they would read under a first row of `123456789`.
fn second_row(above: &[u8; 9], columns: [u8; 9]) -> u64 {
    let positions = inverted(columns);
    let labels: [u8; 9] =
        array::from_fn(|at| positions[usize::from(above[usize::from(columns[at])])]);
    labels.into_iter().fold(0, |key, label| key << 4 | u64::from(label))
}
