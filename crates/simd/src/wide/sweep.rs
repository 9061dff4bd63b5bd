//! Propagation in every lane at once. A sweep visits each box, and in it each digit.

use fearless_simd::prelude::*;

use super::plane::{Plane, nobody};
use super::state::{ALONGSIDE, Places, Square, State};
use crate::logic::{allowed, any, repeated, unions};

/// No box shares a line with the one before it, so news crosses the grid a little sooner.
const ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

/// What a sweep saw in each lane. Where a caller ignores it, the compiler drops the work.
#[derive(Clone, Copy)]
pub(super) struct Outcome<S: Simd> {
    pub(super) dead: Plane<S>,
    pub(super) changed: Plane<S>,
    /// Some digit is not yet placed.
    pub(super) open: Plane<S>,
}

impl<S: Simd> State<S> {
    /// Applies all three rules.
    #[inline(always)]
    pub(super) fn sweep(&mut self, s: S) -> Outcome<S> {
        let (mut alive, mut changed, mut open) = (!nobody(s), nobody(s), nobody(s));
        let mut narrow = self.boxes[0].digits;
        for b in ORDER {
            for d in 0..9 {
                narrow[d] = self.narrowed(b, d);
            }
            let square = &mut self.boxes[b];
            let (naked, empty) = naked_cells(s, square, &narrow);
            alive &= !empty;
            for d in 0..9 {
                let Places { rows, columns, placed } = narrow[d];
                let crossing = three!(|i| three!(|j| rows[i] & columns[j]));
                let forced = any(three!(|i| any(three!(|j| crossing[i][j] & naked[i][j]))));
                let cells = three!(|i| three!(|j| {
                    crossing[i][j] & (naked[i][j] | square.open[i][j] & !forced | placed)
                }));
                let (old, new) = (square.digits[d], square.confine(d, &cells));
                // A digit that two cells insist on stays unplaced.
                alive &= any(new.rows) & (new.placed | !forced);
                open |= !new.placed;
                changed |= any(three!(
                    |k| (old.rows[k] ^ new.rows[k]) | (old.columns[k] ^ new.columns[k])
                ));
            }
        }
        Outcome { dead: !alive, changed, open }
    }

    /// Leaves out the search for cells with one candidate, which is nearly half the work.
    #[inline(always)]
    pub(super) fn quick_sweep(&mut self) {
        for b in ORDER {
            for d in 0..9 {
                let Places { rows, columns, placed } = self.narrowed(b, d);
                let square = &mut self.boxes[b];
                let cells =
                    three!(|i| three!(|j| rows[i] & columns[j] & (square.open[i][j] | placed)));
                square.confine(d, &cells);
            }
        }
    }

    /// The places of digit `d` in box `b` that the boxes alongside allow.
    #[inline(always)]
    fn narrowed(&self, b: usize, d: usize) -> Places<S> {
        let (own, [p, q, u, v]) = (&self.boxes[b].digits[d], ALONGSIDE[b]);
        let rows = allowed(&self.boxes[p].digits[d].rows, &self.boxes[q].digits[d].rows);
        let columns = allowed(&self.boxes[u].digits[d].columns, &self.boxes[v].digits[d].columns);
        Places {
            rows: three!(|i| own.rows[i] & rows[i]),
            columns: three!(|j| own.columns[j] & columns[j]),
            placed: own.placed,
        }
    }
}

impl<S: Simd> Square<S> {
    /// Leaves digit `d` only these cells, and places it if that is one.
    #[inline(always)]
    fn confine(&mut self, d: usize, cells: &[[Plane<S>; 3]; 3]) -> Places<S> {
        let (rows, columns) = unions(cells);
        let placed = !(repeated(rows) | repeated(columns));
        three!(|i| three!(|j| self.open[i][j] &= !(cells[i][j] & placed)));
        self.digits[d] = Places { rows, columns, placed };
        self.digits[d]
    }
}

/// The open cells with fewer than two candidates, and the lanes in which one has none.
#[inline(always)]
fn naked_cells<S: Simd>(
    s: S,
    square: &Square<S>,
    digits: &[Places<S>; 9],
) -> ([[Plane<S>; 3]; 3], Plane<S>) {
    let (mut naked, mut empty) = (square.open, nobody(s));
    for i in 0..3 {
        for j in 0..3 {
            let here =
                three!(|m| three!(|n| digits[m * 3 + n].rows[i] & digits[m * 3 + n].columns[j]));
            let thirds = three!(|m| any(here[m]));
            naked[i][j] &= !(any(three!(|m| repeated(here[m]))) | repeated(thirds));
            empty |= square.open[i][j] & !any(thirds);
        }
    }
    (naked, empty)
}
