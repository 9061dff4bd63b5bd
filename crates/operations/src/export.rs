use ninefold_clauses::Encoding;
use ninefold_core::GridRef;

use crate::Unsupported;

/// A puzzle as a problem for another kind of solver, with a comment that explains it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    /// Clauses for any SAT solver, without those that the givens make needless.
    Dimacs,
    /// All the clauses of the empty board, and one for each clue.
    TextbookDimacs,
    /// The exact-cover matrix, for Knuth's DLX programs.
    Cover,
}

impl Export {
    /// The text for `puzzle`.
    ///
    /// # Errors
    ///
    /// The puzzle has a rule that this form cannot say.
    pub fn text<'a>(self, puzzle: impl Into<GridRef<'a>>) -> Result<String, Unsupported> {
        let board = puzzle.into().to_board();
        match self {
            Export::Dimacs => Ok(Encoding::new(&board).to_string()),
            Export::TextbookDimacs => Ok(Encoding::textbook(&board).to_string()),
            Export::Cover => ninefold_dlx::matrix_text(&board).map_err(Unsupported::Sum),
        }
    }
}
