//! The last resort, for the few puzzles that outlast every technique.
//!
//! The full search that proved the solution unique has refuted every candidate outside it.

use crate::candidate::CandidateSet;
use crate::findings::{Cost, Findings};
use crate::geometry::Geometry;
use crate::state::State;
use crate::{Pattern, Technique};

pub(super) fn find<G: Geometry>(position: &State<G>, out: &mut Findings<G>) {
    let Some(solution) = position.solution() else { return };
    let mut candidates = Vec::from_iter(position.marks().iter());
    // The fewer candidates a cell has, the sooner this leads to a placement.
    candidates.sort_by_key(|candidate| position.candidates(candidate.cell).len());
    for candidate in candidates {
        if solution.get(candidate.cell) != Some(candidate.digit) {
            let removed = CandidateSet::from(candidate);
            out.offer(Technique::Contradiction, Cost::NONE, removed, || Pattern::Contradiction);
        }
    }
}
