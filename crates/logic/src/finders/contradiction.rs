//! The last resort, for the few puzzles that outlast every technique.
//!
//! Put a candidate on the grid and search everything. If there is no solution, it is false.

use ninefold_core::{Limits, Solver};
use ninefold_simd::Simd;

use crate::candidate::CandidateSet;
use crate::findings::{Cost, Findings, Flow, GO_ON};
use crate::{Pattern, Position, Technique};

pub(super) fn find(position: &Position, out: &mut Findings) -> Flow {
    let mut solver = Simd::new();
    let mut candidates = position.all_marks();
    // The fewer candidates a cell has, the sooner this leads to a placement.
    candidates.sort_by_key(|candidate| position.candidates(candidate.cell).len());
    for candidate in candidates {
        let mut trial = *position.grid();
        trial.set(candidate.cell, candidate.digit);
        if solver.solve(&trial, Limits::FIRST).count() == 0 {
            let removed = CandidateSet::from(candidate);
            out.offer(Technique::Contradiction, Cost::NONE, removed, || Pattern::Contradiction)?;
        }
    }
    GO_ON
}
