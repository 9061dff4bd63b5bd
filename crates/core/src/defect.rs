//! The one diagnosis of a puzzle that does not have exactly one solution.

use crate::{Cell, Clash, GridRef, Status};

/// How many of the cells in which two solutions differ are named.
const NAMED_CELLS: usize = 6;

/// Why a puzzle does not have exactly one solution. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Defect {
    /// Two clues clash.
    #[error(transparent)]
    Invalid(Clash),
    /// The clues do not clash, but nothing completes them.
    #[error("the givens do not clash, but nothing completes them")]
    Unsolvable,
    /// There are at least two solutions, which differ here, if that was looked for.
    #[error("the puzzle has more than one solution{}", .0.as_ref().map_or(String::new(), |at| format!("; {at}")))]
    Multiple(Option<Ambiguity>),
    /// The search ended before it could tell.
    #[error("the search was stopped before it could tell")]
    GaveUp,
}

impl Defect {
    /// The verdict on the puzzle.
    pub const fn status(&self) -> Status {
        match self {
            Defect::Invalid(_) => Status::Invalid,
            Defect::Unsolvable => Status::Unsolvable,
            Defect::Multiple(_) => Status::Multiple,
            Defect::GaveUp => Status::GaveUp,
        }
    }

    /// The status and a brief reason, such as `multiple: two solutions differ at r1c1, r1c2`.
    pub fn finding(&self) -> String {
        let Defect::Multiple(Some(Ambiguity { cells })) = self else {
            return format!("{}: {self}", self.status());
        };
        let named = cells.iter().take(NAMED_CELLS).map(|(cell, _)| cell.to_string());
        let more = match cells.len().saturating_sub(NAMED_CELLS) {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        format!("multiple: two solutions differ at {}{more}", Vec::from_iter(named).join(", "))
    }
}

/// Where two solutions of one puzzle differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ambiguity {
    /// Each cell in reading order, with its digit in either solution.
    pub cells: Vec<(Cell, [u8; 2])>,
}

impl Ambiguity {
    /// The differences between two solutions.
    pub fn between(first: GridRef<'_>, second: GridRef<'_>) -> Ambiguity {
        let pairs = first.values().iter().zip(second.values()).map(|(&a, &b)| [a, b]);
        let cells = first.shape().all_cells().zip(pairs).filter(|(_, [a, b])| a != b).collect();
        Ambiguity { cells }
    }
}

impl_display!(Ambiguity, |Ambiguity { cells }, f| {
    let name = |&(cell, [a, b]): &(Cell, [u8; 2])| format!("{cell} ({a} or {b})");
    let named = Vec::from_iter(cells.iter().take(NAMED_CELLS).map(name)).join(", ");
    match cells.len() {
        ..=NAMED_CELLS => write!(f, "two of them differ at {named}"),
        count => write!(f, "two of them differ in {count} cells, such as {named}"),
    }
});
