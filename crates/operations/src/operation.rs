//! What all the jobs on many puzzles have in common.

use std::ops::Range;

use ninefold_core::{Board, Grid, GridRef, Puzzles, Shape};

use crate::{Answer, Strategy, Workspace};

/// A job that gives one result for each puzzle. A value holds the job's options.
///
/// A result depends only on its puzzle, its [number](Input::number) and those options, so the input may be cut up anywhere.
pub trait Operation: Sync {
    /// The result for one puzzle.
    type Output: Send;

    /// The results in order. Some of the work is done only as they are asked for.
    ///
    /// # Errors
    ///
    /// The job does not take puzzles of this kind.
    fn run<'a>(
        &'a self,
        input: Input<'a>,
        workspace: &'a mut Workspace,
    ) -> Result<impl Iterator<Item = Self::Output>, Unsupported>;

    /// Whether no classic puzzle can take long, so that batches need not start small.
    fn is_quick(&self) -> bool {
        false
    }

    /// The result for one puzzle.
    ///
    /// # Errors
    ///
    /// The job does not take puzzles of this kind.
    fn one<'a>(&self, puzzle: impl Into<GridRef<'a>>) -> Result<Self::Output, Unsupported> {
        let mut workspace = Workspace::new();
        let mut results = self.run(puzzle.into().into(), &mut workspace)?;
        Ok(results.next().expect("every puzzle has a result"))
    }
}

/// Puzzles, and perhaps their stored answers. It converts from a slice of grids or of boards.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    puzzles: Puzzles<'a>,
    answers: &'a [Answer],
    /// The number of each puzzle. Past their end, numbers count up from `first`.
    numbers: &'a [usize],
    first: usize,
}

impl<'a> Input<'a> {
    /// Gives each puzzle the answer at its own index. Any that are left over have none.
    #[must_use]
    pub const fn with_answers(self, answers: &'a [Answer]) -> Input<'a> {
        Input { answers, ..self }
    }

    /// The puzzles.
    pub const fn puzzles(self) -> Puzzles<'a> {
        self.puzzles
    }

    /// The puzzles in `range`, with their answers.
    #[must_use]
    pub fn slice(self, range: Range<usize>) -> Input<'a> {
        let answers = self.answers.get(range.start..).unwrap_or_default();
        let numbers = self.numbers.get(range.start..).unwrap_or_default();
        Input {
            first: self.first + range.start,
            puzzles: self.puzzles.slice(range),
            answers,
            numbers,
        }
    }

    /// Says how many records stand before each puzzle, if that is not its index.
    #[must_use]
    pub const fn with_numbers(self, numbers: &'a [usize]) -> Input<'a> {
        Input { numbers, ..self }
    }

    /// How many records stand before the puzzle at `index`. Slicing does not change it.
    pub fn number(self, index: usize) -> u64 {
        self.numbers.get(index).map_or(self.first + index, |&number| number) as u64
    }

    /// The answer to the puzzle at `index`.
    pub fn answer(self, index: usize) -> &'a Answer {
        self.answers.get(index).unwrap_or(&Answer::NotAsked)
    }

    /// Refuses variants, and every size but 9×9, for `job`, such as `a numeric rating`.
    pub(crate) fn nine_by_nine(self, job: &'static str) -> Result<(), Unsupported> {
        let Puzzles::Boards(boards) = self.puzzles else { return Ok(()) };
        if !boards.iter().all(|board| board.rules().is_plain()) {
            return Err(Unsupported::Rules { job });
        }
        let other = boards.iter().map(Board::shape).find(|&shape| shape != Shape::CLASSIC);
        other.map_or(Ok(()), |shape| Err(Unsupported::Size { job, shape }))
    }
}

macro_rules! input_from {
    ($($type:ty),*) => {$(
        impl<'a> From<$type> for Input<'a> {
            fn from(puzzles: $type) -> Input<'a> {
                Input { puzzles: puzzles.into(), answers: &[], numbers: &[], first: 0 }
            }
        }
    )*};
}

input_from!(Puzzles<'a>, GridRef<'a>, &'a [Grid], &'a Vec<Grid>, &'a [Board], &'a Vec<Board>);

/// A job was given puzzles of a kind that it does not take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsupported {
    /// The job is for 9×9 only.
    #[error("{job} is for 9×9 puzzles only, and this is {shape}")]
    Size {
        /// The job, such as `rating`.
        job: &'static str,
        /// What it was given.
        shape: Shape,
    },
    /// The job takes only rows, columns and boxes.
    #[error("{job} is for the plain rules only, and this puzzle has others")]
    Rules {
        /// The job.
        job: &'static str,
    },
    /// A puzzle to be varied has pencil marks.
    #[error("only clues can be varied, and this puzzle has pencil marks")]
    Marks,
    /// The strategy cannot take one of a variant's rules.
    #[error("{strategy} takes no sums, such as {rule}; {default} takes any rule", default = Strategy::default())]
    Rule {
        /// The strategy.
        strategy: Strategy,
        /// The first such rule.
        rule: ninefold_core::RuleName,
    },
    /// An exact cover cannot say this rule of a variant.
    #[error("an exact cover has no sums, such as {0}; DIMACS takes any rule")]
    Sum(ninefold_core::RuleName),
    /// The strategy takes only classic grids.
    #[error("{0} takes only classic 9×9 puzzles; {default} takes any size, pencil marks and variants", default = Strategy::default())]
    Strategy(Strategy),
}
