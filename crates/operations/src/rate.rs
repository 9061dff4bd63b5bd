use std::ops::ControlFlow;

use ninefold_core::{Board, Defect, Limits, Status};
use ninefold_logic::{Level, Nesting, Position, Rating, Score};

use crate::{Cancel, Input, Operation, Workspace, fields, position};

/// Rates puzzles by the Sudoku Explainer scale. Other sizes than 9×9 get a level and a technique.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rate {
    nesting: Nesting,
}

impl Rate {
    /// Rates in full, through nested chains where a puzzle needs them.
    pub const fn new() -> Rate {
        Rate { nesting: Nesting::new() }
    }

    /// Stops with a lower bound once a rating is known to be above `limit`.
    #[must_use]
    pub const fn up_to(self, limit: Score) -> Rate {
        Rate { nesting: Nesting { limit, ..self.nesting } }
    }

    /// Stops with a lower bound after this much [work](Nesting::max_work) on nested chains.
    #[must_use]
    pub const fn with_max_work(self, max_work: u64) -> Rate {
        Rate { nesting: Nesting { max_work, ..self.nesting } }
    }

    /// Gives the very hardest puzzles a lower bound, rather than spend seconds on nested chains.
    #[must_use]
    pub const fn without_nesting(self) -> Rate {
        self.with_max_work(0)
    }

    pub(crate) fn of(&self, position: &Position, cancel: &Cancel) -> Rating {
        position.rate_nested(self.nesting, |_| match cancel.is_cancelled() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        })
    }
}

impl Operation for Rate {
    type Output = Rated;

    fn each(&self, input: Input, workspace: &mut Workspace) -> impl Iterator<Item = Rated> {
        let (cancel, engine) = (workspace.cancel(), workspace.fastest());
        engine.count_ahead(input.puzzles, Limits::UNIQUE);
        input.puzzles.iter().enumerate().map(move |(index, puzzle)| {
            let solved = engine.result(index, puzzle, Limits::UNIQUE);
            let start = engine
                .defect(puzzle, &solved)
                .map_or_else(|| position::of_unique(puzzle, engine), Err);
            Rated(start.map(|start| self.of(&start, &cancel)))
        })
    }

    fn is_quick(&self) -> bool {
        false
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

/// Finds what a book shows of a puzzle: its only solution, and its level.
#[derive(Clone, Copy, Debug)]
pub struct Grade {
    /// Those of the search for a second solution.
    pub limits: Limits,
    /// Whether the level is wanted.
    pub is_rated: bool,
}

impl Operation for Grade {
    type Output = Result<(Board, Option<Level>), Defect>;

    fn each(&self, input: Input, workspace: &mut Workspace) -> impl Iterator<Item = Self::Output> {
        // Whatever is beyond `hard` is diabolical, so the slow chains need not be sought.
        let rate = Rate::new().up_to(*Level::Hard.scores().end());
        let (cancel, engine) = (workspace.cancel(), workspace.fastest());
        engine.solve_ahead(input.puzzles, self.limits);
        input.puzzles.iter().enumerate().map(move |(index, puzzle)| {
            let solution = engine.result(index, puzzle, self.limits).report.into_only_solution()?;
            let start = self.is_rated.then(|| position::of_unique(puzzle, engine)).transpose()?;
            let level = start.map(|start| rate.of(&start, &cancel).level());
            Ok((solution.as_ref().to_board().into_owned(), level))
        })
    }

    fn is_quick(&self) -> bool {
        false
    }
}
