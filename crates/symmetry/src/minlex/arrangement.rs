//! A transform in the making.
//!
//! Columns that are blank in all the rows chosen so far cannot be told apart yet, so their order
//! is left open. These *loose* columns lead their stack, as blanks come first, and wholly loose
//! stacks lead the grid. One arrangement thus stands for up to 1,296 orders of the columns:
//!
//! ```text
//!   . . . | . . . | . . 1      The first stack is loose, and so are two columns of the
//!   . . . | . . 2 | . 3 4      second and one of the third: `loose` is [3, 2, 1].
//! ```

use std::{array, iter};

use super::View;
use crate::Transform;
use crate::transform::{LINE_ORDERS, line_order};

/// Stands for a digit that has no label yet. It sorts last, as its label will.
const NEW: u8 = 15;

/// The first rows of a result, with the column order and the labels that they have settled.
#[derive(Clone, Copy)]
pub(super) struct Arrangement {
    transposed: bool,
    /// The rows chosen are `rows[..depth]`.
    rows: [u8; 9],
    depth: u8,
    /// Bit `r` is set while row `r` has not been chosen.
    unused: u16,
    columns: [u8; 9],
    /// How many columns at the front of each stack are loose.
    loose: [u8; 3],
    /// What each value becomes. Sixteen entries let a masked index go unchecked.
    labels: [u8; 16],
    last_label: u8,
}

impl Arrangement {
    /// Nothing chosen, and every column loose.
    pub(super) fn open(transposed: bool) -> Arrangement {
        Arrangement { loose: [3; 3], ..Arrangement::with_columns(transposed, line_order(0)) }
    }

    /// No row chosen, and the columns settled.
    pub(super) fn with_columns(transposed: bool, columns: [u8; 9]) -> Arrangement {
        Arrangement {
            transposed,
            rows: [0; 9],
            depth: 0,
            unused: 0x1ff,
            columns,
            loose: [0; 3],
            labels: array::from_fn(|value| if value == 0 { 0 } else { NEW }),
            last_label: 0,
        }
    }

    /// The start for a grid that breaks the rules. A new digit may stand twice in its row,
    /// so loose columns could not be put in order by sorting.
    pub(super) fn with_every_column_order() -> impl Iterator<Item = Arrangement> {
        (0..LINE_ORDERS).map(line_order).flat_map(|columns| {
            [false, true].map(|transposed| Arrangement::with_columns(transposed, columns))
        })
    }

    pub(super) fn depth(&self) -> u8 {
        self.depth
    }

    pub(super) fn view<'a>(&self, views: &'a [View; 2]) -> &'a View {
        &views[usize::from(self.transposed)]
    }

    /// The rest of the band that has been begun, or else any unused row.
    #[inline]
    pub(super) fn next_rows(&self) -> impl Iterator<Item = u8> + use<> {
        let mut rows = self.unused;
        if !self.depth.is_multiple_of(3) {
            rows &= 0b111 << (self.rows[usize::from(self.depth) - 1] / 3 * 3);
        }
        iter::from_fn(move || {
            let row = (rows != 0).then_some(rows.trailing_zeros() as u8);
            rows &= rows.wrapping_sub(1);
            row
        })
    }

    /// The labels of a row's values in the present column order.
    #[inline]
    fn read(&self, values: &[u8; 9]) -> [u8; 9] {
        array::from_fn(|at| self.labels[usize::from(values[usize::from(self.columns[at])] & 15)])
    }

    /// The smallest that a row without a repeated digit can be made, four bits a cell.
    #[inline]
    pub(super) fn preview(&self, values: &[u8; 9]) -> u64 {
        let labels = self.read(values);
        let stacks = array::from_fn(|stack| {
            let cells = array::from_fn(|at| u64::from(labels[stack * 3 + at]));
            pack(sort_front(cells, self.loose[stack]), 4)
        });
        pack(sort_front(stacks, self.loose_stacks()), 12)
    }

    /// Any row as it would read next, four bits a cell, when no column is loose.
    pub(super) fn spell(mut self, values: &[u8; 9]) -> u64 {
        self.label(values);
        pack(self.read(values).map(u64::from), 4)
    }

    #[inline]
    fn loose_stacks(&self) -> u8 {
        self.loose.iter().map(|&columns| u8::from(columns == 3)).sum()
    }

    /// Appends to `frontier` every way to make `row` the next row and as small as it can be.
    #[inline]
    pub(super) fn extend(&self, view: &View, row: u8, frontier: &mut Vec<Arrangement>) {
        let (values, first) = (&view[usize::from(row)], frontier.len());
        frontier.push(*self);
        if self.loose != [0; 3] {
            frontier[first].sort_loose_columns(values);
            branch_on_ties(frontier, first, values);
        }
        for arrangement in &mut frontier[first..] {
            arrangement.push_row(row, values);
        }
    }

    /// Does to the columns what [`Arrangement::preview`] does to their labels.
    fn sort_loose_columns(&mut self, values: &[u8; 9]) {
        // Each stack becomes one number: its three labels, then the three columns they are in.
        let labels = self.read(values);
        let stacks = array::from_fn(|stack| {
            let cells = array::from_fn(|at| {
                pack([labels[stack * 3 + at], self.columns[stack * 3 + at]].map(u64::from), 4)
            });
            let [a, b, c] = sort_front(cells, self.loose[stack]);
            pack([a >> 4, b >> 4, c >> 4, a & 15, b & 15, c & 15], 4)
        });
        let stacks = sort_front(stacks, self.loose_stacks());
        self.columns = array::from_fn(|at| (stacks[at / 3] >> (8 - at % 3 * 4)) as u8 & 15);
    }

    /// Takes `row` next, in the present column order.
    #[inline]
    pub(super) fn push_row(&mut self, row: u8, values: &[u8; 9]) {
        self.rows[usize::from(self.depth)] = row;
        self.depth += 1;
        self.unused &= !(1 << row);
        if self.last_label < 9 {
            self.label(values);
        }
    }

    /// Gives the next labels to the new digits of a row, from left to right.
    #[inline]
    fn label(&mut self, values: &[u8; 9]) {
        for column in self.columns {
            let label = &mut self.labels[usize::from(values[usize::from(column)] & 15)];
            self.last_label += u8::from(*label == NEW);
            *label = self.last_label.min(*label);
        }
    }

    /// The unused rows as this arrangement sees them, in an order that ignores where they came
    /// from. Among arrangements that tie so far, equal remainders lead to equal lines.
    pub(super) fn remainder(&self, view: &View) -> [[u64; 3]; 3] {
        const USED: u64 = u64::MAX;
        let mut seer = *self;
        let mut bands = [0, 3, 6].map(|top| {
            let rows = [top, top + 1, top + 2].map(|row| {
                seer.label(&view[row]);
                let unused = self.unused & (1 << row) != 0;
                if unused { pack(seer.read(&view[row]).map(u64::from), 4) } else { USED }
            });
            sort_front(rows, 3)
        });
        bands.sort_unstable();
        bands
    }

    /// The finished transform. Digits that the grid lacks take the labels left over.
    pub(super) fn transform(mut self) -> Transform {
        self.label(&[1, 2, 3, 4, 5, 6, 7, 8, 9]);
        let Arrangement { transposed, rows, columns, labels, .. } = self;
        Transform { transposed, rows, columns, labels: array::from_fn(|value| labels[value]) }
    }
}

/// Settles the loose columns that `values` fills, in the sorted arrangement `frontier[first]`.
///
/// New digits read the same in any order, but the order decides their labels, which later rows
/// will show. So each order of tied columns, and of tied stacks, becomes an arrangement.
fn branch_on_ties(frontier: &mut Vec<Arrangement>, first: usize, values: &[u8; 9]) {
    let sorted = &mut frontier[first];
    let (labels, loose, loose_stacks) = (sorted.read(values), sorted.loose, sorted.loose_stacks());
    let stacks: [[u8; 3]; 3] = array::from_fn(|stack| array::from_fn(|at| labels[stack * 3 + at]));
    sorted.loose = array::from_fn(|stack| {
        (0..3).map(|at| u8::from((at < loose[stack]) & (stacks[stack][usize::from(at)] == 0))).sum()
    });

    for (stack, cells) in stacks.iter().enumerate() {
        branch(frontier, first, cells, loose[stack], |columns, a, b| {
            columns.swap(stack * 3 + a, stack * 3 + b);
        });
    }
    branch(frontier, first, &stacks, loose_stacks, |columns, a, b| {
        (0..3).for_each(|at| columns.swap(a * 3 + at, b * 3 + at));
    });
}

/// Multiplies `frontier[first..]` by every order of the equal items, other than blank ones, among
/// the first `count` of three sorted `items`.
#[inline]
fn branch<T: Default + PartialEq>(
    frontier: &mut Vec<Arrangement>,
    first: usize,
    items: &[T; 3],
    count: u8,
    swap: impl Fn(&mut [u8; 9], usize, usize),
) {
    for later in 1..3 {
        let ties =
            |earlier: &usize| (items[*earlier] == items[later]) & (items[later] != T::default());
        if (later < usize::from(count)) & ties(&(later - 1)) {
            let originals = first..frontier.len();
            for earlier in (0..later).filter(ties) {
                for original in originals.clone() {
                    let mut copy = frontier[original];
                    swap(&mut copy.columns, earlier, later);
                    frontier.push(copy);
                }
            }
        }
    }
}

/// Sorts the first `count` of three numbers, without a branch to mispredict.
#[inline]
fn sort_front([a, b, c]: [u64; 3], count: u8) -> [u64; 3] {
    let order = |x: u64, y: u64, free: bool| {
        std::hint::select_unpredictable(free & (y < x), (y, x), (x, y))
    };
    let (a, b) = order(a, b, count >= 2);
    let (b, c) = order(b, c, count == 3);
    let (a, b) = order(a, b, count == 3);
    [a, b, c]
}

/// Joins numbers of `bits` bits each, so that results compare as the arrays do.
#[inline]
fn pack<const N: usize>(parts: [u64; N], bits: u32) -> u64 {
    parts.into_iter().fold(0, |packed, part| packed << bits | part)
}
