//! Random full boards under any rules: scatter some digits, and let a search complete them.

use std::sync::Arc;

use ninefold_core::{Board, Cell, Limits, Rules, Status};
use ninefold_symmetry::Transform;
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use crate::dig::Engine;

/// For each cell of the board. A search that needs more has met an unlucky scatter.
const NODES: u64 = 8;

/// The nodes for the last try, under rules so tight that every scatter has failed.
const LAST_NODES: u64 = 20_000;

/// A full board, unless none is found.
pub(crate) fn full_board(rules: &Arc<Rules>, rng: &mut impl Rng, solve: Engine) -> Option<Board> {
    let mut cells = Vec::from_iter(rules.cells());
    let mut complete = |given: &[Cell], nodes, mut rng: &mut dyn Rng| {
        let mut board = Board::under(rules.clone());
        for &cell in given {
            board.set(cell, board.candidates(cell).iter().choose(rng)?);
        }
        disguised(solve(&board, Limits::FIRST.with_max_nodes(nodes)).solution()?, &mut rng)
    };
    // Tight rules leave room for fewer digits, so each try has one less.
    let scattered = (0..=cells.len() / 4).rev().find_map(|count| {
        cells.shuffle(rng);
        complete(&cells[..count], NODES * cells.len() as u64, rng)
    });
    // Where digits can be relabelled, filling one unit rules no grid out.
    scattered.or_else(|| complete(rules.cells_of(*rules.units().choose(rng)?), LAST_NODES, rng))
}

/// Whether a search proves that no full board keeps `rules`, which are not about values.
pub(crate) fn is_impossible(rules: &Arc<Rules>, solve: Engine) -> bool {
    let mut board = Board::under(rules.clone());
    // Any grid can be relabelled so that its first row counts up.
    let row = rules.cells().zip(rules.digits());
    row.for_each(|(cell, digit)| board.set(cell, digit));
    let report = solve(&board, Limits::FIRST.with_max_nodes(LAST_NODES));
    matches!(report.status(), Status::Unsolvable | Status::Invalid)
}

/// A search has its favourite digits and cells, which a disguise under the same rules evens out.
pub(crate) fn disguised(grid: &Board, rng: &mut impl Rng) -> Option<Board> {
    let copies = Transform::random(grid, rng.next_u64()).map(|each| each.apply_to(grid));
    let mut copies = copies.flat_map(|copy| grid.with_values(copy.as_ref().values()));
    copies.find(|copy| copy.validate().is_ok())
}
