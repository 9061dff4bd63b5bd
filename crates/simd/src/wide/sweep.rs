//! Propagation in every lane at once. A sweep visits each box, and in it each digit.

use std::sync::atomic::{Ordering, compiler_fence};

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::plane::{Plane, everybody, nobody};
use super::state::{ALONGSIDE, Cells, Lines, Places, Square, State};
use crate::gate::has_gates;
use crate::logic::{
    all, allowed, any, anywhere, count_roughly, elsewhere, meet, or_both, repeated, twice, unions,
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

/// A sweep that leaves out the search for cells with one candidate, which is nearly half the work.
pub(super) const QUICK: u8 = 0;
/// Its outcome has only the lanes that die because two such cells insist on one digit.
pub(super) const FULL: u8 = 1;
/// A quick sweep that also says what became of each lane.
pub(super) const WATCHED: u8 = 2;

impl<S: Simd> State<S> {
    /// Applies the first three rules.
    #[simd]
    #[inline(never)]
    pub(super) fn sweep<const KIND: u8>(&mut self, s: S) -> Outcome<S> {
        let everybody = everybody(s);
        let (mut alive, mut changed, mut open) = (everybody, nobody(s), nobody(s));
        // A copy of a box's open cells can stay in registers, if there are enough.
        let in_place = has_few_registers::<S>();
        for b in ORDER {
            if KIND == FULL {
                self.find_naked_cells(b);
            }
            let mut copy = self.boxes[b].open;
            for d in 0..9 {
                let blanks = if in_place { &self.boxes[b].open } else { &copy };
                let placed = self.boxes[b].digits[d].placed;
                let (cells, forced) = if KIND == FULL {
                    self.cells_left(d, blanks, placed)
                } else {
                    let (rows, columns) = self.narrowed(b, d);
                    read_again::<S>();
                    let cells =
                        three!(|i| three!(|j| all([rows[i], columns[j], blanks[i][j] | placed])));
                    (cells, nobody(s))
                };
                let ((rows, columns), square) = (unions(&cells), &mut self.boxes[b]);
                let placed = everybody ^ (repeated(rows) | repeated(columns));
                alive &= placed | !forced;
                read_again::<S>();
                let blanks = if in_place { &mut square.open } else { &mut copy };
                three!(|i| three!(|j| {
                    let (blank, cell) = (blanks[i][j], cells[i][j]);
                    blanks[i][j] = gate!(blank, cell, placed => blank & !(cell & placed));
                }));
                if KIND == WATCHED {
                    alive &= any(rows);
                    three!(|k| changed |= square.digits[d].rows[k] ^ rows[k]);
                    three!(|k| changed |= square.digits[d].columns[k] ^ columns[k]);
                }
                square.digits[d] = Places { rows, columns, placed };
            }
            if !in_place {
                self.boxes[b].open = copy;
            }
            if KIND == WATCHED {
                open |= anywhere(&self.boxes[b].open);
            }
        }
        Outcome { dead: !alive, changed, open }
    }

    /// Notes where the digits of box `b` reach, and the open cells that fewer than two do.
    #[inline(always)]
    fn find_naked_cells(&mut self, b: usize) {
        for d in 0..9 {
            let (rows, columns) = self.narrowed(b, d);
            self.reach[d] = three!(|i| three!(|j| rows[i] & columns[j]));
        }
        for i in 0..3 {
            for j in 0..3 {
                let here = three!(|m| three!(|n| self.reach[m * 3 + n][i][j]));
                self.naked[i][j] = self.boxes[b].open[i][j] & !twice(&here);
            }
        }
    }

    /// The cells that digit `d` can take in the box at hand, and the lanes in which a naked cell
    /// forces it. A digit that is `placed` keeps the one cell that it reaches.
    #[inline(always)]
    fn cells_left(&self, d: usize, blanks: &Cells<S>, placed: Plane<S>) -> (Cells<S>, Plane<S>) {
        let reach = self.reach[d];
        let forced = any(three!(|i| meet(reach[i], self.naked[i])));
        read_again::<S>();
        let cells = three!(|i| three!(|j| {
            let (cell, blank, naked) = (reach[i][j], blanks[i][j], self.naked[i][j]);
            let free = gate!(blank, forced, naked => blank & !forced | naked);
            gate!(cell, free, placed => cell & (free | placed))
        }));
        (cells, forced)
    }

    /// Applies the last rule, to the lines of each box. It finds too little to be worth a part in
    /// every sweep, so it waits until the other rules are at rest. Gives the lanes in which a line
    /// has too many digits of its own, and those that changed.
    #[simd]
    #[inline(never)]
    pub(super) fn fill_lines(&mut self, s: S) -> (Plane<S>, Plane<S>) {
        let everybody = everybody(s);
        let (mut alive, mut changed) = (everybody, nobody(s));
        for Square { digits, .. } in &mut self.boxes {
            macro_rules! along {
                ($lines:ident) => {
                    three!(|k| {
                        let away = three!(|m| three!(|n| elsewhere(digits[m * 3 + n].$lines)[k]));
                        let [one, carry, two, four] = count_roughly(away);
                        // The other two lines need six digits, and can spare any more than that.
                        alive &= gate!(carry, two, four => four & (carry | two));
                        let is_full = everybody ^ or_both(one, [carry, two]);
                        nine!(|d| {
                            let (line, away) = (digits[d].$lines[k], away[d / 3][d % 3]);
                            let kept = gate!(line, away, is_full => line & !(away & is_full));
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

    /// The rows and the columns of digit `d` in box `b` that the boxes alongside allow.
    #[inline(always)]
    fn narrowed(&self, b: usize, d: usize) -> (Lines<S>, Lines<S>) {
        let (own, [p, q, u, v]) = (&self.boxes[b].digits[d], ALONGSIDE[b]);
        let rows = allowed(&self.boxes[p].digits[d].rows, &self.boxes[q].digits[d].rows);
        let columns = allowed(&self.boxes[u].digits[d].columns, &self.boxes[v].digits[d].columns);
        (three!(|i| own.rows[i] & rows[i]), three!(|j| own.columns[j] & columns[j]))
    }
}

/// Until AVX-512, x86 has only sixteen.
const fn has_few_registers<S: Simd>() -> bool {
    cfg!(target_arch = "x86_64") && !has_gates::<Plane<S>>()
}

/// Makes the compiler read planes from the state again, which is free. Otherwise it holds on to
/// them, and for want of registers copies them to the stack.
#[inline(always)]
fn read_again<S: Simd>() {
    if has_few_registers::<S>() {
        compiler_fence(Ordering::SeqCst);
    }
}
