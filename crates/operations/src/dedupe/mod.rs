//! Telling repeats, in two steps: a [`Key`] for each puzzle in any order, then [`Dedupe`] in order.

mod seen;

use std::array;
use std::collections::HashMap;

use ninefold_core::{AnyGrid, Grid, Shape};

use self::seen::{Packed, Seen};
use crate::{Key, Sameness};

/// What becomes of a puzzle when repeats are dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// It is the first of its class.
    Kept,
    /// It is the same as the earlier puzzle with this index.
    Repeated(usize),
    /// It is the same as the puzzle with this index in the other collection.
    Leaked(usize),
    /// It is another puzzle than the one with this index there, but their solutions are equivalent.
    SharesSolution(usize),
}

impl Fate {
    /// The word for it: `kept`, `repeated` or `leaked`.
    pub const fn name(self) -> &'static str {
        match self {
            Fate::Kept => "kept",
            Fate::Repeated(_) => "repeated",
            Fate::Leaked(_) | Fate::SharesSolution(_) => "leaked",
        }
    }

    /// What it has in common with the first of its class, when puzzles were compared `by` this.
    pub const fn sameness(self, by: Sameness) -> Option<Sameness> {
        match self {
            Fate::Kept => None,
            Fate::SharesSolution(_) => Some(Sameness::Solution),
            _ => Some(by.within()),
        }
    }

    /// The index that it holds, unless it was kept.
    pub fn first_mut(&mut self) -> Option<&mut usize> {
        match self {
            Fate::Kept => None,
            Fate::Repeated(first) | Fate::Leaked(first) | Fate::SharesSolution(first) => {
                Some(first)
            }
        }
    }
}

/// The classes that have been met. A classic one takes about 50 bytes.
#[derive(Debug, Default)]
pub struct Dedupe {
    seen: Seen,
    /// Boards are numbered here, so that they can be ordered among the classic grids. A variant's
    /// line is far smaller than its rules.
    boards: HashMap<(Shape, String), u32>,
    /// How many classes the other collection has.
    set_aside: usize,
    /// Its solutions, and the first class with each.
    solutions: Seen,
    solved: Vec<usize>,
}

impl Dedupe {
    /// Takes note of a puzzle of another collection, such as a training set, before any is
    /// [met](Dedupe::meet). It says whether it is the first of its class.
    pub fn set_aside(&mut self, Key { form, solution }: Key) -> bool {
        let (form, solution) = (self.pack(form), solution.map(|form| self.pack(*form)));
        let is_new = self.seen.insert(form).is_none();
        if is_new && solution.is_some_and(|form| self.solutions.insert(form).is_none()) {
            self.solved.push(self.set_aside);
        }
        self.set_aside += usize::from(is_new);
        is_new
    }

    /// Meets the next puzzle. The index in its fate counts only those that were first of a class.
    #[inline]
    pub fn meet(&mut self, Key { form, solution }: Key) -> Fate {
        let (form, solution) = (self.pack(form), solution.map(|form| self.pack(*form)));
        if let Some(shared) = solution.and_then(|form| self.solutions.position(form)) {
            let by_solution = Fate::SharesSolution(self.solved[shared]);
            return self.seen.position(form).map_or(by_solution, Fate::Leaked);
        }
        match self.seen.insert(form) {
            None => Fate::Kept,
            Some(class) if class < self.set_aside => Fate::Leaked(class),
            Some(class) => Fate::Repeated(class),
        }
    }

    #[inline]
    fn pack(&mut self, form: AnyGrid) -> Packed {
        match form {
            AnyGrid::Classic(grid) => pack(&grid),
            AnyGrid::Board(board) => {
                let next = self.boards.len() as u32;
                // No row of nine decimal digits is so large.
                let mut packed = [u32::MAX; 9];
                packed[0] = *self.boards.entry((board.shape(), board.to_string())).or_insert(next);
                packed
            }
        }
    }
}

/// Each row as a number of nine decimal digits.
#[inline]
fn pack(grid: &Grid) -> Packed {
    let number = |row: &[u8]| row.iter().fold(0, |number, &value| number * 10 + u32::from(value));
    array::from_fn(|row| number(&grid.values()[row * 9..][..9]))
}
