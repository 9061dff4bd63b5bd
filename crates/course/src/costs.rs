//! Tables of node counts, from running the real solvers.

use ninefold_core::{AnyGrid, Board, Limits, Status};
use ninefold_operations::{Operation, Solve, Strategy};
use ninefold_render::numbers::grouped;

use crate::markdown;

/// Enough to tell the searches apart, and little enough for a lesson to appear at once.
const BUDGET: u64 = 100_000;
/// Backtracking's nodes are far cheaper, and it needs far more of them.
const BACKTRACK_BUDGET: u64 = 3_000_000;
/// A node is dear on a large board.
const LARGE_BUDGET: u64 = 10_000;

/// Those of the tables, with their names. The first four are from the sources named in `puzzles/examples`.
pub(crate) fn puzzles() -> impl Iterator<Item = (String, Board)> {
    let lines = include_str!("../lessons/costs.txt").lines().flat_map(|line| line.split_once(' '));
    lines.map(|(cells, name)| (name.to_owned(), cells.parse().expect("the tests draw every table")))
}

/// A Markdown table with a row for each puzzle and a column for each strategy. All its columns have
/// one budget, or two that ran out would seem to differ.
pub(crate) fn table(strategies: &[Strategy], limits: Limits) -> String {
    let is_cheap = strategies.iter().all(|strategy| strategy.name() == "backtrack");
    let limits = limits.with_max_nodes(if is_cheap { BACKTRACK_BUDGET } else { BUDGET });
    let rows = Vec::from_iter(puzzles().map(|(name, puzzle)| (name, vec![puzzle])));
    medians("Puzzle", &rows, strategies, limits)
}

/// The same with a row for each size, and each strategy's median over its puzzles.
pub(crate) fn growth(strategies: &[Strategy]) -> String {
    let boards: Vec<Board> =
        include_str!("../lessons/sizes.txt").lines().flat_map(str::parse).collect();
    let row = |boards: &[Board]| (format!("{0}×{0}", boards[0].shape().size()), boards.to_vec());
    let rows = Vec::from_iter(boards.chunk_by(|a, b| a.shape() == b.shape()).map(row));
    medians("Size", &rows, strategies, Limits::UNIQUE.with_max_nodes(LARGE_BUDGET))
}

fn medians(
    head: &str,
    rows: &[(String, Vec<Board>)],
    strategies: &[Strategy],
    limits: Limits,
) -> String {
    let heads = Vec::from_iter([head].into_iter().chain(strategies.iter().map(|it| it.name())));
    let row = |boards| strategies.iter().map(|&it| median(it, boards, limits)).collect();
    markdown::table(&heads, rows.iter().map(|(name, boards)| (name.clone(), row(&boards[..]))))
}

/// The median nodes, where a search that gave up counts as more than the budget.
fn median(strategy: Strategy, boards: &[Board], limits: Limits) -> String {
    let nodes = |board: &Board| {
        let puzzle = board.to_grid().map_or(AnyGrid::from(board.clone()), AnyGrid::from);
        let solved = Solve { strategy, limits }.one(&puzzle).expect("the tests draw every table");
        Some(solved.report.nodes()).filter(|_| solved.status() != Status::GaveUp)
    };
    let mut counts = Vec::from_iter(boards.iter().filter_map(nodes));
    counts.sort_unstable();
    let over = || format!("over {}", grouped(limits.max_nodes().unwrap_or_default()));
    counts.get(boards.len() / 2).map_or_else(over, |&nodes| grouped(nodes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_search_is_defeated_by_the_puzzle_that_its_lesson_names() {
        let cost = |name: &str, row: usize| {
            let table = table(&[name.parse().unwrap()], Limits::UNIQUE);
            table.lines().nth(2 + row).unwrap().split('|').nth(2).unwrap().to_owned()
        };
        let both =
            table(&["backtrack", "forward-checking"].map(|it| it.parse().unwrap()), Limits::FIRST);
        assert!(both.contains("|Anti-backtracking|over 100,000|over 100,000|"), "{both}");
        let count = |strategy, row| cost(strategy, row).replace(',', "").parse::<u64>().unwrap();
        assert_eq!(cost("backtrack", 2), "over 3,000,000");
        assert_eq!(cost("propagate-hidden", 3), "over 100,000");
        assert!(count("dlx", 4) > 10 * count("dlx", 1));
        assert_eq!(cost("forward-checking", 2), "over 100,000");
        assert_eq!([cost("mrv", 3), cost("ac3", 3)], ["over 100,000"; 2]);
        assert!(count("sat", 3) < 10_000);
        assert_eq!(count("simd", 3), 0);
    }
}
