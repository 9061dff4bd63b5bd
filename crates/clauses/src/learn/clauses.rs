//! The clauses, each *watched* by two of its literals.
//!
//! A clause can force nothing while two of its literals are not false. So it is looked at only when
//! a watched literal turns false, and backtracking never has to touch it.

use std::mem;
use std::ops::Range;

use super::needs::Literal;
use super::trail::{Cause, Trail};

/// Twice the number of a clause, and then 0 or 1 for one of its two watches.
type Watch = u32;

/// Ends a list of watches.
const END: Watch = Watch::MAX;

#[derive(Debug)]
struct Clause {
    watched: [Literal; 2],
    /// For each of those, the next watch on the same literal.
    next: [Watch; 2],
    span: Range<usize>,
    /// How many levels it spanned when it was learnt. Clauses with few are the most useful.
    glue: usize,
}

#[derive(Debug)]
pub(super) struct Clauses {
    literals: Vec<Literal>,
    clauses: Vec<Clause>,
    /// The first watch on each literal.
    watches: Vec<Watch>,
    /// How many are rules of the puzzle. They have no glue, and are never dropped.
    rules: usize,
}

impl Clauses {
    pub(super) fn new(cells: usize) -> Clauses {
        let watches = vec![END; cells * Literal::PER_CELL];
        Clauses { literals: Vec::new(), clauses: Vec::new(), watches, rules: 0 }
    }

    pub(super) fn learnt(&self) -> usize {
        self.clauses.len() - self.rules
    }

    pub(super) fn get(&self, clause: u32) -> &[Literal] {
        &self.literals[self.clauses[clause as usize].span.clone()]
    }

    /// Keeps a clause of one literal or more, and returns its number. Its first two are watched.
    pub(super) fn add(&mut self, literals: &[Literal], glue: usize) -> u32 {
        self.rules += usize::from(glue == 0);
        self.watch([literals[0], literals[1 % literals.len()]], literals, glue)
    }

    fn watch(&mut self, watched: [Literal; 2], literals: &[Literal], glue: usize) -> u32 {
        let (clause, start) = (self.clauses.len() as u32, self.literals.len());
        self.literals.extend(literals);
        let link = |at: u32| {
            mem::replace(&mut self.watches[watched[at as usize].index()], 2 * clause + at)
        };
        let (next, span) = ([0, 1].map(link), start..self.literals.len());
        self.clauses.push(Clause { watched, next, span, glue });
        clause
    }

    /// Drops the half with the most glue, the oldest first. The rest get new numbers.
    pub(super) fn halve(&mut self) {
        let (mut clauses, literals) = (mem::take(&mut self.clauses), mem::take(&mut self.literals));
        clauses.reverse();
        clauses.sort_by_key(|clause| clause.glue);
        clauses.truncate(self.rules.midpoint(clauses.len()));
        self.watches.fill(END);
        for Clause { watched, span, glue, .. } in clauses.into_iter().rev() {
            self.watch(watched, &literals[span], glue);
        }
    }

    /// Hears of the literals that have turned false, and says if that forced any others.
    pub(super) fn propagate(&mut self, trail: &mut Trail) -> Result<bool, Cause> {
        let before = trail.steps.len();
        while let Some(falsified) = trail.next_false() {
            if self.watches[falsified.index()] != END {
                self.visit(falsified, trail)?;
            }
        }
        Ok(trail.steps.len() > before)
    }

    /// Moves each watch on a false literal to another, or else follows its clause.
    fn visit(&mut self, falsified: Literal, trail: &mut Trail) -> Result<(), Cause> {
        let (mut watch, mut outcome) =
            (mem::replace(&mut self.watches[falsified.index()], END), Ok(()));
        while let Some(clause) = self.clauses.get_mut(watch as usize / 2) {
            let at = watch as usize % 2;
            let other = clause.watched[1 - at];
            if outcome.is_ok() && !trail.is_false(!other) {
                let literals = &self.literals[clause.span.clone()];
                match literals.iter().find(|&&it| !trail.is_false(it) & (it != other)) {
                    Some(&spare) => clause.watched[at] = spare,
                    None if trail.is_false(other) => outcome = Err(Cause::Clause(watch / 2)),
                    None => trail.assign(other, Cause::Clause(watch / 2)),
                }
            }
            let first = mem::replace(&mut self.watches[clause.watched[at].index()], watch);
            watch = mem::replace(&mut clause.next[at], first);
        }
        outcome
    }
}
