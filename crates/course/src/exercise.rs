//! A position to practise on, and the marking of answers.

use std::collections::BTreeSet;

use ninefold_core::{Board, Cell, Symbols};
use ninefold_logic::{Candidate, Position, Step, Technique};
use ninefold_operations::{Operation, Solve};
use ninefold_render::numbers::counted;
use ninefold_render::picture::Tone;
use ninefold_render::steps::Account;
use ninefold_render::terminal::{Pen, View, key, paragraph};
use ninefold_render::{geometry, walkthrough};
use serde_json::{Value, json};

use crate::answer::{Answer, Claim};
use crate::positions::{self, Exhibit};
use crate::{Topic, markdown};

const ONLY_THE_PATTERN: &str = "That is the pattern; now give the removals.";
const UNSHOWN: &str = "is true, but this technique does not show it.";
const FALSE: &str = "is false: it would leave the puzzle with no solution.";

/// A disguise can tip a tie between two kinds of chain the other way, and then another is tried.
const DISGUISES_TRIED: usize = 16;

/// The parts that make up an answer, each in every way that it can be said.
type Parts = Vec<Vec<Claim>>;

/// A position in which a technique is the next step: a stored one, in a seeded disguise.
///
/// Every claim is judged beforehand, so that a terminal and a page both mark by looking it up.
#[derive(Clone, Debug)]
pub struct Exercise {
    puzzle: Board,
    instances: Vec<Step>,
    /// For each instance, what it does.
    accepted: Vec<Parts>,
    /// The cells of each pattern, which a learner may take for the answer.
    patterns: Vec<Parts>,
    /// Every claim that is not accepted, under the words that follow it in a refusal.
    refused: [(&'static str, Vec<Claim>); 2],
}

impl Exercise {
    /// The exercise on `technique`, [as it is taught](Technique::taught_as), for this seed.
    pub fn new(technique: Technique, seed: u64) -> Exercise {
        let technique = technique.taught_as();
        let original = positions::nth(technique, positions::place(technique, seed));
        let is_next = |exhibit: &Exhibit| {
            exhibit.position.next_step().is_some_and(|step| step.technique() == technique)
        };
        let disguised = original.disguises(seed).take(DISGUISES_TRIED).find(is_next);
        let Exhibit { puzzle, position } = disguised.unwrap_or(original);
        let instances = position.find_all(technique);
        let accepted = accepted(&instances);
        let patterns = instances.iter().map(pattern).filter(|cells| cells.len() > 1).collect();

        let solved = Solve::new().one(&puzzle).expect("any puzzle can be solved");
        let solution = solved.solution().expect("a stored puzzle has one").values();
        let allowed = BTreeSet::from_iter(accepted.iter().flatten().flatten());
        let mut refused = [(UNSHOWN, Vec::new()), (FALSE, Vec::new())];
        for candidate in puzzle.blanks().flat_map(|cell| candidates(&position, cell)) {
            let is_true = solution[candidate.cell.index()] == candidate.digit.get();
            let claims = [claim(candidate, is_true), claim(candidate, !is_true)];
            for ((_, refused), claim) in refused.iter_mut().zip(claims) {
                refused.extend(Some(claim).filter(|claim| !allowed.contains(claim)));
            }
        }
        Exercise { puzzle, instances, accepted, patterns, refused }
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
        format!("Look at {}.", Account::new(&self.instances[0]).whereabouts())
    }

    fn question(&self) -> &'static str {
        if self.instances.iter().all(|step| step.placement().is_some()) {
            "Find the pattern. Which digit does it place?"
        } else {
            "Find the pattern. Which candidates does it remove?"
        }
    }

    /// The task and its position for a terminal, with ANSI colours if `colored`.
    pub fn text(&self, colored: bool) -> String {
        let (pen, technique) = (Pen { colored }, self.technique());
        let heading = markdown::heading(&format!("Practice: {}", technique.title()), "=", pen);
        let view = if technique.is_single() { View::Digits } else { View::Marks };
        let grid = pen.plain_grid(self.position(), view) + &key(self.puzzle.rules());
        [heading, grid, paragraph(self.question())].join("\n")
    }

    /// The exercise as `lesson-exercise.js` takes it.
    pub(crate) fn task(&self) -> Value {
        json!({
            "title": self.technique().title(),
            "question": self.question(),
            "reminder": Topic::from(self.technique()).lesson.summary(),
            "hint": self.hint(),
            "geometry": geometry(self.puzzle.rules(), &Symbols::USUAL),
            "state": walkthrough::state(&self.puzzle, self.position()),
            "instances": Value::from_iter(self.instances.iter().map(|it| Account::new(it).drawing())),
            "accepted": self.accepted,
            "patterns": self.patterns,
            "refused": self.refused,
        })
    }

    /// Marks an answer, and gives an instance that it names. Any counts, and so do several at once.
    ///
    /// # Errors
    ///
    /// It is wrong or not yet whole, as this tells the learner.
    pub fn judge(&self, Answer(claims): &Answer) -> Result<&Step, String> {
        let is_given = |part: &&Vec<Claim>| part.iter().any(|claim| claims.contains(claim));
        let missing = |parts: &Parts| parts.len() - parts.iter().filter(is_given).count();
        let has = |parts: &Parts, claim| parts.iter().any(|part| part.contains(claim));
        let is_named = |it: &Parts| missing(it) == 0 && claims.iter().all(|claim| has(it, claim));
        // Each claim begins the answer that it comes nearest to giving, which must then be whole.
        let mut begun = Vec::new();
        for claim in claims {
            let answers = self.accepted.iter().zip(&self.instances).filter(|it| has(it.0, claim));
            match answers.min_by_key(|it| missing(it.0)) {
                Some(answer) => begun.push(answer),
                None if self.patterns.iter().any(is_named) => return Err(ONLY_THE_PATTERN.into()),
                None => return Err(format!("No. {}", self.objection(claim))),
            }
        }
        let worst = begun.into_iter().max_by_key(|it| (missing(it.0), it.0.len()));
        let (parts, step) = worst.expect("an answer has a claim");
        let more = counted(missing(parts) as u64, "more candidate");
        let advice = format!("So far so good, but it removes {more}. Give them all.");
        if missing(parts) == 0 { Ok(step) } else { Err(advice) }
    }

    fn objection(&self, claim: &Claim) -> String {
        match self.refused.iter().find(|(_, claims)| claims.contains(claim)) {
            Some((reason, _)) => format!("{claim} {reason}"),
            None => format!("{} is not a candidate of {}.", &claim[claim.len() - 1..], &claim[..4]),
        }
    }
}

fn claim(Candidate { cell, digit }: Candidate, places: bool) -> Claim {
    format!("{cell}{}{digit}", if places { "=" } else { "<>" })
}

fn candidates(position: &Position, cell: Cell) -> impl Iterator<Item = Candidate> {
    position.candidates(cell).iter().map(move |digit| Candidate::new(cell, digit))
}

/// To place a digit is also to remove its rivals. So where the removals leave a cell one candidate,
/// placing that candidate says each of them.
fn accepted(instances: &[Step]) -> Vec<Parts> {
    let removed = BTreeSet::from_iter(instances.iter().flat_map(Step::eliminations));
    let removal = |gone: Candidate| {
        let left =
            candidates(instances[0].position(), gone.cell).filter(|it| !removed.contains(it));
        match Vec::from_iter(left)[..] {
            [last] => vec![claim(gone, false), claim(last, true)],
            _ => vec![claim(gone, false)],
        }
    };
    let placement = |step: &Step| step.placement().map(|placed| vec![claim(placed, true)]);
    let parts = |step: &Step| step.eliminations().map(removal).chain(placement(step)).collect();
    instances.iter().map(parts).collect()
}

/// For each cell of the pattern of `step`, the claims about its candidates there.
fn pattern(step: &Step) -> Parts {
    let marks = Account::new(step).picture.marks.into_iter();
    let marks = Vec::from_iter(marks.filter(|mark| mark.1 < Tone::Good).map(|mark| mark.0));
    let claims = |marks: &[Candidate]| {
        marks.iter().flat_map(|&it| [claim(it, false), claim(it, true)]).collect()
    };
    marks.chunk_by(|a, b| a.cell == b.cell).map(claims).collect()
}
