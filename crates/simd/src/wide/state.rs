//! The candidates of every lane, and their way from and to packed grids.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::branch::Branch;
use super::dock::Bits;
use super::packed::half_byte;
use super::plane::{Plane, nobody};
use crate::logic::{any, elsewhere, unions};

/// Where one digit can go in one box.
#[derive(Clone, Copy)]
pub(super) struct Places<S: Simd> {
    pub(super) rows: Lines<S>,
    pub(super) columns: Lines<S>,
    /// The digit is written in this box, where its one row and its one column cross.
    pub(super) placed: Plane<S>,
}

/// A plane for each row of a box, or for each column.
pub(super) type Lines<S> = [Plane<S>; 3];

/// A plane for each cell of a box, by row and column.
pub(super) type Cells<S> = [[Plane<S>; 3]; 3];

/// One box.
#[derive(Clone, Copy)]
pub(super) struct Square<S: Simd> {
    pub(super) digits: [Places<S>; 9],
    /// The cells that hold no digit yet.
    pub(super) open: Cells<S>,
}

/// 738 planes: 24 KB with 256 lanes, which fits the first-level cache.
///
/// ```text
///                                      lane  0 1 2 3 4 ... 255
/// boxes[b].digits[d].rows[0]                 1 0 1 1 0 ...  1    may d use the box's top row?
///                   .rows[1], [2]            ...
///                   .columns[0], [1], [2]    ...
///                   .placed                  0 1 0 0 1 ...  0
/// boxes[b].open[i][j]                        1 1 0 1 0 ...  1    is the cell still blank?
/// ```
///
/// Single candidates are not stored. Every rule strikes a digit from a whole line of a box, or
/// closes a whole cell, so a cell has a digit exactly where `rows[i] & columns[j] & open[i][j]`.
pub(super) struct State<S: Simd> {
    pub(super) boxes: [Square<S>; 9],
    /// Room for a sweep's working on one box: where each digit's lines cross, and the naked cells.
    pub(super) reach: [Cells<S>; 9],
    pub(super) naked: Cells<S>,
}

/// For each box, the other two in its band and then the other two in its stack.
pub(super) const ALONGSIDE: [[usize; 4]; 9] =
    nine!(|b| [b / 3 * 3 + (b + 1) % 3, b / 3 * 3 + (b + 2) % 3, (b + 3) % 9, (b + 6) % 9]);

/// The half byte of each cell, by box, row and column.
pub(super) static HALF_BYTES: [[[u8; 3]; 3]; 9] = {
    let mut table = [[[0; 3]; 3]; 9];
    let mut cell = 0;
    while cell < 81 {
        table[cell / 27 * 3 + cell % 9 / 3][cell / 9 % 3][cell % 3] = half_byte(cell) as u8;
        cell += 1;
    }
    table
};

impl<S: Simd> State<S> {
    #[inline(always)]
    pub(super) fn new(s: S) -> State<S> {
        let none = nobody(s);
        let places = Places { rows: [none; 3], columns: [none; 3], placed: none };
        let cells = [[none; 3]; 3];
        State {
            boxes: [Square { digits: [places; 9], open: cells }; 9],
            reach: [cells; 9],
            naked: cells,
        }
    }

    /// Takes in each lane's grid, with the first guess of its branch. Lanes in `fresh` forget what
    /// they knew; the others' grids must have grown from what [`State::store`] gave.
    #[simd]
    #[inline(never)]
    pub(super) fn load(&mut self, s: S, bits: &Bits<S>, fresh: Plane<S>) {
        let cells = bits.as_chunks::<4>().0;
        let guess = Branch::<S>::load(bits);
        let value = encode::<S>(guess.first_digit(s));
        for (b, (square, halves)) in self.boxes.iter_mut().zip(&HALF_BYTES).enumerate() {
            let decoded = three!(|i| three!(|j| {
                let guessed = guess.boxes[b] & guess.rows[i] & guess.columns[j];
                let mut cell = cells[usize::from(halves[i][j])];
                for bit in 0..4 {
                    cell[bit] |= value[bit] & guessed;
                }
                decode::<S>(cell)
            }));
            square.open = three!(|i| three!(|j| decoded[i][j][0]));
            for (index, digit) in square.digits.iter_mut().enumerate() {
                let (rows, columns) = unions(&three!(|i| three!(|j| decoded[i][j][index + 1])));
                // A digit that stands twice in the box is left with no row or no column.
                digit.rows = three!(|i| (digit.rows[i] | fresh) & !elsewhere(rows)[i]);
                digit.columns = three!(|j| (digit.columns[j] | fresh) & !elsewhere(columns)[j]);
                digit.placed = any(rows);
            }
        }
    }

    /// Gives out the digits that each lane has placed.
    #[simd]
    #[inline(never)]
    pub(super) fn store(&self, _: S, bits: &mut Bits<S>) {
        let cells = bits.as_chunks_mut::<4>().0;
        for (square, halves) in self.boxes.iter().zip(&HALF_BYTES) {
            for (i, halves) in halves.iter().enumerate() {
                let digits = &square.digits;
                let rows = nine!(|d| digits[d].rows[i] & digits[d].placed);
                three!(|j| cells[usize::from(halves[j])] =
                    encode::<S>(nine!(|d| rows[d] & digits[d].columns[j])));
            }
        }
    }
}

/// From the four bits of a value to one plane for each of the values 0 to 9.
#[inline(always)]
fn decode<S: Simd>([one, two, four, eight]: [Plane<S>; 4]) -> [Plane<S>; 10] {
    let low = [!(one | two), one & !two, two & !one, one & two];
    let high = four | eight;
    [
        low[0] & !high,
        low[1] & !high,
        low[2] & !four,
        low[3] & !four,
        low[0] & four,
        low[1] & four,
        low[2] & four,
        low[3] & four,
        eight & !one,
        eight & one,
    ]
}

/// From one plane for each digit to the four bits of its value.
#[inline(always)]
fn encode<S: Simd>([d1, d2, d3, d4, d5, d6, d7, d8, d9]: [Plane<S>; 9]) -> [Plane<S>; 4] {
    [d1 | d3 | d5 | d7 | d9, d2 | d3 | (d6 | d7), d4 | d5 | (d6 | d7), d8 | d9]
}
