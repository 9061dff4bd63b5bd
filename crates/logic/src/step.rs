use ninefold_core::{Candidates, Cell};

use crate::candidate::{CandidateSet, Effect};
use crate::findings::Finding;
use crate::{Candidate, Pattern, Position, Technique};

/// One deduction: where it was made, the pattern behind it, and what it places or removes.
///
/// A step either places one digit or removes at least one candidate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step(Box<(Position, Finding)>);

impl Step {
    pub(crate) fn new(position: &Position, finding: Finding) -> Step {
        Step(Box::new((position.clone(), finding)))
    }

    /// The position before the step.
    pub fn position(&self) -> &Position {
        &self.0.0
    }

    /// The technique.
    pub fn technique(&self) -> Technique {
        self.finding().technique
    }

    /// The evidence.
    pub fn pattern(&self) -> &Pattern {
        &self.finding().pattern
    }

    /// The digit that it places, if any.
    pub fn placement(&self) -> Option<Candidate> {
        match &self.finding().effect {
            Effect::Place(candidate) => Some(*candidate),
            Effect::Remove(_) => None,
        }
    }

    /// The candidates that it removes, by cell and then by digit.
    ///
    /// Those that vanish only because a digit is placed are not listed.
    pub fn eliminations(&self) -> impl Iterator<Item = Candidate> + use<> {
        self.removed().iter()
    }

    /// The digits that it removes from `cell`.
    pub fn eliminations_in(&self, cell: Cell) -> Candidates {
        self.removed().digits_in(cell)
    }

    pub(crate) fn removed(&self) -> CandidateSet {
        match &self.finding().effect {
            Effect::Place(_) => CandidateSet::NONE,
            Effect::Remove(candidates) => *candidates,
        }
    }

    pub(crate) fn finding(&self) -> &Finding {
        &self.0.1
    }
}

impl Position {
    /// Makes the placement or the eliminations of `step`, which was found here or earlier in the
    /// same solve.
    pub fn apply(&mut self, step: &Step) {
        self.perform(&step.finding().effect);
    }
}
