use ninefold_core::{AnyGrid, Defect, Puzzles};
use ninefold_generate::{BoardPuzzle, Puzzle, minimize_batch};

use crate::{Cancel, Input, Operation, Unsupported, Workspace};

/// Takes clues out of puzzles until every one that is left is needed.
///
/// The clues of a pencil-mark puzzle are the marks that it lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Minimize;

/// A puzzle with its spare clues taken out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Minimized {
    /// The clues that are left.
    pub puzzle: AnyGrid,
    /// If not, a clue was kept because its removal was too dear to prove.
    pub is_minimal: bool,
}

impl Minimize {
    /// It has no options.
    pub const fn new() -> Minimize {
        Minimize
    }
}

impl Operation for Minimize {
    type Output = Result<Minimized, Defect>;

    fn run<'a>(
        &'a self,
        input: Input<'a>,
        workspace: &'a mut Workspace,
    ) -> Result<impl Iterator<Item = Self::Output>, Unsupported> {
        let cancel = workspace.cancel();
        let results: Vec<Self::Output> = match input.puzzles() {
            Puzzles::Classic(grids) => {
                let minimal = |puzzle: Puzzle| Minimized {
                    puzzle: (*puzzle.grid()).into(),
                    is_minimal: true,
                };
                minimize_batch(grids).into_iter().map(|puzzle| Ok(minimal(puzzle?))).collect()
            }
            Puzzles::Boards(boards) => {
                let minimize = |board| {
                    let dug = BoardPuzzle::new(board, cancel.flag())?.minimize(cancel.flag());
                    Ok(Minimized {
                        puzzle: dug.board().clone().into(),
                        is_minimal: dug.unproven() == 0,
                    })
                };
                boards.iter().map(minimize).collect()
            }
        };
        Ok(results.into_iter())
    }

    fn is_quick(&self) -> bool {
        true
    }
}

/// For each of some unique puzzles, whether it needs every clue, unless that is too dear to tell.
pub(crate) fn are_minimal(puzzles: Puzzles<'_>, cancel: &Cancel) -> Vec<Option<bool>> {
    match puzzles {
        Puzzles::Classic(grids) => {
            let puzzles: Vec<Puzzle> = Puzzle::from_grids(grids).into_iter().flatten().collect();
            ninefold_generate::are_minimal(&puzzles).into_iter().map(Some).collect()
        }
        Puzzles::Boards(boards) => {
            let flag = cancel.flag();
            boards
                .iter()
                .map(|board| BoardPuzzle::new(board, flag).ok()?.is_minimal(flag))
                .collect()
        }
    }
}
