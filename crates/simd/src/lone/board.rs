//! One puzzle's candidates, with the vectors laid across its boxes.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16};
use fearless_simd_macros::simd;
use ninefold_core::{Candidates, Cell, Digit, Grid};

use crate::logic::{allowed, any, anywhere, elsewhere, repeated, unions};

/// Nine vectors, one for each place in a box. A 16-bit lane holds one box's candidates there.
///
/// ```text
/// lane          0    1    2    3  4    5    6    7  8    9    10   11 12 .. 15
/// box           1    2    3    -  4    5    6    -  7    8    9    -  -     -
/// cells[0][0]   r1c1 r1c4 r1c7    r4c1 r4c4 r4c7    r7c1 r7c4 r7c7
/// cells[0][1]   r1c2 r1c5 r1c8    r4c2 r4c5 r4c8    r7c2 r7c5 r7c8
/// ...
/// cells[2][2]   r3c3 r3c6 r3c9    r6c3 r6c6 r6c9    r9c3 r9c6 r9c9
/// ```
///
/// A band fills 64 bits, so one shuffle brings each box its neighbour. The spare lanes are zero.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Board([[[u16; 16]; 3]; 3]);

pub(super) type Cells<S> = [[u16x16<S>; 3]; 3];

/// The lanes that hold a box.
const BOXES: u64 = 0x777;

/// Where propagation leaves a board.
pub(super) enum Verdict {
    Dead,
    Solved,
    Stuck,
}

/// The cell's row and column within its box, and that box's lane.
#[inline(always)]
const fn place_of(cell: Cell) -> (usize, usize, usize) {
    (cell.row() % 3, cell.column() % 3, cell.row() / 3 * 4 + cell.column() / 3)
}

/// The lane of each box.
const LANES: [usize; 9] = nine!(|b| b + b / 3);

/// The index of a box's first cell.
#[inline(always)]
const fn corner_of(b: usize) -> usize {
    b / 3 * 27 + b % 3 * 3
}

impl Board {
    #[inline(always)]
    pub(super) fn new(grid: &Grid) -> Board {
        const MASKS: [u16; 16] = [0x1ff, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
        let mut board = Board([[[0; 16]; 3]; 3]);
        for (b, lane) in LANES.into_iter().enumerate() {
            let values = &grid.values()[corner_of(b)..];
            three!(
                |i| three!(|j| board.0[i][j][lane] = MASKS[usize::from(values[i * 9 + j] % 16)])
            );
        }
        board
    }

    pub(super) fn of_marks(puzzle: &ninefold_core::Board) -> Board {
        let mut board = Board([[[0; 16]; 3]; 3]);
        for cell in Cell::ALL {
            let (i, j, lane) = place_of(cell);
            board.0[i][j][lane] = puzzle.allowed(cell).bits() as u16;
        }
        board
    }

    /// The cells that have one candidate.
    #[inline(always)]
    pub(super) fn grid<S: Simd>(&self, s: S) -> Grid {
        let digits = three!(|i| three!(|j| only_digit(self.cells(s)[i][j]).to_array()));
        let mut values = [0; 81];
        for (b, lane) in LANES.into_iter().enumerate() {
            let values = &mut values[corner_of(b)..];
            three!(|i| three!(|j| values[i * 9 + j] = digits[i][j][lane] as u8));
        }
        Grid::from_values(values).expect("candidates are digits")
    }

    #[inline(always)]
    pub(super) fn candidates(&self, cell: Cell) -> Candidates {
        let (i, j, lane) = place_of(cell);
        Candidates::classic(self.0[i][j][lane])
    }

    #[inline(always)]
    pub(super) fn set(&mut self, cell: Cell, digit: Digit) {
        let (i, j, lane) = place_of(cell);
        self.0[i][j][lane] = 1 << digit.index();
    }

    #[inline(always)]
    pub(super) fn cells<S: Simd>(&self, s: S) -> Cells<S> {
        three!(|i| three!(|j| u16x16::load_array_ref(s, &self.0[i][j])))
    }

    /// Applies the rules until nothing changes. The last finds little, so it waits for the others.
    #[inline(always)]
    pub(super) fn propagate<S: Simd>(&mut self, s: S) -> Verdict {
        loop {
            let verdict = self.apply_first_rules(s);
            if !matches!(verdict, Verdict::Stuck) {
                return verdict;
            }
            let x = self.cells(s);
            let (rows, columns) = unions(&x);
            let ((lost_rows, full_row), (lost_columns, full_column)) = (fill(rows), fill(columns));
            if in_some_box(full_row | full_column) {
                return Verdict::Dead;
            }
            if !in_some_box(any(lost_rows) | any(lost_columns)) {
                return Verdict::Stuck;
            }
            self.0 =
                three!(|i| three!(|j| (x[i][j] & !(lost_rows[i] | lost_columns[j])).to_array()));
        }
    }

    #[simd]
    #[inline(never)]
    fn apply_first_rules<S: Simd>(&mut self, s: S) -> Verdict {
        let mut x = self.cells(s);
        let (mut rows, mut columns) = unions(&x);
        loop {
            let band = three!(|i| along_band(rows[i]));
            let stack = three!(|j| along_stack(columns[j]));
            let in_row = allowed(&three!(|i| band[i][0]), &three!(|i| band[i][1]));
            let in_column = allowed(&three!(|j| stack[j][0]), &three!(|j| stack[j][1]));
            x = three!(|i| three!(|j| x[i][j] & in_row[i] & in_column[j]));

            // Naked singles leave the rest of their box.
            let single = three!(|i| three!(|j| is_zero(without_first(x[i][j]))));
            let placed = anywhere(&three!(|i| three!(|j| x[i][j] & single[i][j])));
            x = three!(|i| three!(|j| x[i][j] & (single[i][j] | !placed)));

            // A hidden single lies in just one row and one column of its box.
            let (new_rows, new_columns) = unions(&x);
            let spread = repeated(new_rows) | repeated(new_columns);
            x = three!(|i| three!(|j| x[i][j] & (is_zero(x[i][j] & !spread) | !spread)));

            let (new_rows, new_columns) = unions(&x);
            if in_some_box((any(new_rows) ^ 0x1ff) | (placed & spread)) {
                return Verdict::Dead;
            }
            let changed = any(three!(|i| (rows[i] ^ new_rows[i]) | (columns[i] ^ new_columns[i])));
            (rows, columns) = (new_rows, new_columns);
            if !in_some_box(changed) {
                self.0 = three!(|i| three!(|j| x[i][j].to_array()));
                return verdict_at_rest(&x, spread);
            }
        }
    }
}

/// A cell may still be empty, or be the only place for two digits.
#[inline(always)]
fn verdict_at_rest<S: Simd>(x: &Cells<S>, spread: u16x16<S>) -> Verdict {
    let broken =
        anywhere(&three!(|i| three!(|j| without_first(x[i][j] & !spread) | is_zero(x[i][j]))));
    if in_some_box(broken) {
        Verdict::Dead
    } else if in_some_box(spread) {
        Verdict::Stuck
    } else {
        Verdict::Solved
    }
}

/// The value of the only candidate, or 0.
#[inline(always)]
fn only_digit<S: Simd>(x: u16x16<S>) -> u16x16<S> {
    anywhere(&three!(|m| three!(|n| is_zero(x ^ 1 << (m * 3 + n)) & (m * 3 + n + 1) as u16)))
}

/// The digits that each of these `lines` has no room for, and the boxes in which a line has more
/// than three of its own.
#[inline(always)]
fn fill<S: Simd>(lines: [u16x16<S>; 3]) -> ([u16x16<S>; 3], u16x16<S>) {
    let beyond_two = three!(|k| without_first(without_first(lines[k] & !elsewhere(lines)[k])));
    let crowded_out = three!(|k| lines[k] & elsewhere(lines)[k] & !is_zero(beyond_two[k]));
    (crowded_out, any(three!(|k| without_first(beyond_two[k]))))
}

#[inline(always)]
pub(super) fn without_first<S: Simd>(digits: u16x16<S>) -> u16x16<S> {
    digits & (digits - 1)
}

/// A bit for each box in which `x` is not zero.
#[inline(always)]
pub(super) fn boxes_with<S: Simd>(x: u16x16<S>) -> u64 {
    !x.simd_eq(0).to_bitmask() & BOXES
}

#[inline(always)]
fn in_some_box<S: Simd>(x: u16x16<S>) -> bool {
    boxes_with(x) != 0
}

#[inline(always)]
pub(super) fn is_zero<S: Simd>(x: u16x16<S>) -> u16x16<S> {
    x.simd_eq(0).to_vector().bitcast()
}

/// The byte shuffle that gives each box the lane `down` bands and `right` stacks further on.
const fn shuffle(down: usize, right: usize) -> [u8; 32] {
    let mut bytes = [0; 32];
    let mut byte = 0;
    while byte < 32 {
        let (band, stack) = (byte / 8, byte / 2 % 4);
        let band = if band < 3 { (band + down) % 3 } else { band };
        let stack = if stack < 3 { (stack + right) % 3 } else { stack };
        bytes[byte] = (band * 8 + stack * 2 + byte % 2) as u8;
        byte += 1;
    }
    bytes
}

/// Gives each box the values of the other two in its band.
#[inline(always)]
pub(super) fn along_band<S: Simd>(x: u16x16<S>) -> [u16x16<S>; 2] {
    [shuffled(x, const { shuffle(0, 1) }), shuffled(x, const { shuffle(0, 2) })]
}

/// Gives each box the values of the other two in its stack.
#[inline(always)]
pub(super) fn along_stack<S: Simd>(x: u16x16<S>) -> [u16x16<S>; 2] {
    [shuffled(x, const { shuffle(1, 0) }), shuffled(x, const { shuffle(2, 0) })]
}

#[inline(always)]
fn shuffled<S: Simd>(x: u16x16<S>, bytes: [u8; 32]) -> u16x16<S> {
    x.swizzle_dyn(u8x32::load_array(x.simd, bytes))
}
