//! Node counts on puzzles of growing size, from running the real solvers.

use ninefold_core::{Board, Limits, Status};
use ninefold_operations::Strategy;

use crate::costs::cost;
use crate::table::markdown;

const STORE: &str = include_str!("../lessons/sizes.txt");

/// A node is dear on a large board, and the lesson has to appear at once.
const BUDGET: u64 = 10_000;

/// A Markdown table with a row for each size, and each strategy's median over its puzzles.
pub(crate) fn table(strategies: &[Strategy]) -> Option<String> {
    let lines = STORE.lines().filter(|line| !line.starts_with('#'));
    let boards: Vec<Board> = lines.map(|line| line.parse().ok()).collect::<Option<_>>()?;
    let row = |boards: &[Board]| {
        let size = format!("{0}×{0}", boards[0].shape().size());
        let medians = strategies.iter().map(|&each| Some(cost(median(each, boards)?, BUDGET)));
        [Some(size)].into_iter().chain(medians).collect()
    };
    let rows: Vec<_> =
        boards.chunk_by(|a, b| a.shape() == b.shape()).map(row).collect::<Option<_>>()?;
    Some(markdown(["Size"].into_iter().chain(strategies.iter().map(|each| each.name())), rows))
}

/// The median nodes, where a search that gave up counts as more than the budget.
fn median(strategy: Strategy, boards: &[Board]) -> Option<u64> {
    let mut solver = strategy.search()?;
    let nodes = |board| {
        let report = solver.solve_board(board, Limits::UNIQUE.with_max_nodes(BUDGET));
        if report.status() == Status::GaveUp { u64::MAX } else { report.nodes() }
    };
    let mut counts: Vec<u64> = boards.iter().map(nodes).collect();
    counts.sort_unstable();
    counts.get(counts.len() / 2).copied()
}
