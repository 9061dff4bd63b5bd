//! How much work a comparison does when it is not told.

use std::num::NonZeroU32;
use std::time::Duration;

use ninefold_core::{GridRef, Limits, Puzzles, Shape};
use ninefold_operations::Strategy;

use super::Step;
use super::contender::{Contender, Solver, timed};

/// The most puzzles of an input, however quick they are.
pub(super) const MOST_PUZZLES: usize = 50_000;

const REPEATS: u32 = 5;
/// A quick strategy is repeated further, since a few short laps could all fall in one busy moment.
const FILLING: Duration = Duration::from_millis(500);
const MOST_FILLING_REPEATS: u32 = 200;

/// The work in one repeat of all the strategies, in nodes of `backtrack`: a few seconds.
const WORK: u64 = 200_000_000;
/// Several inputs share the work and the filling, but each gets at least one part in this many.
const MOST_PARTS: usize = 4;

/// The node budget for `puzzle`. On a large board or among pencil marks, a node costs more and the
/// plain searches seldom finish, while those that learn need only thousands.
pub(super) fn default_budget(puzzle: GridRef<'_>) -> u64 {
    if puzzle.shape().size() <= 9 && puzzle.marks().is_none() { 1_000_000 } else { 30_000 }
}

/// Warms each contender up, then times them in turn, so that a busy moment on the machine hurts
/// them all alike. The `puzzles` are those of one of so many `inputs`.
pub(super) fn take_turns(
    mut field: Vec<(Contender, Solver<'_>)>,
    puzzles: Puzzles<'_>,
    repeats: Option<NonZeroU32>,
    inputs: usize,
    watch: &mut dyn FnMut(Step<'_>),
) -> Vec<Contender> {
    let planned = repeats.map_or(REPEATS, NonZeroU32::get);
    let share = 1.0 / (inputs * field.len()) as f64 / f64::from(planned + 1);
    let filling = FILLING / inputs.min(MOST_PARTS) as u32;
    for repeat in 0..=repeats.map_or(MOST_FILLING_REPEATS, NonZeroU32::get) {
        for (contender, solver) in &mut field {
            if repeat <= planned || !contender.row.external && contender.spent < filling {
                watch(Step::Lap(if repeat <= planned { share } else { 0.0 }));
                let lap = if repeat == 0 { Contender::warm_up } else { Contender::time };
                lap(contender, solver, puzzles);
            }
        }
    }
    field.into_iter().map(|(contender, _)| contender).collect()
}

/// How many of `puzzles`, from the first, the strategies together can solve for the work that one
/// of so many `inputs` gets.
///
/// It finds out by solving them. It counts nodes rather than seconds, so the answer is the same
/// on every machine.
pub(super) fn affordable(
    lineup: &[Strategy],
    puzzles: Puzzles,
    limits: Limits,
    inputs: usize,
) -> usize {
    let mut solvers = Vec::from_iter(lineup.iter().map(|&it| (it, timed(it, limits, 1))));
    let (mut work, mut solved, share) = (0u64, 0, WORK / inputs.min(MOST_PARTS) as u64);
    // An input that would be used whole on its own is not cut for being one of several.
    let is_small = |work, solved| work / solved as u64 <= WORK / puzzles.len() as u64;
    while solved < puzzles.len() && (work < share || is_small(work, solved)) {
        // Batches grow with the evidence, so that none overshoots by much.
        let batch = puzzles.slice(solved..puzzles.len().min(solved + 1 + solved / 16));
        for (strategy, solver) in &mut solvers {
            for (puzzle, answer) in batch.iter().zip(solver(batch).answers) {
                work += cost(*strategy, puzzle.shape(), answer.nodes.unwrap_or(0));
            }
        }
        solved += batch.len();
    }
    solved
}

/// Setting a puzzle up costs about a node for each cell, and a node's cost grows with the board.
fn cost(strategy: Strategy, shape: Shape, nodes: u64) -> u64 {
    let [cells, classic_cells] = [shape, Shape::CLASSIC].map(|shape| shape.cells() as u64);
    (nodes + cells) * strategy.about().node_cost * cells.max(classic_cells) / classic_cells
}
