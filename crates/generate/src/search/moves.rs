use std::iter;

use ninefold_core::{AnyGrid, Candidates, Cell, Digit, GridRef};

use super::Stem;

/// A way from a puzzle to its neighbours: some clues go out, and then some come in.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use ninefold_generate::{Move, generate, neighbours};
///
/// let seed = generate(1);
/// let stems = Vec::from_iter(Move::ONE.stems(seed.givens(), 0));
/// let found = neighbours(&stems, None, &AtomicBool::new(false));
/// assert!(found.iter().all(|(_, new)| new.grid().clue_count() == seed.grid().clue_count()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    remove: usize,
    add: usize,
    keeps_pattern: bool,
}

impl Move {
    /// One clue out, and one in.
    pub const ONE: Move = Move { remove: 1, add: 1, keeps_pattern: false };

    /// So many clues out, and any digits into the same cells.
    pub const fn in_place(clues: usize) -> Move {
        Move { remove: clues, add: clues, keeps_pattern: true }
    }

    /// So many clues out, and so many into any cells that are then blank, unless that contradicts
    /// `keeps_pattern`. A number that is left out is 1 or, if the pattern is kept, the other one.
    pub fn of(remove: Option<usize>, add: Option<usize>, keeps_pattern: bool) -> Option<Move> {
        let usual = remove.or(add).filter(|_| keeps_pattern).unwrap_or(1);
        let [remove, add] = [remove, add].map(|clues| clues.unwrap_or(usual).min(u16::MAX.into()));
        (remove == add || !keeps_pattern).then_some(Move { remove, add, keeps_pattern })
    }

    /// Every way to make the move on `seed`, but for its last clue. Each has this `tag`.
    pub fn stems(self, seed: GridRef<'_>, tag: u64) -> impl Iterator<Item = Stem> + use<> {
        let seed = AnyGrid::from(seed);
        // Puzzles part way through the move. Cells are taken in reading order, so each set comes once.
        let mut pending = vec![(seed.clone(), 0, 0)];
        iter::from_fn(move || {
            loop {
                let (puzzle, done, next_cell) = pending.pop()?;
                let (old, new) = (seed.as_ref(), puzzle.as_ref());
                let mut branch = |cell: Cell, digit| {
                    let next_cell = if done + 1 == self.remove { 0 } else { cell.index() + 1 };
                    pending.push((with(new, cell, digit), done + 1, next_cell));
                };
                let (shape, end) = (old.shape(), old.values().len());
                let is_clue = |cell: &usize| new.values()[*cell] != 0;
                if done < self.remove {
                    let clues = (next_cell..end).rev().filter(is_clue);
                    clues.for_each(|at| branch(shape.cell(at), None));
                    continue;
                }
                let vacated = (next_cell..end).find(|&at| old.values()[at] != new.values()[at]);
                let cells = match vacated {
                    Some(at) if self.keeps_pattern => at..at + 1,
                    _ => next_cell..end,
                };
                if done + 1 >= self.remove + self.add {
                    // Putting the one clue back would only give the seed again.
                    let undo = vacated.filter(|_| (self.remove, self.add) == (1, 1));
                    let barred = undo.map(|at| (at, old.values()[at]));
                    let added =
                        (self.add > 1).then(|| (next_cell - 1, new.values()[next_cell - 1]));
                    let cells = (self.add > 0).then_some(cells);
                    return Some(Stem { tag, puzzle, cells, barred, added });
                }
                for cell in cells.rev().filter(|at| !is_clue(at)).map(|at| shape.cell(at)) {
                    candidates(new, cell).iter().for_each(|digit| branch(cell, Some(digit)));
                }
            }
        })
    }
}

/// `puzzle` with a digit in `cell`, or a blank.
#[inline]
pub(super) fn with(puzzle: GridRef<'_>, cell: Cell, digit: Option<Digit>) -> AnyGrid {
    let mut changed = AnyGrid::from(puzzle);
    match (&mut changed, digit) {
        (AnyGrid::Classic(grid), Some(digit)) => grid.set(cell, digit),
        (AnyGrid::Classic(grid), None) => grid.clear(cell),
        (AnyGrid::Board(board), Some(digit)) => board.set(cell, digit),
        (AnyGrid::Board(board), None) => board.clear(cell),
    }
    changed
}

/// The digits that break no rule in a blank `cell`.
#[inline]
pub(super) fn candidates(puzzle: GridRef<'_>, cell: Cell) -> Candidates {
    match puzzle {
        GridRef::Classic(grid) => grid.candidates(cell),
        GridRef::Board(board) => board.candidates(cell),
    }
}
