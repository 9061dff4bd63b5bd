//! The learnt clauses, each *watched* by its first two literals.
//!
//! A clause can force nothing while two of its literals are not false. So it is looked at only when
//! a watched literal turns false, and backtracking never has to touch it.

use std::mem;
use std::ops::Range;

use super::groups::Literal;
use super::trail::{Cause, Conflict, Trail};

#[derive(Debug)]
struct Clause {
    span: Range<usize>,
    /// How many levels it spanned when it was learnt. Clauses with few are the most useful.
    glue: usize,
}

#[derive(Clone, Copy, Debug)]
struct Watch {
    clause: u32,
    /// Another of its literals. While that is true, the clause need not be fetched.
    blocker: Literal,
}

#[derive(Debug)]
pub(super) struct Clauses {
    literals: Vec<Literal>,
    clauses: Vec<Clause>,
    watches: Vec<Vec<Watch>>,
    /// How many literals of the trail the clauses have heard of.
    propagated: usize,
    /// How many are rules of the puzzle. They have no glue, and are never dropped.
    rules: usize,
}

impl Clauses {
    pub(super) fn new(variables: usize) -> Clauses {
        let watches = vec![Vec::new(); 2 * variables];
        Clauses { literals: Vec::new(), clauses: Vec::new(), watches, propagated: 0, rules: 0 }
    }

    pub(super) fn learnt(&self) -> usize {
        self.clauses.len() - self.rules
    }

    #[inline]
    pub(super) fn get(&self, clause: u32) -> &[Literal] {
        &self.literals[self.clauses[clause as usize].span.clone()]
    }

    /// Keeps a clause of two literals or more, and returns its number.
    pub(super) fn add(&mut self, literals: &[Literal], glue: usize) -> u32 {
        let (clause, start) = (self.clauses.len() as u32, self.literals.len());
        self.literals.extend(literals);
        self.clauses.push(Clause { span: start..self.literals.len(), glue });
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0] });
        clause
    }

    /// Keeps a clause of one literal or more for good.
    pub(super) fn add_rule(&mut self, mut literals: Vec<Literal>) {
        literals.resize(literals.len().max(2), literals[0]);
        self.add(&literals, 0);
        self.rules += 1;
    }

    /// Drops the half with the most glue, the oldest first. The rest get new numbers.
    pub(super) fn halve(&mut self) {
        let (mut clauses, literals) = (mem::take(&mut self.clauses), mem::take(&mut self.literals));
        clauses.reverse();
        clauses.sort_by_key(|clause| clause.glue);
        clauses.truncate(self.rules.midpoint(clauses.len()));
        self.watches.fill(Vec::new());
        for Clause { span, glue } in clauses.into_iter().rev() {
            self.add(&literals[span], glue);
        }
    }

    /// To be called when the trail has been cut back.
    pub(super) fn rewind(&mut self, trail: &Trail) {
        self.propagated = self.propagated.min(trail.literals.len());
    }

    /// Hears of the trail's new literals, and says if they forced any others.
    pub(super) fn propagate(&mut self, trail: &mut Trail) -> Result<bool, Conflict> {
        let known = trail.literals.len();
        while self.propagated < known {
            let falsified = !trail.literals[self.propagated];
            self.propagated += 1;
            if !self.watches[falsified.index()].is_empty() {
                let mut watches = mem::take(&mut self.watches[falsified.index()]);
                let outcome = self.visit(&mut watches, falsified, trail);
                self.watches[falsified.index()] = watches;
                outcome?;
            }
        }
        Ok(trail.literals.len() > known)
    }

    /// Moves each of the `watches` of a false literal to another, or else follows its clause.
    fn visit(
        &mut self,
        watches: &mut Vec<Watch>,
        falsified: Literal,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        let mut at = 0;
        while let Some(watch) = watches.get_mut(at) {
            if !trail.is_true(watch.blocker) {
                let clause = &mut self.literals[self.clauses[watch.clause as usize].span.clone()];
                let other = if clause[0] == falsified { clause[1] } else { clause[0] };
                watch.blocker = other;
                if !trail.is_true(other) {
                    let spare = clause[2..].iter().position(|&literal| !trail.is_true(!literal));
                    if let Some(spare) = spare {
                        (clause[0], clause[1], clause[2 + spare]) =
                            (other, clause[2 + spare], falsified);
                        self.watches[clause[1].index()].push(watches.swap_remove(at));
                        continue;
                    }
                    trail.imply(other, Cause::Clause(watch.clause))?;
                }
            }
            at += 1;
        }
        Ok(())
    }
}
