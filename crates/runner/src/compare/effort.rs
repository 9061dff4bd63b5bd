//! How much work a comparison does when it is not told.

use std::num::NonZeroU32;
use std::time::Duration;

use ninefold_core::{GridRef, Limits, Puzzles, Shape};
use ninefold_operations::Strategy;

use super::track::Track;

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

/// The effort on each of some inputs.
pub(super) struct Effort {
    pub(super) inputs: usize,
    /// How often every contender is timed.
    pub(super) repeats: u32,
    /// A strategy goes on until its turns have taken this long.
    pub(super) filling: Duration,
    work: u64,
}

impl Effort {
    pub(super) fn new(repeats: Option<NonZeroU32>, inputs: usize) -> Effort {
        let parts = inputs.clamp(1, MOST_PARTS) as u32;
        Effort {
            inputs,
            repeats: repeats.map_or(REPEATS, NonZeroU32::get),
            filling: if repeats.is_none() { FILLING / parts } else { Duration::ZERO },
            work: WORK / u64::from(parts),
        }
    }

    pub(super) fn most_repeats(&self) -> u32 {
        self.repeats.max(MOST_FILLING_REPEATS)
    }

    /// How many of `puzzles`, from the first, the strategies together can solve for the work.
    ///
    /// It finds out by solving them. It counts nodes rather than seconds, so the answer is the same
    /// on every machine.
    pub(super) fn affordable(
        &self,
        strategies: &[Strategy],
        puzzles: Puzzles<'_>,
        limits: Limits,
    ) -> usize {
        let mut track = Track::new(limits, 1);
        let (mut work, mut solved) = (0u64, 0);
        // An input that would be used whole on its own is not cut for being one of several.
        let is_small = |work, solved| work / solved as u64 <= WORK / puzzles.len() as u64;
        while solved < puzzles.len() && (work < self.work || is_small(work, solved)) {
            // Batches grow with the evidence, so that none overshoots by much.
            let batch = puzzles.slice(solved..puzzles.len().min(solved + 1 + solved / 16));
            for &strategy in strategies {
                for (puzzle, answer) in batch.iter().zip(track.lap(strategy, batch).answers) {
                    work += cost(strategy, puzzle.shape(), answer.nodes.unwrap_or(0));
                }
            }
            solved += batch.len();
        }
        solved
    }
}

/// Setting a puzzle up costs about a node for each cell, and a node's cost grows with the board.
fn cost(strategy: Strategy, shape: Shape, nodes: u64) -> u64 {
    let [cells, classic_cells] = [shape, Shape::CLASSIC].map(|shape| shape.cells() as u64);
    (nodes + cells) * strategy.node_cost() * cells.max(classic_cells) / classic_cells
}
