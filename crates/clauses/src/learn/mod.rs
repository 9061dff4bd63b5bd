//! The second stage: conflict-driven clause learning, as in a SAT solver.
//!
//! A general solver needs a clause for each pair of rivals. This one knows what *exactly one*
//! means, so it has almost nothing to set up, and it finds singles and locked candidates in words of
//! bits. Why a candidate went is worked out only if a conflict asks.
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
mod needs;
mod order;
mod queue;
mod trail;

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Continue};

use ninefold_core::search::Tally;
use ninefold_core::{Candidates, Rules};

use self::analysis::Analysis;
use self::clauses::Clauses;
use self::needs::Needs;
pub(crate) use self::needs::{Literal, known_units};
use self::order::Order;
use self::trail::{Cause, Trail};

/// How many conflicts the shortest runs between restarts have. Unit tests meet few conflicts.
const SHORTEST_RUN: u64 = if cfg!(test) { 2 } else { 50 };
/// Clauses are dropped only at a restart, so the longest run bounds the memory.
const MOST_DOUBLINGS: u32 = 8;
/// The restart at which the order of decisions is first forgotten. Each later time is twice as late.
const FIRST_FORGETTING: u64 = 16;
/// How many clauses there may be before half are dropped: at first, more each time, and at most.
const FIRST_ROOM: usize = if cfg!(test) { 4 } else { 1_000 };
const MORE_ROOM: usize = 300;
const MOST_ROOM: usize = 20_000;
/// The most conflicts from one look for crowds to the next. Unit tests look often, to meet small ones.
const LONGEST_WAIT: u32 = if cfg!(test) { 1 } else { 128 };

struct Learner {
    trail: Trail,
    clauses: Clauses,
    analysis: Analysis,
    order: Order,
    floor: usize,
    restarts: u64,
    conflicts_to_restart: u64,
    room_for_clauses: usize,
}

/// What a stuck search leaves to this one.
pub(crate) struct Handover<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) candidates: Vec<Candidates>,
    /// What the rules ask beyond the [`known_units`].
    pub(crate) clauses: Vec<Vec<Literal>>,
    /// The guesses that led to the latest solution, if there was one. Smaller digits were tried
    /// first, so this marks how far the search has come.
    pub(crate) latest: &'a [Literal],
    /// Solutions that have been found in some other order.
    pub(crate) known: &'a [Vec<u8>],
}

/// Finds the solutions that the first stage has not.
pub(crate) fn search(board: Handover<'_>, tally: &mut Tally<'_>) -> ControlFlow<()> {
    let mut learner = Learner {
        trail: Trail::new(Needs::new(board.rules), &board.candidates),
        clauses: Clauses::new(board.candidates.len()),
        analysis: Analysis::default(),
        order: Order::new(board.candidates.len()),
        floor: 0,
        restarts: 1,
        conflicts_to_restart: SHORTEST_RUN,
        room_for_clauses: FIRST_ROOM,
    };
    let mut goes_on = learner.propagate().is_ok()
        && board.clauses.into_iter().all(|clause| learner.add_rule(clause))
        && (board.latest.is_empty() || learner.resume(board.latest));
    let (mut wait, mut waited) = (LONGEST_WAIT, 0);
    while goes_on {
        if let Err(conflict) = learner.propagate() {
            waited += 1;
            goes_on = learner.resolve(conflict);
        } else if waited >= wait {
            (wait, waited) = (LONGEST_WAIT.min(2 * wait), 0);
            if let Some((level, clause)) = crowds::find(&learner.trail, board.rules) {
                // Where there was one crowd there are often more.
                (wait, waited) = (1, 1);
                goes_on = level > 0 && learner.resolve_crowd(level, clause);
            }
        } else if learner.conflicts_to_restart == 0 {
            learner.restart();
        } else if let Some(literal) = learner.order.next(&learner.trail) {
            tally.node()?;
            learner.trail.decide(literal);
        } else {
            if !board.known.contains(&learner.trail.digits) {
                tally.solution(&learner.trail.digits)?;
            }
            learner.order.note_solution();
            goes_on = learner.turn_last_decision();
        }
    }
    Continue(())
}

/// Each method that returns a `bool` says whether anything is left to search.
impl Learner {
    fn add_rule(&mut self, mut clause: Vec<Literal>) -> bool {
        clause.retain(|&literal| !self.trail.is_false(literal));
        if !clause.is_empty() && clause.iter().all(|&literal| self.trail.is_free(literal)) {
            self.clauses.add(&clause, 0);
        }
        !clause.is_empty()
    }

    /// Takes up the search just after the solution to which the `latest` guesses led.
    fn resume(&mut self, latest: &[Literal]) -> bool {
        for &guess in latest {
            for tried in (0..guess.digit()).map(|digit| Literal::holds(guess.cell(), digit.into()))
            {
                if self.trail.is_free(tried) {
                    self.trail.assign(!tried, Cause::Given);
                }
            }
            self.propagate().expect("these guesses lead to a solution");
            if self.trail.is_free(guess) {
                self.trail.decide(guess);
            }
        }
        self.turn_last_decision()
    }

    /// Draws conclusions until there are no more, the cheapest kinds first.
    fn propagate(&mut self) -> Result<(), Cause> {
        loop {
            self.trail.place_singles()?;
            if !self.clauses.propagate(&mut self.trail)? && !self.trail.strike_locked() {
                return Ok(());
            }
        }
    }

    /// Learns a clause from `conflict`, and jumps back to the level at which it forces a literal.
    fn resolve(&mut self, conflict: Cause) -> bool {
        if self.trail.level() == self.floor {
            return self.turn_last_decision();
        }
        let glue = self.analysis.learn(conflict, &self.trail, &self.clauses);
        let steps = &self.trail.steps;
        self.order.note_conflict(self.analysis.involved.iter().map(|&step| steps[step].literal));
        self.conflicts_to_restart = self.conflicts_to_restart.saturating_sub(1);

        let clause = &self.analysis.clause;
        let level = clause.get(1).map_or(0, |&it| steps[self.trail.step_against(it)].level);
        let cause = Cause::Clause(self.clauses.add(clause, glue));
        self.trail.undo_to(self.floor.max(level));
        self.trail.assign(clause[0], cause);
        true
    }

    /// The same for a `clause` that nobody was watching, and that has failed since `level`.
    fn resolve_crowd(&mut self, level: usize, mut clause: Vec<Literal>) -> bool {
        clause.sort_by_key(|&literal| Reverse(self.trail.step_against(literal)));
        self.floor = self.floor.min(level);
        self.trail.undo_to(level);
        let cause = Cause::Clause(self.clauses.add(&clause, clause.len()));
        self.resolve(cause)
    }

    /// Everything that follows from the last decision has been searched, so its opposite holds.
    fn turn_last_decision(&mut self) -> bool {
        let Some(&step) = self.trail.decisions.last() else { return false };
        let decision = self.trail.steps[step].literal;
        self.floor = self.trail.level() - 1;
        self.trail.undo_to(self.floor);
        self.trail.assign(!decision, Cause::Given);
        true
    }

    /// Starts afresh with what has been learnt. Most runs are short, and a few long.
    fn restart(&mut self) {
        self.trail.undo_to(self.floor);
        self.restarts += 1;
        // One hard corner may hold its attention for ever, beside an easy refutation.
        if self.restarts >= FIRST_FORGETTING && self.restarts.is_power_of_two() {
            self.order = Order::new(self.trail.digits.len());
        }
        self.conflicts_to_restart =
            SHORTEST_RUN << self.restarts.trailing_zeros().min(MOST_DOUBLINGS);
        if self.clauses.learnt() > self.room_for_clauses {
            self.room_for_clauses = MOST_ROOM.min(self.room_for_clauses + MORE_ROOM);
            // All that stands is taken as given, so that any clause can be dropped.
            self.trail.steps.iter_mut().for_each(|step| step.cause = Cause::Given);
            self.clauses.halve();
        }
    }
}
