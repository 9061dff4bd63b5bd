//! The branch that travels with each lane's grid.

use fearless_simd::prelude::*;

use super::dock::Bits;
use super::packed::{BOX_BITS, COLUMN_BITS, DIGIT_BITS, ROW_BITS};
use super::plane::{Plane, nobody};
use crate::logic::anywhere;

/// Each lane's cell to guess, by box and by row and column there, and the digits to try in it.
pub(super) struct Branch<S: Simd> {
    pub(super) boxes: [Plane<S>; 9],
    pub(super) rows: [Plane<S>; 3],
    pub(super) columns: [Plane<S>; 3],
    /// The strong digits, and then the rest.
    pub(super) digits: [[Plane<S>; 9]; 2],
}

impl<S: Simd> Branch<S> {
    #[inline(always)]
    pub(super) fn load(bits: &Bits<S>) -> Branch<S> {
        Branch {
            boxes: nine!(|b| bits[BOX_BITS + b]),
            rows: three!(|i| bits[ROW_BITS + i]),
            columns: three!(|j| bits[COLUMN_BITS + j]),
            digits: [nine!(|d| bits[DIGIT_BITS + d]), nine!(|d| bits[DIGIT_BITS + 9 + d])],
        }
    }

    /// For each digit, the lanes that try it first.
    #[inline(always)]
    pub(super) fn first_digit(&self, s: S) -> [Plane<S>; 9] {
        let [strong, rest] = self.digits;
        let has_strong = anywhere(&three!(|m| three!(|n| strong[m * 3 + n])));
        first_of(s, nine!(|d| strong[d] | rest[d] & !has_strong))
    }

    /// Gives the `stuck` lanes this branch, and the others nothing to try.
    #[inline(always)]
    pub(super) fn store(&self, stuck: Plane<S>, bits: &mut Bits<S>) {
        nine!(|b| bits[BOX_BITS + b] = self.boxes[b]);
        three!(|i| bits[ROW_BITS + i] = self.rows[i]);
        three!(|j| bits[COLUMN_BITS + j] = self.columns[j]);
        for (bit, &digit) in bits[DIGIT_BITS..].iter_mut().zip(self.digits.as_flattened()) {
            *bit = digit & stuck;
        }
    }

    /// Leaves every lane nothing to try.
    #[inline(always)]
    pub(super) fn clear(s: S, bits: &mut Bits<S>) {
        bits[DIGIT_BITS..][..2 * 9].fill(nobody(s));
    }
}

/// Leaves each lane in only the first of the planes that it is in.
#[inline(always)]
pub(super) fn first_of<S: Simd>(s: S, planes: [Plane<S>; 9]) -> [Plane<S>; 9] {
    let mut taken = nobody(s);
    nine!(|n| {
        let first = planes[n] & !taken;
        taken |= first;
        first
    })
}
