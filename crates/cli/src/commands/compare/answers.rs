//! Finds the answers in what a rival printed.

use ninefold_core::{Grid, Solution};
use ninefold_runner::compare::Answer;

/// The answer to each puzzle, as far as `output` goes.
///
/// With one line a puzzle, every line is an answer. Otherwise there is a banner or the like, and
/// only lines with a grid count; if those are still too many, only lines with a full grid.
pub(super) fn read(output: &str, puzzles: &[Grid]) -> Vec<Answer> {
    let mut lines: Vec<&str> = output.lines().collect();
    if lines.len() != puzzles.len() {
        lines.retain(|line| grids(line).next().is_some());
    }
    if lines.len() > puzzles.len() {
        lines.retain(|line| grids(line).any(|grid| grid.is_full()));
    }
    lines.into_iter().zip(puzzles).map(|(line, puzzle)| answer(line, puzzle)).collect()
}

fn answer(line: &str, puzzle: &Grid) -> Answer {
    // Many solvers repeat the puzzle, which is no solution unless it came solved.
    let is_echo = |grid: &Grid| grid == puzzle && !puzzle.is_solved_by(grid);
    match grids(line).filter(|grid| !is_echo(grid)).filter_map(Solution::new).last() {
        Some(solution) => Answer::Solution(solution),
        None if line.trim().parse().is_ok_and(|grid| is_echo(&grid)) => Answer::Missing,
        None => Answer::NoSolution,
    }
}

/// Each run of exactly 81 digits and dots.
fn grids(line: &str) -> impl Iterator<Item = Grid> {
    line.split(|c: char| !c.is_ascii_digit() && c != '.').filter_map(|run| run.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOLVED: &str =
        "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

    #[test]
    fn the_solution_is_found_among_other_things() {
        let (puzzle, solution) = (Grid::EMPTY, Solution::new(SOLVED.parse().unwrap()).unwrap());
        for output in [
            format!("{SOLVED}\r\n{SOLVED}"),
            format!("{puzzle},{SOLVED}\n{puzzle}:1:{SOLVED} in 3 ms\n"),
            format!("Solver 1.0\n2\n{SOLVED}\n\n{SOLVED}\ndone\n"),
            format!("{puzzle}\n{SOLVED}\n{puzzle}\n{SOLVED}\n"),
        ] {
            assert_eq!(read(&output, &[puzzle; 2]), [Answer::Solution(solution); 2], "{output}");
        }
    }

    #[test]
    fn only_a_bare_echo_is_no_answer() {
        let clashing_and_full = SOLVED.replace('5', "3").parse().unwrap();
        for puzzle in [Grid::EMPTY, clashing_and_full] {
            assert_eq!(answer(&puzzle.to_string(), &puzzle), Answer::Missing);
            for line in [format!("{puzzle} invalid"), "none".to_owned(), String::new()] {
                assert_eq!(answer(&line, &puzzle), Answer::NoSolution, "{line}");
            }
        }
    }
}
