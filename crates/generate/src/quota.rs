//! Taking out an exact number of clues, when they go an orbit at a time.

use ninefold_core::Shape;

use crate::{Generator, WishError};

/// How many more clues a dig is to take out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quota {
    clues: usize,
    /// The size of a full orbit, and how many orbits of one cell have yet to be tried.
    order: usize,
    lone_cells: usize,
}

impl Quota {
    /// So many clues, or as near below as whole orbits come.
    pub(crate) const fn at_most(clues: usize) -> Quota {
        Quota { clues, order: 1, lone_cells: 0 }
    }

    /// A quota for each count that a dig may aim at. A full grid is one only if nothing else is.
    pub(crate) fn targets(generator: &Generator) -> Result<Vec<Quota>, WishError> {
        let &Generator { shape, symmetry, clues: Some(ref clues), .. } = generator else {
            return Ok(Vec::new());
        };
        // An orbit that is not full is one cell, at the centre or on the mirror.
        let orbits = shape.all_cells().map(|cell| symmetry.orbit(cell).count());
        let (order, lone_cells) =
            (orbits.clone().fold(1, usize::max), orbits.filter(|&it| it == 1).count());
        let fewest = match generator.is_plain() {
            true => fewest_clues(shape, order),
            false if generator.has_sums() => 0,
            // Two digits that are never given could change places.
            false => shape.size() - 1,
        };
        let (most, all) = (*clues.end(), shape.cells());
        let leaving = |kept| Quota { clues: all - kept, order, lone_cells };
        // Whole orbits cannot leave every count.
        let (mut within, above): (Vec<_>, Vec<_>) = (fewest.max(*clues.start())..=all)
            .filter(|&kept| leaving(kept).adds_up(all - kept))
            .partition(|&kept| kept <= most);
        if within.len() > 1 && most >= all {
            within.pop();
        }
        let with = if order == 1 { String::new() } else { format!(" with {symmetry} symmetry") };
        Err(WishError::OutOfReach(match above.first() {
            _ if !within.is_empty() => return Ok(within.into_iter().map(leaving).collect()),
            Some(next) if most >= fewest && !clues.is_empty() => format!(
                "{symmetry} symmetry places clues {order} at a time; the next count that it allows is {next}"
            ),
            _ => format!("{shape} puzzles{with} can be made with {fewest} to {all} clues"),
        }))
    }

    /// Whether the next orbit, which has so many cells, can go with the quota still in reach.
    pub(crate) fn allows(&mut self, cells: usize) -> bool {
        self.lone_cells = self.lone_cells.saturating_sub(usize::from(cells == 1));
        self.clues.checked_sub(cells).is_some_and(|rest| self.adds_up(rest))
    }

    /// Notes that an orbit which was allowed has gone.
    pub(crate) fn take(&mut self, cells: usize) {
        self.clues -= cells;
    }

    fn adds_up(&self, clues: usize) -> bool {
        // The order is a power of two, so no division is needed.
        clues & (self.order - 1) <= self.lone_cells
    }
}

/// The fewest clues that digging reaches within seconds, or on 25×25 within a minute. The 17 takes
/// a search. These are measured: puzzles with fewer exist, but each clue less makes them many times as rare.
fn fewest_clues(shape: Shape, order: usize) -> usize {
    // With clues one, two and four at a time.
    let is_thin = shape.box_rows().min(shape.box_columns()) == 2;
    let by_order = match shape.size() {
        4 => [4, 4, 4],
        6 => [8, 8, 8],
        8 => [16, 18, 20],
        9 => [17, 22, 24],
        10 => [29, 32, 36],
        12 if is_thin => [46, 52, 56],
        12 => [44, 48, 52],
        16 if is_thin => [96, 104, 108],
        16 => [88, 96, 100],
        _ => [260, 282, 288],
    };
    by_order[order.ilog2() as usize]
}
