//! The search for variants: strong propagation, and a guess where dead ends have been.
//!
//! Read `model.rs` and `implied.rs` for what is worked out once from the rules, then `state.rs` and
//! `sums.rs` for what follows from each guess.
//!
//! Most puzzles are easy, so the search starts with little set-up. If it gets stuck, a puzzle without
//! sums goes on to the learner. Clauses say sums poorly, so one with sums starts afresh with a
//! thorough model.

mod blame;
mod combinations;
mod handover;
mod implied;
mod model;
mod set;
mod state;
mod sums;

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use ninefold_core::search::Tally;
use ninefold_core::{Board, Rules};

use self::blame::Blame;
use self::implied::Effort;
use self::model::{Check, Model};
use self::set::Set;
use self::state::{DeadEnd, Propagator, State};
use crate::singles::Stop;

/// A fresh start has to skip the solutions found so far, so there is none after this many.
const MOST_SKIPPED: usize = 64;

#[derive(Clone, Debug, Default)]
pub(crate) struct Variants {
    small: Option<Models<1>>,
    large: Option<Models<2>>,
}

/// Those of the latest rules, since a generator asks many questions under each.
#[derive(Clone, Debug)]
struct Models<const W: usize> {
    rules: Arc<Rules>,
    quick: Model<W>,
    thorough: Option<Model<W>>,
}

impl Variants {
    /// Searches a board of up to 16×16. The first stage lasts in proportion to `patience`.
    pub(crate) fn search(
        &mut self,
        board: &Board,
        patience: u32,
        tally: &mut Tally<'_>,
    ) -> ControlFlow<()> {
        let (shape, constraints) = (board.shape(), board.rules().constraints());
        // No search would see quickly that more cells must differ than there are digits.
        if constraints.iter().any(|constraint| constraint.distinct_cells().len() > shape.size()) {
            Continue(())
        } else if shape.cells() <= Set::<1>::ROOM {
            stages(&mut self.small, board, patience, tally)
        } else {
            stages(&mut self.large, board, patience, tally)
        }
    }
}

fn stages<const W: usize>(
    models: &mut Option<Models<W>>,
    board: &Board,
    patience: u32,
    tally: &mut Tally<'_>,
) -> ControlFlow<()> {
    let rules = board.rules();
    models.take_if(|models| models.rules != *rules);
    let Models { quick, thorough, .. } = models.get_or_insert_with(|| Models {
        rules: rules.clone(),
        quick: Model::new(rules, Effort::Quick),
        thorough: None,
    });
    let Ok(start) = Propagator::start(quick, board) else { return Continue(()) };
    let has_sums = quick.checks.iter().any(|check| !matches!(check, Check::Pair { .. }));
    // That is about what the next stage costs to set up.
    let dead_ends = patience.saturating_mul(if has_sums { 3 } else { 16 });
    let (state, mut found) = (start.state, Vec::new());
    match search(start, Some(dead_ends), &mut found, tally) {
        Continue(()) => Continue(()),
        Break(Stop::Limit) => Break(()),
        Break(Stop::Stuck) if !has_sums => handover::learn(quick, &state, rules, &found, tally),
        Break(Stop::Stuck) => {
            let model = thorough.get_or_insert_with(|| Model::new(rules, Effort::Thorough));
            let Ok(start) = Propagator::start(model, board) else { return Continue(()) };
            search(start, None, &mut found, tally).map_break(|_| ())
        }
    }
}

/// A guess that stands: the state before it, its cell, and its digit as a set.
struct Guess<const W: usize>(State<W>, usize, u16);

/// Finds the solutions that have not been `found`, unless it meets more than so many `dead_ends`.
fn search<const W: usize>(
    mut it: Propagator<'_, W>,
    mut dead_ends: Option<u32>,
    found: &mut Vec<Vec<u8>>,
    tally: &mut Tally<'_>,
) -> ControlFlow<Stop> {
    let (size, known) = (it.model.size, found.len());
    let (mut blame, mut guesses, mut is_alive) = (Blame::new(it.model), Vec::new(), true);
    loop {
        // Either there is a new guess, or the latest one is ruled out and the search chooses anew.
        let (cell, kept) = if is_alive && let Some((cell, digit)) = blame.guess(&it.state, size) {
            tally.node().map_break(|()| Stop::Limit)?;
            guesses.push(Guess(it.state, cell, digit));
            (cell, digit)
        } else {
            if is_alive {
                let digits = &it.state.digits[..size * size];
                let values = Vec::from_iter(digits.iter().map(|it| it.trailing_zeros() as u8 + 1));
                if !found[..known].contains(&values) {
                    tally.solution(&values).map_break(|()| Stop::Limit)?;
                }
                dead_ends = dead_ends.filter(|_| found.len() < MOST_SKIPPED);
                found.extend(dead_ends.map(|_| values));
            }
            let Some(&Guess(ref state, cell, digit)) = guesses.last() else { return Continue(()) };
            it.return_to(state);
            guesses.pop();
            (cell, !digit)
        };
        let blanks = it.state.blanks;
        let outcome = it.keep(cell, kept).and_then(|()| it.propagate());
        is_alive = outcome.is_ok();
        if let Err(DeadEnd(cells)) = outcome {
            blame.note_dead_end([cells, Set::only(cell), blanks - it.state.blanks]);
            if dead_ends == Some(0) {
                return Break(Stop::Stuck);
            }
            dead_ends = dead_ends.map(|left| left - 1);
        }
    }
}
