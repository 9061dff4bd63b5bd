//! Propagation in every lane at once. A sweep visits each box, and in it each digit.

use std::sync::atomic::{Ordering, compiler_fence};

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::plane::{Plane, everybody, nobody};
use super::state::{ALONGSIDE, Lines, Square, State};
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
        // Loads and stores take longer than the logic does. So of a box's open cells, as many rows as
        // there is room for stay in registers.
        let has_few = has_few_registers::<S>();
        let (held, all_set) = if has_few { (1, !nobody(s)) } else { (3, everybody) };
        for b in ORDER {
            if KIND == FULL {
                self.find_naked_cells(b);
            }
            let mut copy = self.boxes[b].open;
            for d in 0..9 {
                // A full sweep has narrowed the lines already. Each kind compiles only what it uses.
                let (reach, (rows, columns)) = (self.reach[d], self.narrowed(b, d));
                let forced = any(three!(|i| meet(reach[i], self.naked[i])));
                let forced = if KIND == FULL { forced } else { nobody(s) };
                read_again::<S>();
                // A digit that is placed keeps its cell, and one that is forced takes only a naked one.
                let placed = self.boxes[b].digits[d].placed;
                let cells = three!(|i| {
                    let blanks = if i < held { &copy[i] } else { &self.boxes[b].open[i] };
                    let row = three!(|j| {
                        let (cell, mut free, naked) = (reach[i][j], blanks[j], self.naked[i][j]);
                        if KIND == FULL {
                            free = gate!(free, forced, naked => free & !forced | naked);
                            gate!(cell, free, placed => cell & (free | placed))
                        } else {
                            all([rows[i], columns[j], free | placed])
                        }
                    });
                    read_again::<S>();
                    row
                });
                let ((rows, columns), square) = (unions(&cells), &mut self.boxes[b]);
                let digit = &mut square.digits[d];
                if KIND == WATCHED {
                    alive &= any(rows);
                    three!(|k| changed |= digit.rows[k] ^ rows[k]);
                    three!(|k| changed |= digit.columns[k] ^ columns[k]);
                }
                (digit.rows, digit.columns) = (rows, columns);
                read_again::<S>();
                let placed = all_set ^ (repeated(rows) | repeated(columns));
                (digit.placed, alive) = (placed, alive & (placed | !forced));
                three!(|i| three!(|j| {
                    let row = if i < held { &mut copy[i] } else { &mut square.open[i] };
                    // With few registers, the cells have had to make room.
                    let (blank, cell) = (row[j], if has_few { columns[j] } else { cells[i][j] });
                    let placed = if has_few { rows[i] & placed } else { placed };
                    row[j] = gate!(blank, cell, placed => blank & !(cell & placed));
                }));
            }
            self.boxes[b].open[..held].copy_from_slice(&copy[..held]);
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
                    let is_full = three!(|k| {
                        let away = three!(|m| three!(|n| elsewhere(digits[m * 3 + n].$lines)[k]));
                        let [one, carry, two, four] = count_roughly(away);
                        // The other two lines need six digits, and can spare any more than that.
                        alive &= gate!(carry, two, four => four & (carry | two));
                        read_again::<S>();
                        everybody ^ or_both(one, [carry, two])
                    });
                    for digit in &mut *digits {
                        let away = elsewhere(digit.$lines);
                        digit.$lines = three!(|k| {
                            let (line, away, is_full) = (digit.$lines[k], away[k], is_full[k]);
                            let kept = gate!(line, away, is_full => line & !(away & is_full));
                            changed = gate!(changed, line, kept => changed | (line ^ kept));
                            kept
                        });
                        read_again::<S>();
                    }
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
