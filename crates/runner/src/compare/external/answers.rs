//! Finds which lines of a rival's output are its answers.

use ninefold_core::{Puzzles, Shape};

use super::line;
use crate::compare::Answer;
use crate::compare::claim::solves;

/// The answer to each puzzle, as far as `output` goes.
///
/// Ideally every line is an answer. But there may be a banner or the like, and after a crash the
/// number of lines tells nothing. So there are several readings, and the rival gets the one in which
/// it solves the most puzzles.
pub(super) fn read(output: &str, puzzles: Puzzles<'_>, is_cut_short: bool) -> Vec<Answer> {
    let mut shapes: Vec<Shape> = puzzles.iter().map(|puzzle| puzzle.shape()).collect();
    shapes.sort_unstable();
    shapes.dedup();
    let passes =
        |test: fn(&str, Shape) -> bool, line: &str| shapes.iter().any(|&it| test(line, it));

    let mut all: Vec<&str> = output.lines().collect();
    if is_cut_short && !output.ends_with('\n') {
        all.pop_if(|last| !passes(line::has_full_grid, last));
    }
    let only = |test| all.iter().copied().filter(|line| passes(test, line)).collect::<Vec<_>>();
    let mut readings = Vec::from([line::is_attempt, line::has_grid, line::has_full_grid].map(only));
    // Among readings that solve as many, the earliest is taken.
    let is_line_for_line = all.len() == puzzles.len();
    readings.insert(if is_line_for_line { 0 } else { readings.len() }, all);
    readings.dedup_by_key(|lines| lines.len());

    let answers = readings.into_iter().rev().map(|lines| {
        let pairs = lines.into_iter().zip(puzzles.iter());
        pairs.map(|(line, puzzle)| line::answer(line, puzzle)).collect::<Vec<_>>()
    });
    answers.max_by_key(|answers| solved(answers, puzzles)).unwrap_or_default()
}

fn solved(answers: &[Answer], puzzles: Puzzles<'_>) -> usize {
    let grids = answers.iter().map(|answer| answer.grid.as_ref()).zip(puzzles.iter());
    grids.filter(|&(grid, puzzle)| grid.is_some_and(|grid| solves(grid.into(), puzzle))).count()
}

#[cfg(test)]
mod tests {
    use ninefold_core::Board;

    use super::*;

    const A: &str = "1234341221434321";
    const B: &str = "2134342112434312";
    const PUZZLES: [&str; 3] = ["1...............", "11..............", "2..............."];

    /// The grid of each answer, or `-`.
    fn grids(output: &str, is_cut_short: bool) -> Vec<String> {
        let puzzles = PUZZLES.map(|line| line.parse::<Board>().unwrap());
        let answers = read(output, Puzzles::Boards(&puzzles), is_cut_short).into_iter();
        answers.map(|answer| answer.grid.map_or("-".into(), |grid| grid.to_string())).collect()
    }

    #[test]
    fn the_answers_are_found_among_other_things() {
        let [first, second, _] = PUZZLES;
        for output in [
            format!("{A}\r\n\r\n{B}"),
            format!("{first},{A}\n{second},\n{B} in 3 ms\n"),
            format!("Solver 1.0\n3\n{A}\n\nNo solution\n{B}\ndone\n"),
        ] {
            assert_eq!(grids(&output, false), [A, "-", B], "{output}");
        }
        assert_eq!(grids(&format!("{first}\n{A}\n"), false), [A]);
    }

    #[test]
    fn what_came_before_a_crash_stands() {
        assert_eq!(grids("Solver 1.0\n", true), [""; 0]);
        assert_eq!(grids(&format!("Solver 1.0\n{A}\nnone\n"), true), [A, "-"]);
        assert_eq!(grids(&format!("{A}\nnone\n{}", &B[..14]), true), [A, "-"]);
        assert_eq!(grids(&format!("{A}\nnone\n{B}"), true), [A, "-", B]);
    }
}
