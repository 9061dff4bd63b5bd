use std::fmt::Display;

use ninefold_clauses::Encoding;
use ninefold_core::GridRef;

/// `puzzle` as a formula for any SAT solver, with a comment that explains the variables.
pub fn dimacs(puzzle: GridRef<'_>) -> impl Display {
    Encoding::new(&puzzle.to_board()).to_string()
}
