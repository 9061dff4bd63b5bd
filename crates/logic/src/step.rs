use ninefold_core::Candidates;

use crate::position::either;
use crate::{Candidate, Effect, Finding, Geometry, Pattern, Position, Technique};

/// One deduction: where it was made, the pattern behind it, and what it places or removes.
///
/// A step either places one digit or removes at least one candidate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(crate) position: Position,
    technique: Technique,
    pattern: Pattern,
    placement: Option<Candidate>,
    eliminations: Vec<Candidate>,
}

impl Step {
    #[inline]
    pub(crate) fn new<G: Geometry>(position: &Position, finding: Finding<G>) -> Step {
        let (placement, eliminations) = match &finding.effect {
            Effect::Place(candidate) => (Some(*candidate), Vec::new()),
            Effect::Remove(candidates) => (None, candidates.iter().collect()),
        };
        let Finding { technique, pattern, .. } = finding;
        Step { position: position.clone(), technique, pattern, placement, eliminations }
    }

    /// The position before the step.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The position after it.
    pub fn after(&self) -> Position {
        let mut position = self.position.clone();
        position.apply(self);
        position
    }

    /// The technique.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The evidence.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The digit that it places, if any.
    pub fn placement(&self) -> Option<Candidate> {
        self.placement
    }

    /// The candidates that it removes, by cell and then by digit.
    ///
    /// Those that vanish only because a digit is placed are not listed.
    pub fn eliminations(&self) -> impl Iterator<Item = Candidate> {
        self.eliminations.iter().copied()
    }

    /// `digits` as its puzzle writes them, in ascending order: `247`.
    pub fn spell(&self, digits: Candidates) -> String {
        digits.iter().map(|digit| self.position.symbols().of(digit)).collect()
    }
}

impl Position {
    /// Makes the placement or the eliminations of `step`, which was found here or earlier in the
    /// same solve.
    pub fn apply(&mut self, step: &Step) {
        either!(&mut self.form, |state| match step.placement() {
            Some(candidate) => state.place(candidate),
            None => step.eliminations().for_each(|gone| state.remove(gone.cell, gone.digit)),
        });
    }
}
