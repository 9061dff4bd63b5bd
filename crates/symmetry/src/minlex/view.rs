//! A grid's rows, either as they are or transposed.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::line::Table;

pub(super) struct View {
    /// Each row's values by column, and then blanks.
    pub(super) rows: [Table; 9],
    /// A bit for each row that equals the row one above it in its band, and the row two above.
    pub(super) twins: [u16; 2],
}

impl View {
    #[inline(always)]
    pub(super) fn new(rows: [Table; 9]) -> View {
        let mut twins = [0; 2];
        for row in 0..9 {
            for above in 0..row % 3 {
                twins[above] |= u16::from(rows[row] == rows[row - 1 - above]) << row;
            }
        }
        View { rows, twins }
    }

    /// Whether a digit stands twice in a column.
    #[inline(always)]
    pub(super) fn has_repeat<S: Simd>(&self, s: S) -> bool {
        let mut repeated = u8x16::splat(s, 0);
        for later in 1..9 {
            let row = u8x16::load_array_ref(s, &self.rows[later]);
            for earlier in &self.rows[..later] {
                repeated =
                    row.simd_eq(u8x16::load_array_ref(s, earlier)).select(repeated | row, repeated);
            }
        }
        repeated.to_array() != [0; 16]
    }
}
