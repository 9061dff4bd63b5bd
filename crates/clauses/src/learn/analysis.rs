//! From a conflict to the clause that would have prevented it.
//!
//! The clause denies some steps of the trail. So it names a placement where a SAT solver would name
//! the candidates that this struck out, and is half as long.

use super::clauses::Clauses;
use super::needs::Literal;
use super::trail::{Cause, Step, Trail};

/// Whether `test` passes each step by which `cause` fails, or makes `forced` true.
#[inline(always)]
fn all_behind(
    (cause, forced): (Cause, Option<Literal>),
    trail: &Trail,
    clauses: &Clauses,
    mut test: impl FnMut(usize) -> bool,
) -> bool {
    let mut passes = |literal| test(trail.step_against(literal));
    match cause {
        Cause::Given => false,
        Cause::OnlyWays(need, left) => {
            trail.needs.ways(need, trail.ways_on(0, need) & !left).all(passes)
        }
        Cause::Clause(at) => clauses.get(at).iter().all(|&it| Some(it) == forced || passes(it)),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// It led to the conflict, or follows from steps that did.
    Involved,
    /// It does not follow from the steps of the clause.
    Independent,
}

#[derive(Debug, Default)]
pub(super) struct Analysis {
    /// The clause, from its newest step. Only that is of the conflict's level.
    pub(super) clause: Vec<Literal>,
    /// The steps that the conflict involved.
    pub(super) involved: Vec<usize>,
    /// One for each step.
    marks: Vec<Mark>,
    /// Whether the clause has a step of each level.
    has_level: Vec<bool>,
}

impl Analysis {
    /// Learns from `conflict`, and returns the clause's glue: how many levels it spans.
    pub(super) fn learn(&mut self, conflict: Cause, trail: &Trail, clauses: &Clauses) -> usize {
        let culprit = self.trace_back(conflict, trail, clauses);
        self.has_level.clear();
        self.has_level.resize(trail.level() + 1, false);
        self.involved.iter().for_each(|&step| self.has_level[trail.steps[step].level] = true);

        let mut steps = self.involved.clone();
        steps.retain(|&step| {
            step == culprit || step < culprit && !self.follows(step, trail, clauses, 0)
        });
        steps.sort_unstable();
        self.clause.clear();
        self.clause.extend(steps.into_iter().rev().map(|step| !trail.steps[step].literal));
        self.has_level.iter().filter(|&&has| has).count()
    }

    /// Replaces steps of the last level by their causes, newest first, until one is left: the
    /// *first unique implication point*. Any older step that is involved is of an earlier level.
    fn trace_back(&mut self, conflict: Cause, trail: &Trail, clauses: &Clauses) -> usize {
        let Trail { steps, decisions, .. } = trail;
        self.involved.clear();
        self.marks.clear();
        // What came before any decision goes without saying.
        self.marks.resize(decisions[0], Mark::Involved);
        self.marks.resize(steps.len(), Mark::Unseen);
        let (mut cause, mut forced, mut at, mut pending) = (conflict, None, steps.len(), 0);
        let last_decision = decisions[decisions.len() - 1];
        loop {
            all_behind((cause, forced), trail, clauses, |step| {
                if self.marks[step] == Mark::Unseen {
                    self.marks[step] = Mark::Involved;
                    self.involved.push(step);
                    pending += usize::from(step >= last_decision);
                }
                true
            });
            let newest = self.marks[..at].iter().rposition(|&mark| mark == Mark::Involved);
            at = newest.expect("the last level led to the conflict");
            (cause, forced) = (steps[at].cause, Some(steps[at].literal));
            pending -= 1;
            if pending == 0 {
                return at;
            }
        }
    }

    /// Whether `step` follows from the rest of the clause, so that it can be left out.
    fn follows(&mut self, step: usize, trail: &Trail, clauses: &Clauses, depth: usize) -> bool {
        /// Keeps the recursion within any stack.
        const DEEPEST: usize = 100;
        let Step { literal, cause, .. } = trail.steps[step];
        all_behind((cause, Some(literal)), trail, clauses, |earlier| {
            if self.marks[earlier] == Mark::Unseen {
                let follows = self.has_level[trail.steps[earlier].level]
                    && depth < DEEPEST
                    && self.follows(earlier, trail, clauses, depth + 1);
                self.marks[earlier] = if follows { Mark::Involved } else { Mark::Independent };
            }
            self.marks[earlier] == Mark::Involved
        })
    }
}
