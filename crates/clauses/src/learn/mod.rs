//! The second stage: conflict-driven clause learning, as in a SAT solver.
//!
//! A general solver needs a clause for each pair of rivals. This one knows what *exactly one*
//! means, so it has almost nothing to set up, and propagates through a group with one word.
//!
//! # Finding every solution
//!
//! The decisions that led to a solution are walked back as in a plain search: the last one is
//! turned round, and stays so. Levels that hold such a literal make up the *floor*, and neither a
//! backjump nor a restart goes below it. A conflict on the floor turns its last decision round in
//! the same way. So no solution is met twice, and none has to be remembered. Gebser, Kaufmann,
//! Neumann and Schaub describe this in *Conflict-Driven Answer Set Enumeration* (2007).

mod analysis;
mod clauses;
mod crowds;
mod groups;
mod latest;
mod order;
mod queue;
mod segments;
mod trail;

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Continue};

use ninefold_core::Candidates;
use ninefold_core::search::Tally;

use self::analysis::{Analysis, History};
use self::clauses::Clauses;
use self::crowds::Crowds;
use self::groups::{Groups, Literal};
use self::latest::Latest;
use self::order::Order;
use self::segments::Segments;
use self::trail::{Cause, Conflict, Trail};
use crate::singles::{Handover, Placement};

/// How many conflicts the shortest runs between restarts have.
const SHORTEST_RUN: u64 = 400;
/// Clauses are dropped only at a restart, so the longest run bounds the memory.
const MOST_DOUBLINGS: u32 = 5;
/// How many clauses there may be before half are dropped: at first, more each time, and at most.
const FIRST_ROOM: usize = 1_000;
const MORE_ROOM: usize = 300;
const MOST_ROOM: usize = 20_000;

struct Learner<'a> {
    groups: &'a Groups,
    trail: Trail<'a>,
    clauses: Clauses,
    analysis: Analysis,
    order: Order,
    latest: Latest,
    floor: usize,
    restarts: u64,
    conflicts_to_restart: u64,
    room_for_clauses: usize,
}

/// A clause of a variant's: if all that is `given` holds, so does one of `any`. All are candidates.
pub(crate) struct Implication {
    pub(crate) given: Vec<Placement>,
    pub(crate) any: Vec<Placement>,
}

/// Finds the solutions that the first stage has not, and that are not `known` either.
pub(crate) fn search(
    board: &Handover<'_>,
    extras: &[Implication],
    known: &[Vec<u8>],
    tally: &mut Tally<'_>,
) -> ControlFlow<()> {
    let (segments, groups) = Segments::new(board);
    let tightness = |&(cell, _): &Placement| 1.0 / board.candidates[cell].len() as f32;
    let activities: Vec<f32> = segments.placements.iter().map(tightness).collect();
    let mut learner =
        Learner::new(&groups, Order::new(activities), Latest::new(board.digits.clone()));
    for Implication { given, any } in extras {
        let literal = |&(cell, digit): &Placement| segments.literal(cell, digit);
        let denials = given.iter().filter_map(literal).map(|literal| !literal);
        learner.clauses.add_rule(denials.chain(any.iter().filter_map(literal)).collect());
    }
    let mut goes_on = learner.start(board.latest, &segments);
    let mut crowds = Crowds::new();
    while goes_on {
        if let Err(conflict) = learner.propagate() {
            crowds.note_conflict();
            goes_on = learner.resolve(conflict);
        } else if let Some(clause) = crowds.find(&learner.trail, &segments) {
            crowds.note_conflict();
            goes_on = learner.resolve_crowd(clause);
        } else if learner.conflicts_to_restart == 0 {
            learner.restart();
        } else if let Some(literal) = learner.next_decision() {
            tally.node()?;
            learner.trail.decide(literal);
        } else {
            let solution = learner.latest.replace(&learner.trail, &segments);
            if known.iter().all(|known| known != solution) {
                tally.solution(solution)?;
            }
            goes_on = learner.turn_last_decision();
        }
    }
    Continue(())
}

/// Each method that returns a `bool` says whether anything is left to search.
impl<'a> Learner<'a> {
    fn new(groups: &'a Groups, order: Order, latest: Latest) -> Learner<'a> {
        Learner {
            trail: Trail::new(groups),
            clauses: Clauses::new(groups.variables()),
            analysis: Analysis::new(groups.variables()),
            groups,
            order,
            latest,
            floor: 0,
            restarts: 1,
            conflicts_to_restart: SHORTEST_RUN,
            room_for_clauses: FIRST_ROOM,
        }
    }

    /// Takes up the search just after the solution to which the `latest` guesses led, if any did.
    fn start(&mut self, latest: &[Placement], segments: &Segments<'_>) -> bool {
        let facts = self.groups.facts().try_for_each(|fact| self.trail.imply(fact, Cause::Given));
        if facts.is_err() || latest.is_empty() {
            return facts.is_ok();
        }
        for &(cell, digit) in latest {
            let smaller = Candidates::up_to(digit.index()).iter();
            let tried = smaller.filter_map(|smaller| segments.literal(cell, smaller));
            let mut denials = tried.map(|tried| self.trail.imply(!tried, Cause::Given));
            let is_consistent = denials.all(|denial| denial.is_ok()) && self.propagate().is_ok();
            assert!(is_consistent, "these guesses lead to a solution");
            if let Some(guess) = segments.literal(cell, digit)
                && self.trail.is_free(guess)
            {
                self.trail.decide(guess);
            }
        }
        self.turn_last_decision()
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        while self.trail.propagate()? | self.clauses.propagate(&mut self.trail)? {}
        Ok(())
    }

    fn next_decision(&self) -> Option<Literal> {
        if self.trail.literals.len() == self.groups.variables() {
            return None;
        }
        self.latest.nearby(&self.trail).or_else(|| self.order.next(&self.trail))
    }

    /// Learns a clause from `conflict`, and jumps back to the level at which it forces a literal.
    fn resolve(&mut self, conflict: Conflict) -> bool {
        if self.trail.level() == self.floor {
            return self.turn_last_decision();
        }
        let history = History { groups: self.groups, clauses: &self.clauses, trail: &self.trail };
        let glue = self.analysis.learn(conflict, history);
        self.order.note_conflict(&self.analysis.involved);
        self.conflicts_to_restart = self.conflicts_to_restart.saturating_sub(1);

        let clause = &self.analysis.clause;
        let (forced, level, cause) = match clause[..] {
            [forced, latest, ..] => {
                (forced, self.trail.level_of(latest), Cause::Clause(self.clauses.add(clause, glue)))
            }
            _ => (clause[0], 0, Cause::Given),
        };
        self.undo_to(level.max(self.floor));
        self.trail.assign(forced, cause);
        true
    }

    /// The same for a `clause` that nobody was watching, and that may have failed levels ago.
    fn resolve_crowd(&mut self, mut clause: Vec<Literal>) -> bool {
        clause.sort_by_key(|&literal| Reverse(self.trail.level_of(literal)));
        let Some(&latest) = clause.first() else { return false };
        let level = self.trail.level_of(latest);
        self.floor = self.floor.min(level);
        self.undo_to(level);
        // A clause has two literals to watch, which may be the same.
        clause.resize(clause.len().max(2), latest);
        let cause = Cause::Clause(self.clauses.add(&clause, clause.len()));
        self.resolve(Conflict(latest, cause))
    }

    /// Everything that follows from the last decision has been searched, so its opposite holds.
    fn turn_last_decision(&mut self) -> bool {
        let Some(decision) = self.trail.last_decision() else { return false };
        self.floor = self.trail.level() - 1;
        self.undo_to(self.floor);
        self.trail.assign(!decision, Cause::Given);
        true
    }

    /// Starts afresh with what has been learnt. Most runs are short, and a few long.
    fn restart(&mut self) {
        self.undo_to(self.floor);
        self.restarts += 1;
        self.conflicts_to_restart =
            SHORTEST_RUN << self.restarts.trailing_zeros().min(MOST_DOUBLINGS);
        if self.clauses.learnt() > self.room_for_clauses {
            self.room_for_clauses = MOST_ROOM.min(self.room_for_clauses + MORE_ROOM);
            self.trail.forget_causes();
            self.clauses.halve();
        }
    }

    fn undo_to(&mut self, level: usize) {
        self.trail.undo_to(level);
        self.clauses.rewind(&self.trail);
        self.latest.rewind(&self.trail);
    }
}
