//! What all the jobs on many puzzles have in common.

use std::ops::Range;

use ninefold_core::{AnyGrid, Board, Grid, GridRef, Puzzles, RuleName};
use ninefold_formats::{Field, Value};

use crate::{Answer, Strategy, Workspace};

/// A job that gives one result for each puzzle. A value holds the job's options.
///
/// A result depends only on its puzzle and those options, so the input may be cut up anywhere.
pub trait Operation: Sync {
    /// The result for one puzzle.
    type Output: Send;

    /// The results in order, for puzzles that it [takes](Operation::takes). Some of the work is
    /// done only as they are asked for.
    fn each(&self, input: Input, workspace: &mut Workspace) -> impl Iterator<Item = Self::Output>;

    /// Refuses puzzles of a kind that the job cannot do. Most jobs do any.
    fn takes(&self, _: Puzzles) -> Result<(), Unsupported> {
        Ok(())
    }

    /// Whether no classic puzzle can take long, so that batches need not start small. Most jobs are so.
    fn is_quick(&self) -> bool {
        true
    }

    /// The result for one puzzle.
    ///
    /// # Errors
    ///
    /// The job does not take puzzles of this kind.
    fn one<'a>(&self, puzzle: impl Into<GridRef<'a>>) -> Result<Self::Output, Unsupported> {
        let (puzzle, mut workspace) = (puzzle.into(), Workspace::default());
        self.takes(puzzle.into())?;
        Ok(self.each(puzzle.into(), &mut workspace).next().expect("every puzzle has a result"))
    }
}

/// Puzzles, and perhaps their stored answers. It converts from a slice of grids or of boards.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    /// The puzzles.
    pub puzzles: Puzzles<'a>,
    answers: &'a [Answer],
}

impl<'a> Input<'a> {
    /// Gives each puzzle the answer at its own index. Any that are left over have none.
    #[must_use]
    pub const fn with_answers(self, answers: &'a [Answer]) -> Input<'a> {
        Input { answers, ..self }
    }

    /// The puzzles in `range`, with their answers.
    #[must_use]
    pub fn slice(self, range: Range<usize>) -> Input<'a> {
        let answers = self.answers.get(range.start..).unwrap_or_default();
        Input { puzzles: self.puzzles.slice(range), answers }
    }

    /// The answer to the puzzle at `index`.
    pub fn answer(self, index: usize) -> &'a Answer {
        self.answers.get(index).unwrap_or(&Answer::NotAsked)
    }
}

ninefold_core::conversions! {
    [P: Into<Puzzles<'a>>] puzzles: P => Input<'a> = Input { puzzles: puzzles.into(), answers: &[] };
}

/// Puzzles that are laid side by side as the engines want them: classic grids apart from boards.
#[derive(Debug, Default)]
pub struct Pile {
    /// The classic grids.
    pub grids: Vec<Grid>,
    /// The others.
    pub boards: Vec<Board>,
}

impl Pile {
    /// Adds one more.
    #[inline]
    pub fn push(&mut self, puzzle: AnyGrid) {
        match puzzle {
            AnyGrid::Classic(grid) => self.grids.push(grid),
            AnyGrid::Board(board) => self.boards.push(board),
        }
    }

    /// All of them, if they are of one kind.
    pub fn puzzles(&self) -> Puzzles<'_> {
        if self.boards.is_empty() { (&self.grids).into() } else { (&self.boards).into() }
    }
}

impl<P: Into<AnyGrid>> FromIterator<P> for Pile {
    fn from_iter<I: IntoIterator<Item = P>>(puzzles: I) -> Pile {
        let mut pile = Pile::default();
        puzzles.into_iter().for_each(|puzzle| pile.push(puzzle.into()));
        pile
    }
}

/// A job was given puzzles of a kind that it does not take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsupported {
    /// A test or an order needs a numeric rating, and the puzzle is a variant or has another size.
    #[error("a numeric rating is for 9×9 puzzles only, and only under the plain rules")]
    Rating,
    /// A puzzle to be varied has pencil marks.
    #[error("only clues can be varied, and this puzzle has pencil marks")]
    Marks,
    /// The strategy cannot take this rule of a variant.
    #[error("{0} takes no sums, such as {1}; {default} takes any rule", default = Strategy::default())]
    Rule(Strategy, RuleName),
    /// The strategy takes only classic grids.
    #[error("{0} takes only classic 9×9 puzzles; {default} takes any size, pencil marks and variants", default = Strategy::default())]
    Strategy(Strategy),
}

/// A result that is a row of a table: named, typed fields, which every format and front end shares.
pub trait Outcome {
    /// The columns, in order. More may be added.
    const FIELDS: &'static [Field];

    /// A value for each column. `line` is where the puzzle stands in its file.
    fn values(&self, line: u64) -> impl AsRef<[Value<'_>]>;
}

/// Implements [`Outcome`] from one list, so that names, types and values cannot drift apart.
///
/// `rating(..)` stands for the six fields of an `Option<Rating>`.
#[macro_export]
macro_rules! fields {
    ($type:ty, |$it:ident, $line:pat_param| [$($before:tt)*] rating($rating:expr) [$($after:tt)*]) => {
        $crate::fields!($type, |$it, $line| [
            $($before)*
            er: Number = $rating.filter(|it| it.is_classic()).map(|rating| f64::from(rating.er())),
            ep: Number = $rating.filter(|it| it.is_classic()).map(|rating| f64::from(rating.ep())),
            ed: Number = $rating.filter(|it| it.is_classic()).map(|rating| f64::from(rating.ed())),
            exact: Bool = $rating.map(|rating| rating.is_exact()),
            level: Text = $rating.map(|rating| rating.level().name()),
            technique: Text = $rating.and_then(|rating| Some(rating.technique()?.name())),
            $($after)*
        ]);
    };
    ($type:ty, |$it:ident, $line:pat_param| [$($name:ident: $kind:ident = $value:expr,)*]) => {
        impl $crate::Outcome for $type {
            const FIELDS: &'static [ninefold_formats::Field] = &[$(
                ninefold_formats::Field::new(stringify!($name), ninefold_formats::Kind::$kind)
            ),*];

            #[inline]
            fn values(&self, $line: u64) -> impl AsRef<[ninefold_formats::Value<'_>]> {
                let $it = self;
                [$(ninefold_formats::Value::from($value)),*]
            }
        }
    };
}
