//! Tables of node counts, from running the real solvers.

use ninefold_backtrack::Backtrack;
use ninefold_core::{Grid, Limits, Solver, Status};
use ninefold_dlx::Dlx;
use ninefold_propagate::Propagate;
use ninefold_simd::Simd;

use crate::numbers::grouped;

/// Enough to tell the searches apart, and little enough for a lesson to appear at once.
const BUDGET: u64 = 100_000;
/// Backtracking's nodes are far cheaper, and it needs far more of them.
const BACKTRACK_BUDGET: u64 = 3_000_000;

/// The first four are from the sources named in `puzzles/examples`.
const PUZZLES: [(&str, &str); 5] = [
    ("Easy", "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"),
    (
        "Hard, by Arto Inkala",
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
    ),
    (
        "Anti-backtracking",
        "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9",
    ),
    (
        "Norvig's, no solution",
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
    ),
    (
        "Sparse, many solutions",
        "......7..6.5.3...4..2..1..........21................6........5........1.24..6....",
    ),
];

/// A Markdown table with a row for each puzzle and a column for each strategy.
pub(super) fn table(strategies: Vec<&str>) -> Option<String> {
    let mut table =
        format!("|Puzzle|{}|\n|---|{}\n", strategies.join("|"), "--:|".repeat(strategies.len()));
    for (name, puzzle) in PUZZLES {
        let puzzle = puzzle.parse().ok()?;
        let counts = strategies.iter().map(|strategy| nodes(strategy, &puzzle));
        table += &format!("|{name}|{}|\n", counts.collect::<Option<Vec<_>>>()?.join("|"));
    }
    Some(table)
}

fn nodes(strategy: &str, puzzle: &Grid) -> Option<String> {
    let mut solver: Box<dyn Solver> = match strategy {
        "backtrack" => Box::new(Backtrack::new()),
        "propagate" => Box::new(Propagate::new()),
        "propagate-hidden" => Box::new(Propagate::with_hidden_singles()),
        "dlx" => Box::new(Dlx::new()),
        "simd" => Box::new(Simd::new()),
        _ => return None,
    };
    let budget = if strategy == "backtrack" { BACKTRACK_BUDGET } else { BUDGET };
    let report = solver.solve(puzzle, Limits::UNIQUE.with_max_nodes(budget));
    Some(match report.status() {
        Status::GaveUp => format!("over {}", grouped(budget)),
        _ => grouped(report.nodes()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_search_is_defeated_by_the_puzzle_that_its_lesson_names() {
        let cost =
            |strategy, row: usize| nodes(strategy, &PUZZLES[row].1.parse().unwrap()).unwrap();
        let count = |strategy, row| cost(strategy, row).replace(',', "").parse::<u64>().unwrap();
        assert_eq!(cost("backtrack", 2), "over 3,000,000");
        assert_eq!(cost("propagate-hidden", 3), "over 100,000");
        assert!(count("dlx", 4) > 10 * count("dlx", 1));
        assert!(count("simd", 3) > 2000);
    }
}
