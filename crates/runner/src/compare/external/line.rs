//! Reads one line of a rival's output as the answer to one puzzle.

use ninefold_core::{AnyGrid, Board, GridRef, Shape, Status, Symbols};

use super::excerpt;
use crate::compare::Answer;
use crate::compare::claim::solves;

/// How much of a line that holds no grid is quoted.
const LONGEST_QUOTE: usize = 40;

/// The answer is the last full grid on the line. A line with none says that there is no solution.
pub(super) fn answer(line: &str, puzzle: GridRef<'_>) -> Answer {
    // Many solvers repeat the puzzle, which is no solution unless it came solved.
    let is_echo =
        |grid: &AnyGrid| grid.as_ref().values() == puzzle.values() && !solves(grid.into(), puzzle);
    let others = || grids(line, puzzle.shape()).filter(|grid| !is_echo(grid));
    let solution = others().filter(|grid| blanks(grid) == 0).last();
    let is_handed_back = solution.is_none() && line.trim().replace('0', ".") == puzzle.to_string();
    let grid = solution.or_else(|| is_handed_back.then(|| puzzle.into()));

    let unclaimed = if grid.is_some() { Status::Solved } else { Status::Unsolvable };
    let instead = grid.is_none().then(|| match others().last() {
        Some(grid) => format!("leaves {} of the cells blank", blanks(&grid)),
        None => instead_of_a_grid(line, puzzle.shape()),
    });
    let nodes = words(line).find_map(|word| word.strip_prefix("nodes=")?.parse().ok());
    Answer { status: claim(line).unwrap_or(unclaimed), grid, nodes, instead }
}

fn instead_of_a_grid(line: &str, shape: Shape) -> String {
    match misfit(line, shape) {
        Some(run) => format!("prints {} cells where a grid has {}", run.len(), shape.cells()),
        None if line.trim().is_empty() => "prints an empty line".to_owned(),
        None if runs(line, shape).any(|run| run.len() == shape.cells()) && denies(line) => {
            "finds no solution".to_owned()
        }
        None => format!("prints \"{}\"", excerpt(line.trim(), LONGEST_QUOTE)),
    }
}

/// Whether the line is plainly meant as an answer, however poor, and is no banner or the like.
pub(super) fn is_attempt(line: &str, shape: Shape) -> bool {
    has_grid(line, shape) || misfit(line, shape).is_some() || denies(line)
}

pub(super) fn has_grid(line: &str, shape: Shape) -> bool {
    grids(line, shape).next().is_some()
}

pub(super) fn has_full_grid(line: &str, shape: Shape) -> bool {
    grids(line, shape).any(|grid| blanks(&grid) == 0)
}

fn denies(line: &str) -> bool {
    const DENIALS: [&str; 6] = ["no", "none", "unsolvable", "impossible", "invalid", "gave-up"];
    words(line).any(|word| DENIALS.iter().any(|denial| word.eq_ignore_ascii_case(denial)))
}

fn claim(line: &str) -> Option<Status> {
    let previous = std::iter::once("").chain(words(line));
    let claims = previous.zip(words(line)).filter_map(|(previous, word)| {
        let statuses = [Status::Unique, Status::Multiple, Status::GaveUp];
        let status = statuses.into_iter().find(|status| word.eq_ignore_ascii_case(status.name()));
        status.filter(|_| !previous.eq_ignore_ascii_case("not"))
    });
    claims.last()
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;:()".contains(c)).filter(|word| !word.is_empty())
}

/// Each run of cells. Letters are cells only where the digits do not suffice.
fn runs(line: &str, shape: Shape) -> impl Iterator<Item = &str> {
    let has_letters = shape.size() > 9;
    line.split(move |c: char| {
        !(c.is_ascii_digit() || c == '.' || has_letters && c.is_ascii_alphabetic())
    })
}

/// A run that has nearly as many cells as a grid.
fn misfit(line: &str, shape: Shape) -> Option<&str> {
    let is_near = |run: &&str| (1..=shape.size()).contains(&run.len().abs_diff(shape.cells()));
    runs(line, shape).find(is_near)
}

fn grids(line: &str, shape: Shape) -> impl Iterator<Item = AnyGrid> {
    let value =
        |cell| if cell == '.' || cell == '0' { Some(0) } else { Symbols::USUAL.digit(cell) };
    runs(line, shape).filter(move |run| run.len() == shape.cells()).filter_map(move |run| {
        if shape == Shape::CLASSIC {
            return run.parse().ok().map(AnyGrid::Classic);
        }
        let values: Vec<u8> = run.chars().map(value).collect::<Option<_>>()?;
        Board::from_values(shape, &values).ok().map(AnyGrid::Board)
    })
}

fn blanks(grid: &AnyGrid) -> usize {
    grid.as_ref().values().iter().filter(|&&value| value == 0).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    const PUZZLE: &str = "1...............";
    const SOLVED: &str = "1234341221434321";

    fn read(line: &str) -> Answer {
        answer(line, (&PUZZLE.parse::<Board>().unwrap()).into())
    }

    #[test]
    fn claims_and_nodes_follow_the_solution() {
        for (rest, status, nodes) in [
            ("", Status::Solved, None),
            (" unique", Status::Unique, None),
            (" nodes=12 Multiple", Status::Multiple, Some(12)),
            (",unique,nodes=0\t3 ms", Status::Unique, Some(0)),
            (" not unique nodes=many", Status::Solved, None),
            (" non-unique nodes=-1", Status::Solved, None),
            (" gave-up", Status::GaveUp, None),
        ] {
            let answer = read(&format!("{PUZZLE} {SOLVED}{rest}"));
            assert_eq!((answer.status, answer.nodes), (status, nodes), "{rest}");
            assert_eq!(answer.grid.unwrap().to_string(), SOLVED);
        }
    }

    #[test]
    fn any_other_line_says_that_there_is_no_solution() {
        for (line, instead) in [
            ("none nodes=3", "prints \"none nodes=3\""),
            ("\u{1b}[1m", "prints \" [1m\""),
            ("", "prints an empty line"),
            ("1............... unsolvable", "finds no solution"),
            ("12343412214343..", "leaves 2 of the cells blank"),
            (&SOLVED[1..], "prints 15 cells where a grid has 16"),
        ] {
            let answer = read(line);
            assert_eq!(
                (answer.status, answer.instead.unwrap()),
                (Status::Unsolvable, instead.into())
            );
        }
    }

    #[test]
    fn a_bare_echo_is_offered_as_a_solution() {
        for line in [PUZZLE, "1000000000000000"] {
            assert_eq!(read(line).grid.unwrap().to_string(), PUZZLE);
        }
    }
}
