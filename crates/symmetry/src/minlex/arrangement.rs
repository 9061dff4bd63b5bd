//! A transform in the making.

use std::{array, iter};

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::line::{BYTES, Line, Table, UNMOVED, look_up};
use super::view::View;
use crate::Transform;

/// A *cell* is a byte with a label in its high half, and in its low half the column it comes from.
pub(super) const LABEL: u8 = 0xf0;
const ONE_LABEL: u8 = 0x10;

/// Stands for a digit that has no label yet. It sorts last, as its label will.
const NEW: u8 = LABEL;

/// The columns in their own order. That of a line's spare bytes is 15, which is always blank.
const COLUMNS: Line = [15, 0, 1, 2, 15, 3, 4, 5, 15, 6, 7, 8, 15, 15, 15, 15];

/// The first rows of a result, with the column order and the labels that they have settled.
#[derive(Clone, Copy)]
pub(super) struct Arrangement<S: Simd> {
    /// The column at each position of a line.
    columns: u8x16<S>,
    /// What each value becomes, as a cell has it.
    labels: u8x16<S>,
    /// The rows chosen, half a byte each, with the latest lowest.
    rows: u64,
    /// Bit `r` is set while row `r` has not been chosen.
    unused: u16,
    last_label: u8,
    transposed: bool,
}

impl<S: Simd> Arrangement<S> {
    /// No row chosen yet.
    #[inline(always)]
    pub(super) fn new(s: S, transposed: bool) -> Arrangement<S> {
        let columns = u8x16::load_array(s, COLUMNS);
        let labels = u8x16::load_array(s, array::from_fn(|value| if value == 0 { 0 } else { NEW }));
        Arrangement { columns, labels, rows: 0, unused: 0x1ff, last_label: 0, transposed }
    }

    #[inline(always)]
    pub(super) fn view<'a>(&self, views: &'a [View; 2]) -> &'a View {
        &views[usize::from(self.transposed)]
    }

    /// Any unused row if it `begins_band`, and otherwise the rest of the band that has been begun.
    /// Of a band's equal rows, the first will do for all.
    #[inline(always)]
    pub(super) fn next_rows(
        &self,
        view: &View,
        begins_band: bool,
    ) -> impl Iterator<Item = u8> + use<S> {
        let band = if begins_band { self.unused } else { 0b111 << ((self.rows & 15) / 3 * 3) };
        let [like_previous, like_first] = view.twins;
        let needless = (self.unused << 1) & like_previous | (self.unused << 2) & like_first;
        let mut rows = self.unused & band & !needless;
        iter::from_fn(move || {
            let row = (rows != 0).then_some(rows.trailing_zeros() as u8);
            rows &= rows.wrapping_sub(1);
            row
        })
    }

    /// The cells of a row with these `values`, in the present column order.
    #[inline(always)]
    pub(super) fn read(&self, values: &Table) -> u8x16<S> {
        self.labels.swizzle_dyn(look_up(values, self.columns)) | self.columns
    }

    /// Takes the column order of these `cells`.
    #[inline(always)]
    pub(super) fn reorder(&mut self, cells: u8x16<S>) {
        self.columns = cells & !LABEL;
    }

    /// Takes `row` next, in the present column order.
    #[inline(always)]
    pub(super) fn push_row(&mut self, row: u8, view: &View) {
        self.rows = self.rows << 4 | u64::from(row);
        self.unused &= !(1 << row);
        self.label(&view.rows[usize::from(row)]);
    }

    /// Gives the next labels to the new digits of a row, from left to right.
    #[inline(always)]
    fn label(&mut self, values: &Table) {
        let (s, values) = (self.columns.simd, look_up(values, self.columns));
        let mut unlabelled = self.labels.swizzle_dyn(values).simd_eq(NEW).to_bitmask();
        while unlabelled != 0 {
            let digit = values.swizzle_dyn(u8x16::splat(s, unlabelled.trailing_zeros() as u8));
            self.last_label += ONE_LABEL;
            let entry = digit.simd_eq(u8x16::load_array(s, UNMOVED));
            self.labels = entry.select(u8x16::splat(s, self.last_label), self.labels);
            unlabelled &= !values.simd_eq(digit).to_bitmask();
        }
    }

    /// The finished transform. Digits that the grid lacks take the labels left over.
    #[inline(always)]
    pub(super) fn transform(mut self) -> Transform {
        self.label(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 0, 0, 0]);
        let rows = array::from_fn(|row| (self.rows >> (4 * (8 - row))) as u8 & 15);
        let labels = array::from_fn(|value| self.labels[value] / ONE_LABEL);
        Transform::classic(self.transposed, [rows, BYTES.map(|byte| self.columns[byte])], labels)
    }
}
