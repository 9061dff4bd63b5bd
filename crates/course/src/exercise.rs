//! A position to practise on, and the marking of answers.

use ninefold_core::{Cell, Grid, Solution};
use ninefold_logic::{Candidate, Position, Step, Technique, only_solution};
use ninefold_render::lessons::Task;
use ninefold_render::steps;
use ninefold_symmetry::Transform;

use crate::answer::{Answer, Claim};
use crate::positions::{self, Exhibit};
use crate::{Topic, key};

const UNSHOWN: &str = "is true, but this technique does not show it.";
const FALSE: &str = "is false: it would leave the puzzle with no solution.";

/// A disguise can tip a tie between two kinds of chain the other way, and then another is tried.
const DISGUISES_TRIED: usize = 16;

/// A position in which a technique is the next step: a stored one, in a seeded disguise.
#[derive(Clone, Debug)]
pub struct Exercise {
    puzzle: Grid,
    solution: Solution,
    instances: Vec<Step>,
}

/// How an [`Answer`] fares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement<'a> {
    /// It is what this instance of the technique does, perhaps together with others.
    Right(&'a Step),
    /// It is right as far as it goes, but the pattern removes this many more candidates.
    Incomplete(usize),
    /// Some part of it does not follow from the technique, as this sentence explains.
    Wrong(String),
}

impl Exercise {
    /// The exercise on `technique`, [as it is taught](Technique::taught_as), for this seed.
    ///
    /// # Panics
    ///
    /// It is [for variants](Technique::is_for_variants). [`Topic::exercise`] then gives none.
    pub fn new(technique: Technique, seed: u64) -> Exercise {
        let technique = technique.taught_as();
        let stored = positions::stored(technique).nth(positions::place(technique, seed));
        let (_, original) = stored.expect("every technique that is taught has a position");
        let is_next = |exhibit: &Exhibit| {
            exhibit.position.next_step().is_some_and(|step| step.technique() == technique)
        };
        let transforms = Transform::random(&original.puzzle, seed).take(DISGUISES_TRIED);
        let disguised = transforms.map(|transform| original.disguised(&transform)).find(is_next);
        let Exhibit { puzzle, position } = disguised.unwrap_or(original);
        let solution = only_solution(&puzzle).expect("a stored puzzle has one solution");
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

    /// The task and its position for a terminal, with ANSI colours if `colored`.
    pub fn text(&self, colored: bool) -> String {
        self.task().text(colored)
    }

    /// Marks an answer. Any instance counts, and so do several at once.
    pub fn judge(&self, answer: &Answer) -> Judgement<'_> {
        let Answer(claims) = answer;
        let accepted = key::accepted(&self.instances);
        let is_given = |part: &key::Part| part.iter().any(|claim| claims.contains(claim));
        let missing = |&index: &usize| accepted[index].iter().filter(|p| !is_given(p)).count();
        // Each claim begins the answer that it comes nearest to giving, which must then be whole.
        let mut begun = Vec::new();
        for claim in claims {
            let has_it = |&index: &usize| accepted[index].iter().any(|part| part.contains(claim));
            match (0..accepted.len()).filter(has_it).min_by_key(missing) {
                Some(index) => begun.push(index),
                None => return Judgement::Wrong(self.objection(*claim)),
            }
        }
        let worst = begun.into_iter().max_by_key(|index| (missing(index), accepted[*index].len()));
        let worst = worst.expect("an answer has a claim");
        match missing(&worst) {
            0 => Judgement::Right(&self.instances[worst]),
            more => Judgement::Incomplete(more),
        }
    }

    /// The exercise as data, with every claim that could be marked on its board already judged.
    pub(crate) fn task(&self) -> Task {
        let accepted = key::accepted(&self.instances);
        let allowed = accepted.concat().concat();
        let candidates = Cell::ALL.into_iter().flat_map(|cell| {
            self.position().candidates(cell).iter().map(move |digit| Candidate::new(cell, digit))
        });
        let (unshown, untrue): (Vec<Claim>, Vec<Claim>) = candidates
            .flat_map(|candidate| [Claim::removal(candidate), Claim::placement(candidate)])
            .filter(|claim| !allowed.contains(claim))
            .partition(|&claim| self.is_true(claim));
        let written = |claims: &Vec<Claim>| claims.iter().map(Claim::to_string).collect();
        Task {
            puzzle: self.puzzle,
            instances: self.instances.clone(),
            reminder: Topic::from(self.technique()).lesson().summary(),
            hint: self.hint(),
            accepted: accepted.iter().map(|parts| parts.iter().map(written).collect()).collect(),
            refused: vec![(UNSHOWN, written(&unshown)), (FALSE, written(&untrue))],
        }
    }

    fn is_true(&self, Claim { candidate, places }: Claim) -> bool {
        (self.solution.get(candidate.cell) == candidate.digit) == places
    }

    fn objection(&self, claim: Claim) -> String {
        let Candidate { cell, digit } = claim.candidate;
        if self.position().candidates(cell).contains(digit) {
            format!("{claim} {}", if self.is_true(claim) { UNSHOWN } else { FALSE })
        } else {
            format!("{digit} is not a candidate of {cell}.")
        }
    }
}
