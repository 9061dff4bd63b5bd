//! Taking out an exact number of clues, when they go an orbit at a time.

use std::ops::RangeInclusive;

use ninefold_core::Shape;

use crate::Symmetry;

/// How many more clues a dig is to take out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quota {
    clues: usize,
    /// The size of a full orbit, and how many orbits of one cell have yet to be tried.
    order: usize,
    lone_cells: usize,
}

impl Quota {
    /// One clue, with no symmetry.
    pub(crate) const ONE: Quota = Quota { clues: 1, order: 1, lone_cells: 0 };

    /// Each of the `counts` of clues that whole orbits can leave of a full grid, with its quota.
    pub(crate) fn leaving(
        counts: RangeInclusive<usize>,
        shape: Shape,
        symmetry: Symmetry,
    ) -> impl Iterator<Item = (usize, Quota)> {
        let (order, lone_cells) = (symmetry.order(), symmetry.fixed_cells(shape));
        let quota = move |kept| {
            Some((kept, Quota { clues: shape.cells().checked_sub(kept)?, order, lone_cells }))
        };
        counts.map_while(quota).filter(|(_, quota)| quota.adds_up(quota.clues))
    }

    /// Whether the next orbit, which has so many cells, can go with the quota still in reach.
    #[inline]
    pub(crate) fn allows(&mut self, cells: usize) -> bool {
        self.lone_cells = self.lone_cells.saturating_sub(usize::from(cells == 1));
        self.clues.checked_sub(cells).is_some_and(|rest| self.adds_up(rest))
    }

    /// Notes that an orbit which was allowed has gone.
    #[inline]
    pub(crate) fn take(&mut self, cells: usize) {
        self.clues -= cells;
    }

    #[inline]
    fn adds_up(&self, clues: usize) -> bool {
        clues % self.order <= self.lone_cells
    }
}
