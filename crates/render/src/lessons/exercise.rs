//! A position to practise on, and the marking of answers.

use std::collections::BTreeSet;

use ninefold_core::{Grid, Solution};
use ninefold_logic::{Candidate, Position, Step, Technique, only_solution};
use ninefold_symmetry::Transform;

use super::answer::{Answer, Claim};
use super::positions::{self, Exhibit};
use crate::steps;

/// A disguise can tip a tie between two kinds of chain the other way, and then another is tried.
const DISGUISES_TRIED: usize = 16;

/// A position in which a technique is the next step: a stored one, in a seeded disguise.
#[derive(Clone, Debug)]
pub struct Exercise {
    pub(super) puzzle: Grid,
    pub(super) solution: Solution,
    instances: Vec<Step>,
}

/// How an [`Answer`] fares.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict<'a> {
    /// It is what this instance of the technique does, perhaps together with others.
    Right(&'a Step),
    /// It is right as far as it goes, but the pattern removes this many more candidates.
    Incomplete(usize),
    /// Some part of it does not follow from the technique, as this sentence explains.
    Wrong(String),
}

impl Exercise {
    /// The exercise on `technique`, [as it is taught](Technique::taught_as), for this seed.
    pub fn new(technique: Technique, seed: u64) -> Exercise {
        let technique = technique.taught_as();
        let mut stored: Vec<_> = positions::stored(technique).collect();
        let (_, original) = stored.swap_remove((seed % stored.len() as u64) as usize);
        let is_next = |exhibit: &Exhibit| {
            exhibit.position.next_step().is_some_and(|step| step.technique() == technique)
        };
        let transforms = Transform::random(&original.puzzle, seed).take(DISGUISES_TRIED);
        let disguised = transforms.map(|transform| original.disguised(&transform)).find(is_next);
        let Exhibit { puzzle, position } = disguised.unwrap_or(original);
        let solution = only_solution(position.grid()).expect("a position has one solution");
        Exercise { puzzle, solution, instances: position.find_all(technique) }
    }

    /// The technique to be found.
    pub fn technique(&self) -> Technique {
        self.instances[0].technique()
    }

    /// Where it is to be found.
    pub fn position(&self) -> &Position {
        self.instances[0].position()
    }

    /// Every instance of the technique here, the smallest first. There is at least one.
    pub fn instances(&self) -> &[Step] {
        &self.instances
    }

    /// Where to look, in a sentence.
    pub fn hint(&self) -> String {
        format!("Look at {}.", steps::whereabouts(&self.instances[0]))
    }

    /// Marks an answer. Any instance counts, and so do several at once.
    pub fn judge(&self, answer: &Answer) -> Verdict<'_> {
        let effects: Vec<BTreeSet<Claim>> = self.instances.iter().map(Claim::all_of).collect();
        let follows = |claim: &Claim| effects.iter().any(|effect| effect.contains(claim));
        let mut claims = BTreeSet::new();
        for &claim in &answer.0 {
            // To place a digit is also to remove its rivals, which is how some steps are stated.
            let meant = if follows(&claim) { vec![claim] } else { self.rivals(claim) };
            if meant.is_empty() || !meant.iter().all(follows) {
                return Verdict::Wrong(self.objection(claim));
            }
            claims.extend(meant);
        }
        let missing = |index: &usize| effects[*index].difference(&claims).count();
        let nearest_with = |claim: &Claim| {
            (0..effects.len()).filter(|&index| effects[index].contains(claim)).min_by_key(missing)
        };
        let nearest = claims.iter().filter_map(nearest_with);
        let worst = nearest.max_by_key(|index| (missing(index), effects[*index].len()));
        let worst = worst.expect("an answer has a claim, and each follows from some instance");
        match missing(&worst) {
            0 => Verdict::Right(&self.instances[worst]),
            more => Verdict::Incomplete(more),
        }
    }

    /// The removals that a placement makes in its own cell.
    fn rivals(&self, Claim { candidate, places }: Claim) -> Vec<Claim> {
        let others = self.position().candidates(candidate.cell) - candidate.digit.into();
        let removal = |digit| Claim { candidate: Candidate { digit, ..candidate }, places: false };
        others.iter().filter(|_| places).map(removal).collect()
    }

    fn objection(&self, claim: Claim) -> String {
        let Candidate { cell, digit } = claim.candidate;
        if !self.position().candidates(cell).contains(digit) {
            format!("{digit} is not a candidate of {cell}.")
        } else if (self.solution.get(cell) == digit) == claim.places {
            format!("{claim} is true, but this technique does not show it.")
        } else {
            format!("{claim} is false: it would leave the puzzle with no solution.")
        }
    }
}
