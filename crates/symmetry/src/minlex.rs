//! The minlex form: of all the grids equivalent to a given one, the one with the smallest line.
//!
//! The line is built a row at a time. The *frontier* holds every [`Arrangement`] that gives the
//! smallest rows so far. Each is tried with each row that may come next, and only those that give
//! the smallest next row go on. A puzzle's frontier seldom holds more than a handful.
//!
//! Whatever touches a vector is `#[inline(always)]`, since only code that is inlined into the
//! dispatched function may use the newer instructions.

mod arrangement;
pub(crate) mod line;
mod loose;
mod solved;
mod view;

use std::hint::select_unpredictable;
use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};
use ninefold_core::Grid;

use self::arrangement::{Arrangement, LABEL};
use self::line::{Line, UNMOVED, key, look_up, rows_and_columns};
use self::loose::Loose;
use self::view::View;
use crate::{Transform, small};

pub(crate) fn to_minlex(grid: &Grid) -> Transform {
    dispatch!(Level::new(), s => {
        let [rows, columns] = rows_and_columns(s, grid);
        let views = [View::new(rows), View::new(columns)];
        // If a new digit may stand twice in its row, columns cannot be put in order by sorting.
        if views[0].has_repeat(s) || views[1].has_repeat(s) {
            small::to_minlex(&grid.into())
        } else if grid.is_full() && let Some(transform) = solved::to_minlex(s, grid, &views) {
            transform
        } else {
            search(s, &views)
        }
    })
}

struct Search<'a, S: Simd> {
    s: S,
    views: &'a [View; 2],
    loose: Loose,
    frontier: Vec<Arrangement<S>>,
    /// Only the first `leader_count` hold.
    leaders: Vec<Leader>,
    leader_count: usize,
}

/// An arrangement of the frontier, with a row that ties for the smallest next row.
#[derive(Clone, Copy, Default)]
struct Leader {
    cells: Line,
    parent: u32,
    row: u8,
}

#[inline(always)]
fn search<S: Simd>(s: S, views: &[View; 2]) -> Transform {
    let mut frontier = Vec::with_capacity(16);
    frontier.extend([Arrangement::new(s, false), Arrangement::new(s, true)]);
    let (loose, leaders) = (Loose::new([3; 3]), vec![Leader::default(); 24]);
    let mut search = Search { s, views, loose, frontier, leaders, leader_count: 0 };
    let (mut parents, mut orders) = (Vec::with_capacity(16), Vec::with_capacity(24));
    for depth in 0..9 {
        let labels = search.find_leaders(depth % 3 == 0);
        orders.clear();
        orders.push(UNMOVED);
        if !search.loose.is_settled() {
            search.loose.settle(&labels, &mut orders);
        }
        mem::swap(&mut search.frontier, &mut parents);
        search.extend_leaders(&parents, &orders);
    }
    search.frontier[0].transform()
}

impl<S: Simd> Search<'_, S> {
    /// Gives the labels of the smallest next row.
    #[inline(always)]
    fn find_leaders(&mut self, begins_band: bool) -> Line {
        let (mut smallest, mut count) = (u128::MAX, 0);
        let is_settled = self.loose.is_settled();
        for (parent, arrangement) in (0..).zip(&self.frontier) {
            let view = arrangement.view(self.views);
            if self.leaders.len() < count + view.rows.len() {
                self.leaders.resize(2 * self.leaders.len(), Leader::default());
            }
            for row in arrangement.next_rows(view, begins_band) {
                let values = &view.rows[usize::from(row)];
                let cells = if is_settled {
                    arrangement.read(values)
                } else {
                    self.loose.sort(arrangement.read(values))
                };
                // The winner cannot be predicted, so each is written down, and kept by counting.
                let (key, leader) =
                    (key(cells & LABEL), Leader { cells: cells.to_array(), parent, row });
                count = select_unpredictable(key < smallest, 0, count);
                self.leaders[count] = leader;
                count += usize::from(key <= smallest);
                smallest = select_unpredictable(key < smallest, key, smallest);
            }
        }
        self.leader_count = count;
        smallest.to_be_bytes()
    }

    /// Takes each leader's row in all the `orders` of its bytes in which it is smallest.
    #[inline(always)]
    fn extend_leaders(&mut self, parents: &[Arrangement<S>], orders: &[Line]) {
        self.frontier.clear();
        for Leader { cells, parent, row } in &self.leaders[..self.leader_count] {
            let parent = &parents[*parent as usize];
            for order in orders {
                let mut child = *parent;
                child.reorder(look_up(cells, u8x16::load_array_ref(self.s, order)));
                child.push_row(*row, parent.view(self.views));
                self.frontier.push(child);
            }
        }
    }
}
