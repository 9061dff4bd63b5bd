//! Equivalent puzzles, with their answers changed to match.

use ninefold_core::{AnyGrid, GridRef};
use ninefold_symmetry::Transform;

use crate::{Answer, Input, Operation, Workspace};

/// A puzzle in another form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disguised {
    /// The puzzle.
    pub puzzle: AnyGrid,
    /// Its answer after the same change, if it had a grid for one.
    pub answer: Option<AnyGrid>,
    /// The change.
    pub transform: Transform,
}

impl Disguised {
    fn new(transform: &Transform, puzzle: GridRef<'_>, answer: &Answer) -> Disguised {
        // An answer does not say which boxes it has, so it takes its puzzle's.
        let apply = |answer: GridRef<'_>| match puzzle {
            GridRef::Classic(_) => Some(transform.apply_to(answer)),
            GridRef::Board(board) => {
                Some(transform.apply_to(&board.with_values(answer.values()).ok()?))
            }
        };
        Disguised {
            puzzle: transform.apply_to(puzzle),
            answer: answer.fitting(puzzle).and_then(apply),
            transform: *transform,
        }
    }
}

/// Rewrites puzzles in the [form](Transform::to_canonical) that equivalent ones share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Canon;

impl Operation for Canon {
    type Output = Disguised;

    fn each(&self, input: Input, _: &mut Workspace) -> impl Iterator<Item = Disguised> {
        input.puzzles.iter().enumerate().map(move |(index, puzzle)| {
            let transform = Transform::to_canonical(puzzle);
            Disguised::new(&transform, puzzle, input.answer(index))
        })
    }
}

/// Makes random equivalent copies of puzzles. As an operation, it gives the first copy of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shuffle {
    seed: u64,
}

impl Shuffle {
    /// The copies of a puzzle depend only on that puzzle, its [number](Input::number) and `seed`.
    pub const fn new(seed: u64) -> Shuffle {
        Shuffle { seed }
    }

    /// Endless copies of `puzzle`, each drawn uniformly from all the ways to disguise it. With
    /// another `number`, the same puzzle gets other copies.
    pub fn copies<'a>(
        self,
        number: u64,
        puzzle: GridRef<'a>,
        answer: &'a Answer,
    ) -> impl Iterator<Item = Disguised> {
        // The odd factor keeps the next number from acting as the next seed.
        let seed = self.seed ^ number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Transform::random(puzzle, seed).map(move |each| Disguised::new(&each, puzzle, answer))
    }
}

impl Operation for Shuffle {
    type Output = Disguised;

    fn each(&self, input: Input, _: &mut Workspace) -> impl Iterator<Item = Disguised> {
        let puzzles = input.puzzles.iter().enumerate();
        puzzles.flat_map(move |(index, puzzle)| {
            self.copies(input.number(index), puzzle, input.answer(index)).next()
        })
    }
}
