//! One puzzle's candidates, with the vectors laid across its boxes.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16};
use ninefold_core::{Candidates, Cell, Digit, Grid};

use crate::logic::{allowed, any, repeated, unions};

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

/// The vector and the lane of each cell.
static PLACES: [(u8, u8); 81] = {
    let mut places = [(0, 0); 81];
    let mut index = 0;
    while index < 81 {
        let (i, j, lane) = place_of(Cell::ALL[index]);
        places[index] = ((i * 3 + j) as u8, lane as u8);
        index += 1;
    }
    places
};

impl Board {
    #[inline(always)]
    pub(super) fn new(grid: &Grid) -> Board {
        const MASKS: [u16; 16] = [0x1ff, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
        let mut board = Board([[[0; 16]; 3]; 3]);
        for (&value, &(place, lane)) in grid.values().iter().zip(&PLACES) {
            board.0.as_flattened_mut()[place as usize][lane as usize] = MASKS[value as usize % 16];
        }
        board
    }

    /// The cells that have one candidate.
    #[inline(always)]
    pub(super) fn grid(&self) -> Grid {
        let mut values = [0; 81];
        for (value, &(place, lane)) in values.iter_mut().zip(&PLACES) {
            let bits = self.0.as_flattened()[place as usize][lane as usize];
            *value = if bits.is_power_of_two() { bits.trailing_zeros() as u8 + 1 } else { 0 };
        }
        Grid::from_values(values).expect("candidates are digits")
    }

    #[inline(always)]
    pub(super) fn candidates(&self, cell: Cell) -> Candidates {
        let (i, j, lane) = place_of(cell);
        Candidates::from_bits(self.0[i][j][lane])
    }

    #[inline(always)]
    pub(super) fn set(&mut self, cell: Cell, digit: Digit) {
        let (i, j, lane) = place_of(cell);
        self.0[i][j][lane] = Candidates::from(digit).bits();
    }

    #[inline(always)]
    pub(super) fn cells<S: Simd>(&self, s: S) -> Cells<S> {
        three!(|i| three!(|j| u16x16::load_array_ref(s, &self.0[i][j])))
    }

    /// Applies the rules until nothing changes.
    #[inline(always)]
    pub(super) fn propagate<S: Simd>(&mut self, s: S) -> Verdict {
        let mut x = self.cells(s);
        let (mut rows, mut columns) = unions(&x);
        loop {
            let band = three!(|i| along_band(rows[i]));
            let stack = three!(|j| along_stack(columns[j]));
            let in_row = allowed(&three!(|i| band[i][1]), &three!(|i| band[i][2]));
            let in_column = allowed(&three!(|j| stack[j][1]), &three!(|j| stack[j][2]));
            x = three!(|i| three!(|j| x[i][j] & in_row[i] & in_column[j]));

            // Naked singles leave the rest of their box.
            let single = three!(|i| three!(|j| is_zero(x[i][j] & (x[i][j] - 1))));
            let placed = any(three!(|i| any(three!(|j| x[i][j] & single[i][j]))));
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
    let broken = any(three!(|i| any(three!(|j| {
        let hidden = x[i][j] & !spread;
        (hidden & (hidden - 1)) | is_zero(x[i][j])
    }))));
    if in_some_box(broken) {
        Verdict::Dead
    } else if in_some_box(spread) {
        Verdict::Stuck
    } else {
        Verdict::Solved
    }
}

#[inline(always)]
fn in_some_box<S: Simd>(x: u16x16<S>) -> bool {
    !x.simd_eq(0).to_bitmask() & BOXES != 0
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

/// Gives each box its own value and those of the other two in its band.
#[inline(always)]
pub(super) fn along_band<S: Simd>(x: u16x16<S>) -> [u16x16<S>; 3] {
    [x, shuffled(x, const { shuffle(0, 1) }), shuffled(x, const { shuffle(0, 2) })]
}

/// Gives each box its own value and those of the other two in its stack.
#[inline(always)]
pub(super) fn along_stack<S: Simd>(x: u16x16<S>) -> [u16x16<S>; 3] {
    [x, shuffled(x, const { shuffle(1, 0) }), shuffled(x, const { shuffle(2, 0) })]
}

#[inline(always)]
fn shuffled<S: Simd>(x: u16x16<S>, bytes: [u8; 32]) -> u16x16<S> {
    x.swizzle_dyn(u8x32::load_array(x.simd, bytes))
}
