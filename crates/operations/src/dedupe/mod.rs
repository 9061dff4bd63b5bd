//! Telling repeats, in two steps: a [`Key`] for each puzzle in any order, then `Dedupe` in order.

mod seen;

use std::collections::HashMap;
use std::{array, fmt};

use ninefold_core::{AnyGrid, Board, Defect, Grid, GridRef, Limits};
use ninefold_symmetry::canonical;

use self::seen::{Packed, Seen};
use crate::position::classic_digits;
use crate::{Input, Operation, Unsupported, Workspace};

/// What makes two puzzles the same. As an operation, it gives each puzzle its [`Key`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sameness {
    /// The same givens in the same cells. Only this takes any size, and pencil marks.
    Exact,
    /// The same after moving lines and relabelling digits.
    #[default]
    Puzzle,
    /// Equivalent solutions. A puzzle without exactly one has no key.
    Solution,
}

impl Sameness {
    /// Each kind.
    pub const ALL: &[Sameness] = &[Sameness::Exact, Sameness::Puzzle, Sameness::Solution];

    /// The word for it, such as `exact`. It displays as this.
    pub const fn name(self) -> &'static str {
        ["exact", "puzzle", "solution"][self as usize]
    }
}

impl fmt::Display for Sameness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What all the puzzles of one class have in common, and no other puzzle has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key(AnyGrid);

impl Operation for Sameness {
    type Output = Result<Key, Defect>;

    fn run<'a>(
        &'a self,
        input: Input<'a>,
        workspace: &'a mut Workspace,
    ) -> Result<impl Iterator<Item = Self::Output>, Unsupported> {
        const JOB: &str = "telling puzzles in disguise";
        let engine = workspace.fastest();
        match self {
            Sameness::Exact => {}
            Sameness::Puzzle => input.classic(JOB)?,
            Sameness::Solution => {
                input.nine_by_nine(JOB)?;
                engine.solve_ahead(input.puzzles(), Limits::UNIQUE);
            }
        }
        let class = |grid: GridRef| Key(canonical(&classic_digits(grid)).into());
        Ok(input.puzzles().iter().enumerate().map(move |(index, puzzle)| match self {
            Sameness::Exact => {
                Ok(Key(puzzle.classic().map_or_else(|| puzzle.into(), AnyGrid::from)))
            }
            Sameness::Puzzle => Ok(class(puzzle)),
            Sameness::Solution => {
                let solution = engine.result(index, puzzle, Limits::UNIQUE).into_only_solution()?;
                Ok(class(solution.as_ref()))
            }
        }))
    }

    fn is_quick(&self) -> bool {
        true
    }
}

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
}

impl Fate {
    /// The word for it: `kept`, `repeated` or `leaked`.
    pub const fn name(self) -> &'static str {
        match self {
            Fate::Kept => "kept",
            Fate::Repeated(_) => "repeated",
            Fate::Leaked(_) => "leaked",
        }
    }
}

/// The classes that have been met. A classic one takes about 50 bytes.
#[derive(Debug, Default)]
pub struct Dedupe {
    seen: Seen,
    /// Boards are numbered here, so that `seen` can order them among the classic grids.
    boards: HashMap<Board, u32>,
    set_aside: usize,
}

impl Dedupe {
    /// One that has met nothing.
    pub fn new() -> Dedupe {
        Dedupe::default()
    }

    /// Meets the next puzzle. The index in its fate counts only the puzzles that were kept.
    #[inline]
    pub fn meet(&mut self, Key(key): Key) -> Fate {
        let packed = match key {
            AnyGrid::Classic(grid) => pack(&grid),
            AnyGrid::Board(board) => {
                let next = self.boards.len() as u32;
                // No row of nine decimal digits is so large.
                let mut packed = [u32::MAX; 9];
                packed[0] = *self.boards.entry(board).or_insert(next);
                packed
            }
        };
        match self.seen.insert(packed) {
            None => Fate::Kept,
            Some(class) if class < self.set_aside => Fate::Leaked(class),
            Some(class) => Fate::Repeated(class),
        }
    }

    /// Says that the puzzles so far are another collection, such as a training set.
    pub fn set_aside(&mut self) {
        self.set_aside = self.seen.len();
    }
}

/// Each row as a number of nine decimal digits.
#[inline]
fn pack(grid: &Grid) -> Packed {
    let number = |row: &[u8]| row.iter().fold(0, |number, &value| number * 10 + u32::from(value));
    array::from_fn(|row| number(&grid.values()[row * 9..][..9]))
}
