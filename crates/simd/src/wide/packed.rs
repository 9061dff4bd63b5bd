//! A grid in 48 bytes, which is how a search node waits outside the vectors.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u64x2};
use ninefold_core::{Candidates, Cell, Grid};

/// Half a byte for each cell, and the branch to take from there.
///
/// ```text
/// byte       0  ..  31   32 .. 39   40   41       42 and 43    44 .. 47
/// low half   0  ..  31   64 .. 71   80   cell to  its digits   unused
/// high half  32 ..  63   72 .. 79   -    guess    not yet tried
/// ```
///
/// Cells are numbered in reading order, and pair up so that packing is a shift and an or.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(super) struct Packed(pub(super) [[u8; 16]; 3]);

/// The number of the first bit of the cell to guess, which is given as its [`half_byte`].
pub(super) const BRANCH_CELL_BIT: usize = 41 * 8;
/// The number of the first bit of its digits.
pub(super) const BRANCH_DIGITS_BIT: usize = 42 * 8;

/// How many bytes hold something.
pub(super) const USED_BYTES: usize = 44;

/// The cell in each half byte.
static CELLS: [Cell; 81] = {
    let mut cells = Cell::ALL;
    let mut index = 0;
    while index < 81 {
        cells[half_byte(index)] = Cell::ALL[index];
        index += 1;
    }
    cells
};

/// Which half byte holds the cell with this index.
pub(super) const fn half_byte(cell: usize) -> usize {
    match cell {
        0..64 => cell % 32 * 2 + cell / 32,
        64..80 => 64 + cell % 8 * 2 + cell / 72,
        _ => 80,
    }
}

#[inline(always)]
fn word(bytes: &[u8]) -> u64 {
    u64::from_le_bytes(*bytes.first_chunk().expect("there are eight bytes"))
}

impl Packed {
    pub(super) const BLANK: Packed = Packed([[0; 16]; 3]);

    #[inline(always)]
    pub(super) fn new<S: Simd>(s: S, grid: &Grid) -> Packed {
        let values = grid.values();
        let pairs =
            u8x32::from_slice(s, &values[..32]) | u8x32::from_slice(s, &values[32..64]) << 4;
        let (first, second) = pairs.split();
        let rest = [word(&values[64..]) | word(&values[72..]) << 4, values[80].into()];
        let rest: u8x16<S> = u64x2::load_array(s, rest).bitcast();
        Packed([first.to_array(), second.to_array(), rest.to_array()])
    }

    /// The digits, without any guess.
    #[inline(always)]
    pub(super) fn grid<S: Simd>(&self, s: S) -> Grid {
        let [first, second, rest] = self.0;
        let pairs = u8x16::load_array(s, first).combine(u8x16::load_array(s, second));
        let last = u64x2::load_array(s, [word(&rest), word(&rest) >> 4]).to_bytes() & 15;
        let mut values = [0; 81];
        (pairs & 15).store_slice(&mut values[..32]);
        (pairs >> 4).store_slice(&mut values[32..64]);
        last.store_slice(&mut values[64..80]);
        values[80] = rest[8];
        Grid::from_values(values).expect("each cell holds one digit at most")
    }

    #[inline(always)]
    fn untried(&self) -> u16 {
        u16::from_le_bytes([self.0[2][10], self.0[2][11]])
    }

    /// Strikes the smallest digit that was not yet tried, and says whether any is left.
    #[inline(always)]
    pub(super) fn strike_first(&mut self) -> bool {
        let rest = self.untried() & self.untried().wrapping_sub(1);
        self.0[2][10..12].copy_from_slice(&rest.to_le_bytes());
        rest != 0
    }

    /// The grid with each untried digit in turn, the smallest first.
    #[inline(always)]
    pub(super) fn guesses<S: Simd>(&self, s: S) -> impl Iterator<Item = Grid> + use<S> {
        let (parent, half_byte) = (self.grid(s), usize::from(self.0[2][9]));
        Candidates::from_bits(self.untried()).iter().map(move |digit| {
            let mut child = parent;
            child.set(CELLS[half_byte], digit);
            child
        })
    }
}
