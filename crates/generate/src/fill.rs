//! Random full boards under any rules: scatter some digits, and let a search complete them.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use ninefold_clauses::Auto;
use ninefold_core::search::Tally;
use ninefold_core::{AnyGrid, Board, Limits, Rules};
use ninefold_symmetry::Transform;
use rand::Rng;
use rand::seq::{IteratorRandom, SliceRandom};

/// For each cell of the board. A search that needs more has met an unlucky scatter.
const NODES: u64 = 8;

/// A full board, unless none is found even from an empty one.
pub(crate) fn random_solution(
    rules: &Arc<Rules>,
    rng: &mut impl Rng,
    cancel: &AtomicBool,
) -> Option<AnyGrid> {
    let mut cells = Vec::from_iter(rules.cells());
    let limits = Limits::FIRST.with_max_nodes(NODES * cells.len() as u64);
    // Tight rules leave room for fewer digits, so each try has one less.
    (0..=cells.len() / 4).rev().find_map(|count| {
        let mut board = Board::under(rules.clone());
        cells.shuffle(rng);
        for &cell in &cells[..count] {
            board.set(cell, board.candidates(cell).iter().choose(rng)?);
        }
        let report = Tally::new(limits).cancelled_by(cancel).run(&mut Auto::new(), &board);
        // The search has its favourite digits and cells, which a disguise evens out.
        let solution = report.solution()?;
        Some(Transform::random(solution, rng.next_u64()).next()?.apply_to(solution))
    })
}
