use ninefold_core::Defect;
use ninefold_generate::{Puzzle, minimize_batch};

use crate::{Input, Operation, Workspace};

/// Takes clues out of puzzles until every one that is left is needed.
///
/// The clues of a pencil-mark puzzle are the marks that it lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Minimize {
    /// Gives up on a puzzle rather than take more than this many nodes to prove it unique. On a
    /// board, a clue is also kept if it takes more to prove spare.
    pub max_nodes: Option<u64>,
}

impl Minimize {
    /// With no budget.
    pub fn new() -> Minimize {
        Minimize::default()
    }
}

impl Operation for Minimize {
    type Output = Result<Puzzle, Defect>;

    fn each(&self, input: Input, workspace: &mut Workspace) -> impl Iterator<Item = Self::Output> {
        minimize_batch(input.puzzles(), self.max_nodes, workspace.cancel().flag()).into_iter()
    }

    fn is_quick(&self) -> bool {
        true
    }
}
