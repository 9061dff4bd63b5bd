use std::ops::ControlFlow;

use ninefold_core::{Defect, Limits, Status};
use ninefold_logic::{Nesting, Position, Rating, Score};

use crate::outcome::fields;
use crate::{Cancel, Input, Operation, Unsupported, Workspace, position};

/// Rates 9×9 puzzles on the Sudoku Explainer scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    limit: Score,
    nesting: Option<Nesting>,
}

impl Rate {
    /// Rates as far as the scale goes without nested chains.
    pub const fn new() -> Rate {
        Rate { limit: Score::MAX, nesting: None }
    }

    /// Stops with a lower bound once a rating is known to be above `limit`.
    #[must_use]
    pub const fn up_to(self, limit: Score) -> Rate {
        Rate { limit, ..self }
    }

    /// Goes on through nested chains, which the very hardest puzzles need.
    #[must_use]
    pub const fn nested(self) -> Rate {
        self.nested_within(Nesting::MAX_WORK)
    }

    /// The same, but stops with a lower bound after this much [work](Nesting::with_max_work).
    #[must_use]
    pub const fn nested_within(self, max_work: u64) -> Rate {
        Rate { nesting: Some(Nesting::new().with_max_work(max_work)), ..self }
    }

    pub(crate) fn of(&self, position: &Position, cancel: &Cancel) -> Rating {
        let Some(nesting) = self.nesting else { return position.rate_up_to(self.limit) };
        position.rate_nested(nesting.with_limit(self.limit), |_| match cancel.is_cancelled() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        })
    }
}

impl Default for Rate {
    fn default() -> Rate {
        Rate::new()
    }
}

impl Operation for Rate {
    type Output = Rated;

    fn run<'a>(
        &'a self,
        input: Input<'a>,
        workspace: &'a mut Workspace,
    ) -> Result<impl Iterator<Item = Rated>, Unsupported> {
        input.nine_by_nine("rating")?;
        let (cancel, engine) = (workspace.cancel(), workspace.fastest());
        engine.count_ahead(input.puzzles(), Limits::UNIQUE);
        Ok(input.puzzles().iter().enumerate().map(move |(index, puzzle)| {
            let solved = engine.result(index, puzzle, Limits::UNIQUE);
            let start = engine
                .defect(puzzle, &solved)
                .map_or_else(|| position::of_unique(puzzle, engine), Err);
            Rated(start.map(|start| self.of(&start, &cancel)))
        }))
    }
}

/// A puzzle's rating, or why it has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rated(Result<Rating, Defect>);

fields!(Rated, |rated, line| [] rating(rated.rating().ok()) [
    line: Integer = line,
    status: Text = rated.status().name(),
]);

impl Rated {
    /// The rating.
    ///
    /// # Errors
    ///
    /// The puzzle does not have exactly one solution.
    pub fn rating(&self) -> Result<Rating, &Defect> {
        self.0.as_ref().copied()
    }

    /// The verdict on the puzzle.
    pub fn status(&self) -> Status {
        self.rating().err().map_or(Status::Unique, Defect::status)
    }
}
