use std::ops::ControlFlow;

use ninefold_core::{Board, Defect, Limits, Status};
use ninefold_logic::{Level, Nesting, Position, Rating};

use crate::{Cancel, Input, Operation, Workspace, fields, position};

/// Rates puzzles by the Sudoku Explainer scale, as far as a [`Nesting`] goes: by default in full.
/// Other sizes than 9×9 get a level and a technique.
pub type Rate = Nesting;

/// The rating of `position`, or a lower bound if the work is cancelled.
pub(crate) fn rating_of(position: &Position, rate: Rate, cancel: &Cancel) -> Rating {
    position.rate_nested(rate, |_| match cancel.is_cancelled() {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    })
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
            Rated(start.map(|start| rating_of(&start, *self, &cancel)))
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
    status: Text = rated.rating().err().map_or(Status::Unique, Defect::status).name(),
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
        let rate = Rate { limit: *Level::Hard.scores().end(), ..Rate::new() };
        let (cancel, engine) = (workspace.cancel(), workspace.fastest());
        engine.solve_ahead(input.puzzles, self.limits);
        input.puzzles.iter().enumerate().map(move |(index, puzzle)| {
            let solution = engine.result(index, puzzle, self.limits).report.into_only_solution()?;
            let start = self.is_rated.then(|| position::of_unique(puzzle, engine)).transpose()?;
            let level = start.map(|start| rating_of(&start, rate, &cancel).level());
            Ok((solution.as_ref().to_board().into_owned(), level))
        })
    }

    fn is_quick(&self) -> bool {
        false
    }
}
