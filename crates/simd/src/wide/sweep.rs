//! Propagation in every lane at once. A sweep visits each box, and in it each digit.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::plane::{Plane, nobody};
use super::state::{ALONGSIDE, Places, Square, State};
use crate::logic::{allowed, any, count, crowded_out, elsewhere, repeated, unions};

/// No box shares a line with the one before it, so news crosses the grid a little sooner.
const ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

/// What a sweep saw in each lane.
#[derive(Clone, Copy)]
pub(super) struct Outcome<S: Simd> {
    pub(super) dead: Plane<S>,
    pub(super) changed: Plane<S>,
    /// Some digit is not yet placed.
    pub(super) open: Plane<S>,
}

impl<S: Simd> State<S> {
    /// Applies the first three rules.
    #[simd]
    #[inline(never)]
    pub(super) fn sweep(&mut self, s: S) {
        self.apply_rules::<false>(s);
    }

    /// Also says what became of each lane, and notes the sizes of the cells.
    #[simd]
    #[inline(never)]
    pub(super) fn watched_sweep(&mut self, s: S) -> Outcome<S> {
        self.apply_rules::<true>(s)
    }

    /// Where the caller ignores the outcome, the compiler drops the work for it.
    #[inline(always)]
    fn apply_rules<const WATCHED: bool>(&mut self, s: S) -> Outcome<S> {
        let (mut alive, mut changed, mut open) = (!nobody(s), nobody(s), nobody(s));
        for b in ORDER {
            for d in 0..9 {
                self.narrow[d] = self.narrowed(b, d);
            }
            let (square, narrow) = (&mut self.boxes[b], &self.narrow);
            let (naked, empty) = naked_cells::<S, WATCHED>(s, square, narrow);
            alive &= !empty;
            for d in 0..9 {
                let Places { rows, columns, placed } = narrow[d];
                let forced = any(three!(|i| rows[i] & any(three!(|j| columns[j] & naked[i][j]))));
                let cells = three!(|i| three!(|j| {
                    rows[i] & (columns[j] & (naked[i][j] | square.open[i][j] & !forced | placed))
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
    #[simd]
    #[inline(never)]
    pub(super) fn quick_sweep(&mut self, _: S) {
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

    /// Applies the last rule, to the lines of each box. It finds too little to be worth a part in
    /// every sweep, so it waits until the other rules are at rest. Gives the lanes in which a line
    /// has too many digits of its own, and those that changed.
    #[simd]
    #[inline(never)]
    pub(super) fn fill_lines(&mut self, s: S) -> (Plane<S>, Plane<S>) {
        let (mut alive, mut changed) = (!nobody(s), nobody(s));
        for Square { digits, .. } in &mut self.boxes {
            macro_rules! along {
                ($lines:ident) => {
                    let mut has_room = [nobody(s); 3];
                    for k in 0..3 {
                        let [one, two, four, eight] =
                            count(three!(|m| three!(|n| elsewhere(digits[m * 3 + n].$lines)[k])));
                        // The other two lines need six digits, and can spare any more than that.
                        alive &= eight | four & two;
                        has_room[k] = eight | one;
                    }
                    for digit in digits.iter_mut() {
                        let lost = crowded_out(digit.$lines, has_room);
                        three!(|k| digit.$lines[k] ^= lost[k]);
                        changed |= any(lost);
                    }
                };
            }
            along!(rows);
            along!(columns);
        }
        (!alive, changed)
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
        three!(|i| three!(|j| self.open[i][j] &= !((rows[i] & placed) & columns[j])));
        self.digits[d] = Places { rows, columns, placed };
        self.digits[d]
    }
}

/// The open cells with fewer than two candidates. If `WATCHED`, it also gives the lanes in which
/// one has none, and notes the pairs and the small cells.
#[inline(always)]
fn naked_cells<S: Simd, const WATCHED: bool>(
    s: S,
    square: &mut Square<S>,
    digits: &[Places<S>; 9],
) -> ([[Plane<S>; 3]; 3], Plane<S>) {
    let (mut naked, mut empty) = ([[nobody(s); 3]; 3], nobody(s));
    for i in 0..3 {
        for j in 0..3 {
            let here =
                three!(|m| three!(|n| digits[m * 3 + n].rows[i] & digits[m * 3 + n].columns[j]));
            if WATCHED {
                let [one, two, four, eight] = count(here);
                square.small[i][j] = square.open[i][j] & !(four | eight);
                square.pairs[i][j] = square.small[i][j] & !one;
                naked[i][j] = square.small[i][j] & !two;
                empty |= naked[i][j] & !one;
            } else {
                let thirds = three!(|m| any(here[m]));
                let several = any(three!(|m| repeated(here[m]))) | repeated(thirds);
                naked[i][j] = square.open[i][j] & !several;
            }
        }
    }
    (naked, empty)
}
