//! The last resort, for the few puzzles that outlast every technique.
//!
//! The full search that proved the solution unique has refuted every candidate outside it.

use crate::candidate::CandidateSet;
use crate::findings::{Findings, Flow, GO_ON};
use crate::rating::Cost;
use crate::{Pattern, Position, Technique};

pub(super) fn find(position: &Position, out: &mut Findings) -> Flow {
    let Some(solution) = position.solution() else { return GO_ON };
    let mut candidates = Vec::from_iter(position.marks().iter());
    // The fewer candidates a cell has, the sooner this leads to a placement.
    candidates.sort_by_key(|candidate| position.candidates(candidate.cell).len());
    for candidate in candidates {
        if solution.get(candidate.cell) != candidate.digit {
            let removed = CandidateSet::from(candidate);
            out.offer(Technique::Contradiction, Cost::NONE, removed, || Pattern::Contradiction)?;
        }
    }
    GO_ON
}
