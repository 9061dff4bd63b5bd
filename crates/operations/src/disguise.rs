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
    /// Endless copies of `puzzle`, each drawn uniformly from all the ways to disguise it. They
    /// depend only on the puzzle, `seed` and `number`, with which its repeats get other copies.
    pub fn copies<'a>(
        puzzle: GridRef<'a>,
        answer: &'a Answer,
        seed: u64,
        number: u64,
    ) -> impl Iterator<Item = Disguised> {
        // The odd factor keeps the next number from acting as the next seed.
        let seed = seed ^ number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Transform::random(puzzle, seed).map(move |each| Disguised::new(&each, puzzle, answer))
    }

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
