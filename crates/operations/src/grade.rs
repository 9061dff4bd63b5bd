use ninefold_core::{Board, Defect, Limits};
use ninefold_logic::Level;

use crate::{Input, Operation, Rate, Unsupported, Workspace, position};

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

    fn run<'a>(
        &'a self,
        input: Input<'a>,
        workspace: &'a mut Workspace,
    ) -> Result<impl Iterator<Item = Self::Output>, Unsupported> {
        // Whatever is beyond `hard` is diabolical, so the slow chains need not be sought.
        let rate = Rate::new().up_to(*Level::Hard.scores().end());
        let (cancel, engine) = (workspace.cancel(), workspace.fastest());
        engine.solve_ahead(input.puzzles(), self.limits);
        Ok(input.puzzles().iter().enumerate().map(move |(index, puzzle)| {
            let solution = engine.result(index, puzzle, self.limits).into_only_solution()?;
            let start = self.is_rated.then(|| position::of_unique(puzzle, engine)).transpose()?;
            let level = start.map(|start| rate.of(&start, &cancel).level());
            Ok((solution.as_ref().to_board().into_owned(), level))
        }))
    }
}
