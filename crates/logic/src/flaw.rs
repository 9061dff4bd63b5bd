use std::fmt;
use std::ops::ControlFlow;

use ninefold_core::{Ambiguity, Clash, Defect, End, Grid, Limits, Solution, Solver, Status};
use ninefold_simd::Simd;

use crate::Candidate;

/// Why a puzzle gets no rating and no steps.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// Two clues clash.
    #[error("{0}")]
    Invalid(Clash),
    /// The clues do not clash, but nothing completes them.
    #[error("{}", Defect::Unsolvable)]
    Unsolvable,
    /// It has more than one solution. These are two of them.
    #[error("{}", several(.0))]
    Multiple(Box<[Solution; 2]>),
    /// Pencil marks lack these candidates, which belong to the solution.
    #[error("{}", LostDigits(.0))]
    LostDigits(Vec<Candidate>),
}

impl Flaw {
    /// The verdict on the clues. Pencil marks have no part in it.
    pub fn status(&self) -> Status {
        match self {
            Flaw::Invalid(_) => Status::Invalid,
            Flaw::Unsolvable => Status::Unsolvable,
            Flaw::Multiple(_) => Status::Multiple,
            Flaw::LostDigits(_) => Status::Unique,
        }
    }
}

/// The solution of a puzzle that has exactly one.
///
/// # Errors
///
/// It has none, or several.
pub fn only_solution(puzzle: &Grid) -> Result<Solution, Flaw> {
    let mut solutions = Vec::new();
    let report = Simd::new().list(puzzle, Limits::UNIQUE, &mut |solution| {
        solutions.push(*solution);
        ControlFlow::Continue(())
    });
    match (report.end(), &solutions[..]) {
        (End::Invalid(clash), _) => Err(Flaw::Invalid(clash)),
        (_, []) => Err(Flaw::Unsolvable),
        (_, &[solution]) => Ok(solution),
        (_, &[first, second, ..]) => Err(Flaw::Multiple(Box::new([first, second]))),
    }
}

fn several([first, second]: &[Solution; 2]) -> Defect {
    Defect::Multiple(Some(Ambiguity::between(first.into(), second.into())))
}

struct LostDigits<'a>(&'a [Candidate]);

impl fmt::Display for LostDigits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lost: Vec<_> = self.0.iter().map(|c| format!("{} in {}", c.digit, c.cell)).collect();
        write!(f, "the pencil marks have lost the true digit: {}", lost.join(", "))
    }
}
