//! Propagation in every lane at once. A sweep visits each box, and in it each digit.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::plane::{Plane, align_stack, nobody};
use super::state::{ALONGSIDE, Cells, Places, Square, State};
use crate::logic::{
    all, allowed, any, count_roughly, elsewhere, meet, or_both, repeated, unions, up_to_two,
};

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
        align_stack(s);
        let (mut alive, mut changed, mut open) = (!nobody(s), nobody(s), nobody(s));
        for b in ORDER {
            for d in 0..9 {
                self.narrow[d] = self.narrowed(b, d);
            }
            let (square, narrow, naked) = (&mut self.boxes[b], &self.narrow, &mut self.naked);
            alive &= !naked_cells::<S, WATCHED>(s, square, narrow, naked);
            // A copy can stay in registers.
            let mut blanks = square.open;
            for d in 0..9 {
                let forced = meet(narrow[d].rows, three!(|i| meet(narrow[d].columns, naked[i])));
                let cells = narrow[d].among(&three!(|i| three!(|j| {
                    let (cell, naked) = (blanks[i][j], naked[i][j]);
                    gate!(cell, forced, naked => cell & (naked | !forced))
                })));
                let (old, new) = (square.digits[d], narrow[d].confine(&cells, &mut blanks));
                square.digits[d] = new;
                // A digit that two cells insist on stays unplaced.
                alive = all([alive, any(new.rows), any(new.columns)]) & (new.placed | !forced);
                three!(|k| changed |= old.rows[k] ^ new.rows[k]);
                three!(|k| changed |= old.columns[k] ^ new.columns[k]);
            }
            square.open = blanks;
            open |= any(three!(|i| any(blanks[i])));
        }
        Outcome { dead: !alive, changed, open }
    }

    /// Leaves out the search for cells with one candidate, which is nearly half the work.
    #[simd]
    #[inline(never)]
    pub(super) fn quick_sweep(&mut self, s: S) {
        align_stack(s);
        for b in ORDER {
            let mut blanks = self.boxes[b].open;
            for d in 0..9 {
                let narrow = self.narrowed(b, d);
                self.boxes[b].digits[d] = narrow.confine(&narrow.among(&blanks), &mut blanks);
            }
            self.boxes[b].open = blanks;
        }
    }

    /// Applies the last rule, to the lines of each box. It finds too little to be worth a part in
    /// every sweep, so it waits until the other rules are at rest. Gives the lanes in which a line
    /// has too many digits of its own, and those that changed.
    #[simd]
    #[inline(never)]
    pub(super) fn fill_lines(&mut self, s: S) -> (Plane<S>, Plane<S>) {
        align_stack(s);
        let (mut alive, mut changed) = (!nobody(s), nobody(s));
        for Square { digits, .. } in &mut self.boxes {
            macro_rules! along {
                ($lines:ident) => {
                    three!(|k| {
                        let away = three!(|m| three!(|n| elsewhere(digits[m * 3 + n].$lines)[k]));
                        let [one, carry, two, four] = count_roughly(away);
                        // The other two lines need six digits, and can spare any more than that.
                        alive &= gate!(carry, two, four => four & (carry | two));
                        let has_room = or_both(one, [carry, two]);
                        nine!(|d| {
                            let (line, away) = (digits[d].$lines[k], away[d / 3][d % 3]);
                            let kept = gate!(line, away, has_room => line & (has_room | !away));
                            changed = gate!(changed, line, kept => changed | (line ^ kept));
                            digits[d].$lines[k] = kept;
                        });
                    });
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

impl<S: Simd> Places<S> {
    /// Those of `cells` that are on its lines.
    #[inline(always)]
    pub(super) fn among(&self, cells: &Cells<S>) -> Cells<S> {
        three!(|i| three!(|j| all([self.rows[i], self.columns[j], cells[i][j]])))
    }

    /// Leaves a digit that is not yet placed only these `cells`, and places it if that is one.
    #[inline(always)]
    fn confine(&self, cells: &Cells<S>, open: &mut Cells<S>) -> Places<S> {
        let (rows, columns) = unions(cells);
        let placed = !(repeated(rows) | repeated(columns));
        three!(|i| three!(|j| {
            let (was_open, row, column) = (open[i][j], rows[i] & placed, columns[j]);
            open[i][j] = gate!(was_open, row, column => was_open & !(row & column));
        }));
        Places {
            rows: three!(|i| or_both(rows[i], [self.rows[i], self.placed])),
            columns: three!(|j| or_both(columns[j], [self.columns[j], self.placed])),
            placed,
        }
    }
}

/// Finds the open cells with fewer than two candidates. If `WATCHED`, it also gives the lanes in
/// which one has none, and notes the pairs and the small cells.
#[inline(always)]
fn naked_cells<S: Simd, const WATCHED: bool>(
    s: S,
    square: &mut Square<S>,
    digits: &[Places<S>; 9],
    naked: &mut Cells<S>,
) -> Plane<S> {
    let mut empty = nobody(s);
    for i in 0..3 {
        let rows = nine!(|d| digits[d].rows[i]);
        for j in 0..3 {
            let here = nine!(|d| rows[d] & digits[d].columns[j]);
            if WATCHED {
                let [one, carry, two, four] =
                    count_roughly(three!(|m| three!(|n| here[m * 3 + n])));
                naked[i][j] = square.open[i][j] & !any([carry, two, four]);
                square.small[i][j] = square.open[i][j] & !or_both(four, [carry, two]);
                square.pairs[i][j] = square.small[i][j] & !one;
                empty |= square.pairs[i][j] & naked[i][j];
            } else {
                naked[i][j] = square.open[i][j] & !up_to_two(here)[1];
            }
        }
    }
    empty
}
