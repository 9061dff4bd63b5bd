//! Finds which lines of a rival's output are its answers.

use std::collections::BTreeSet;

use ninefold_core::{Puzzles, Shape, Symbols};

use super::line::{self, words};
use crate::compare::Answer;
use crate::compare::claim::solves;

/// The answer to each puzzle, as far as `output` goes.
///
/// Ideally every line is an answer. But there may be a banner or the like, and after a crash the
/// number of lines tells nothing. So there are several readings, and the rival gets the one in which
/// it solves the most puzzles.
pub(super) fn read(output: &str, puzzles: Puzzles<'_>, is_cut_short: bool) -> Vec<Answer> {
    let shapes = shapes(puzzles);
    let passes =
        |test: fn(&str, Shape) -> bool, line: &str| shapes.iter().any(|&it| test(line, it));
    let whole = output.rfind('\n').map_or(0, |at| at + 1);
    let is_torn = is_cut_short && !passes(line::has_full_grid, &output[whole..]);
    let output = if is_torn { &output[..whole] } else { output };
    let read = |lines: Vec<&str>| -> Vec<Answer> {
        lines.into_iter().zip(puzzles.iter()).map(|(it, puzzle)| line::answer(it, puzzle)).collect()
    };

    let joined = [false, true].map(|gaps_end_grids| joined(output, &shapes, gaps_end_grids));
    let mut readings = Vec::new();
    for text in [&joined[0], &joined[1], output] {
        for test in [line::is_attempt, line::has_grid, line::has_full_grid] {
            readings.push(Vec::from_iter(text.lines().filter(|line| passes(test, line))));
        }
    }
    // Among readings that solve as many, the earliest is taken.
    let all = Vec::from_iter(output.lines());
    let is_line_for_line = all.len() == puzzles.len() && !is_cut_short;
    readings.insert(if is_line_for_line { 0 } else { readings.len() }, all);
    readings.dedup();
    let solved = |answers: &Vec<Answer>| {
        let grids = answers.iter().map(|answer| answer.grid.as_ref()).zip(puzzles.iter());
        grids.filter(|&(grid, puzzle)| grid.is_some_and(|it| solves(it.into(), puzzle))).count()
    };
    readings.into_iter().rev().map(read).max_by_key(solved).unwrap_or_default()
}

pub(super) fn shapes(puzzles: Puzzles<'_>) -> Vec<Shape> {
    BTreeSet::from_iter(puzzles.iter().map(|puzzle| puzzle.shape())).into_iter().collect()
}

/// `output` with each grid that is printed row by row, or with spaces, as a plain line, and any
/// claims under it on that line.
///
/// If `gaps_end_grids`, an empty line does, so that a grid that lacks a row takes none from the next.
fn joined(output: &str, shapes: &[Shape], gaps_end_grids: bool) -> String {
    let mut lines: Vec<String> = Vec::new();
    // The shape of the grid on the last line, while that lacks rows.
    let mut open: Option<Shape> = None;
    for line in output.lines() {
        let mut fitting = shapes.iter().filter(|&&shape| open.is_none_or(|open| open == shape));
        let row = fitting.find_map(|&shape| Some((shape, cells(line, shape)?)));
        match (row, lines.last_mut()) {
            (Some((shape, cells)), Some(grid)) if open.is_some() => {
                *grid += &cells;
                open = Some(shape).filter(|_| grid.len() < shape.cells());
            }
            (Some((shape, cells)), _) => {
                open = Some(shape).filter(|_| cells.len() < shape.cells());
                lines.push(cells);
            }
            _ if gaps_end_grids && line.trim().is_empty() => open = None,
            // This is the ruling around boxes, or a gap.
            _ if !line.contains(char::is_alphanumeric) => {}
            (None, Some(grid)) if words(line).all(is_claim) => *grid += &format!(" {line}"),
            _ => {
                lines.push(line.to_owned());
                open = None;
            }
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

/// The cells of a line that has a row or a whole grid, among spaces, bars, commas or brackets.
pub(super) fn cells(line: &str, shape: Shape) -> Option<String> {
    let words = Vec::from_iter(line.split(|c: char| !c.is_alphanumeric() && c != '.'));
    let symbols = words.concat();
    let numbers =
        words.iter().filter(|word| !word.is_empty()).map(|word| match word.parse().ok()? {
            0 => Some('.'),
            number => Symbols::USUAL.symbol(number),
        });
    let is_cell = |c| {
        ".0".contains(c)
            || Symbols::USUAL.digit(c).is_some_and(|it| usize::from(it) <= shape.size())
    };
    let mut readings = [Some(symbols), numbers.collect()].into_iter().flatten();
    readings.find(|cells| {
        [shape.size(), shape.cells()].contains(&cells.len()) && cells.chars().all(is_cell)
    })
}

fn is_claim(word: &str) -> bool {
    word.starts_with("nodes=") || ["unique", "multiple"].contains(&word.to_lowercase().as_str())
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
    fn a_grid_may_come_row_by_row() {
        let layouts: [fn(&[u8]) -> String; 4] = [
            |row| String::from_utf8_lossy(row).into(),
            |row| format!("{:?}", Vec::from_iter(row.iter().map(|digit| digit - b'0'))),
            |row| {
                let [a, b, c, d] = [0, 1, 2, 3].map(|at| row[at] - b'0');
                format!("| {a} {b} | {c} {d} |\n+-----+")
            },
            |row| format!("{}\r\n", String::from_utf8_lossy(row)),
        ];
        for layout in layouts {
            let [a, b] =
                [A, B].map(|grid| Vec::from_iter(grid.as_bytes().chunks(4).map(layout)).join("\n"));
            for output in [
                format!("{a}\nnone\n{b}"),
                format!("Puzzle 1:\n{a}\nunique\n\nPuzzle 2:\nNo solution\n\nPuzzle 3:\n{b}\n"),
            ] {
                assert_eq!(grids(&output, false), [A, "-", B], "{output}");
            }
        }
    }

    #[test]
    fn a_grid_that_lacks_a_row_costs_no_other() {
        assert_eq!(
            grids("1234\n3412\n2143\n\n1123\n3412\n2143\n4321\n\n2134\n3421\n1243\n4312\n", false),
            ["-", "1123341221434321", B]
        );
    }

    #[test]
    fn what_came_before_a_crash_stands() {
        assert_eq!(grids("Solver 1.0\n", true), [""; 0]);
        assert_eq!(grids(&format!("Solver 1.0\n{A}\nnone\n"), true), [A, "-"]);
        assert_eq!(grids(&format!("{A}\nnone\n{}", &B[..14]), true), [A, "-"]);
        assert_eq!(grids(&format!("{A}\nnone\n{B}"), true), [A, "-", B]);
    }
}
