//! The branch that travels with each lane's grid.

use fearless_simd::prelude::*;

use super::dock::Bits;
use super::packed::{BRANCH_CELL_BIT, BRANCH_DIGITS_BIT};
use super::plane::{Plane, nobody};
use super::state::encode;

/// Each lane's cell to guess, and the digits to try there.
pub(super) struct Branch<S: Simd> {
    /// The number of the cell's half byte, lowest bit first.
    pub(super) cell: [Plane<S>; 8],
    pub(super) digits: [Plane<S>; 9],
}

impl<S: Simd> Branch<S> {
    #[inline(always)]
    pub(super) fn none(s: S) -> Branch<S> {
        Branch { cell: [nobody(s); 8], digits: [nobody(s); 9] }
    }

    /// Gives the `stuck` lanes this branch, and the others nothing to try.
    #[inline(always)]
    pub(super) fn store(&self, stuck: Plane<S>, bits: &mut Bits<S>) {
        bits[BRANCH_CELL_BIT..][..8].copy_from_slice(&self.cell);
        nine!(|d| bits[BRANCH_DIGITS_BIT + d] = self.digits[d] & stuck);
    }

    /// Writes the smallest digit of each lane's branch, if it has one, into its cell.
    #[inline(always)]
    pub(super) fn take_first(s: S, bits: &mut Bits<S>) {
        let mut smaller = nobody(s);
        let digit = encode::<S>(nine!(|d| {
            let first = bits[BRANCH_DIGITS_BIT + d] & !smaller;
            smaller |= first;
            first
        }));
        let low: [_; 8] = one_hot(s, &bits[BRANCH_CELL_BIT..][..3]);
        let high: [_; 11] = one_hot(s, &bits[BRANCH_CELL_BIT + 3..][..4]);
        for (eight_cells, high) in bits.as_chunks_mut::<4>().0[..81].chunks_mut(8).zip(high) {
            for (cell, low) in eight_cells.iter_mut().zip(low) {
                for bit in 0..4 {
                    cell[bit] |= digit[bit] & high & low;
                }
            }
        }
    }
}

/// For each value below `N`, the lanes in which `number` has it.
#[inline(always)]
fn one_hot<S: Simd, const N: usize>(s: S, number: &[Plane<S>]) -> [Plane<S>; N] {
    let mut lanes = [!nobody(s); N];
    for (bit, &set) in number.iter().enumerate() {
        for value in 0..N {
            lanes[value] &= if value >> bit & 1 == 1 { set } else { !set };
        }
    }
    lanes
}
