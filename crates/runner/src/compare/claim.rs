//! Holds an answer against the rules. What is left of it is a claim about the number of solutions.

use ninefold_core::{AnyGrid, GridRef, Puzzles, Report, Status};
use ninefold_operations::first_fault;

use super::Verdict;

/// Counts of solutions go no higher: this stands for two or more.
pub(super) const MANY: u8 = 2;
/// How far to look for the puzzle that a misplaced solution belongs to.
const NEIGHBOURS: usize = 8;

/// What a strategy or rival says of one puzzle, before anyone has checked it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// What it is said to be. [`Status::Solved`] says nothing of a second solution.
    pub status: Status,
    /// What is offered as a solution.
    pub grid: Option<AnyGrid>,
    /// The nodes that it took, if they were counted.
    pub nodes: Option<u64>,
    /// What was printed in the place of a solution, in words that can follow "it".
    pub instead: Option<String>,
}

impl<S: Into<AnyGrid>> From<Report<S>> for Answer {
    fn from(report: Report<S>) -> Answer {
        let report = report.map(S::into);
        let grid = report.solution().cloned();
        Answer { status: report.status(), grid, nodes: Some(report.nodes()), instead: None }
    }
}

/// A puzzle has from `least` to `most` solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Count {
    pub(super) least: u8,
    pub(super) most: u8,
}

impl Count {
    pub(super) const UNKNOWN: Count = Count { least: 0, most: MANY };

    pub(super) const fn exactly(count: u8) -> Count {
        Count { least: count, most: count }
    }

    /// What both say together. If they contradict each other, `least` is above `most`.
    pub(super) fn and(self, other: Count) -> Count {
        Count { least: self.least.max(other.least), most: self.most.min(other.most) }
    }
}

/// An answer that the validator has seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Claim {
    /// If `least` is above 0, a true solution was shown.
    pub(super) count: Count,
    pub(super) gave_up: bool,
    pub(super) nodes: Option<u64>,
    /// Why it is wrong or missing, whatever the number of solutions.
    pub(super) fault: Option<(Verdict, Box<str>)>,
    /// See [`Answer::instead`].
    pub(super) instead: Option<Box<str>>,
}

impl Claim {
    /// Of the answer to the puzzle at `index`.
    pub(super) fn new(puzzles: Puzzles<'_>, index: usize, answer: Answer) -> Claim {
        let (count, fault) = match count(puzzles, index, &answer) {
            Ok(count) => (count, None),
            Err(reason) => (Count::UNKNOWN, Some((Verdict::Wrong, reason.into()))),
        };
        let (gave_up, instead) = (answer.status == Status::GaveUp, answer.instead.map(Into::into));
        Claim { count, gave_up, nodes: answer.nodes, fault, instead }
    }

    /// For a puzzle that got no answer, in a run that came to this `end`.
    pub(super) fn missing<T>(end: &Result<T, String>) -> Claim {
        let reason = match end {
            Ok(_) => "its output ended before this answer".to_owned(),
            Err(failure) => format!("no answer: it {failure}"),
        };
        let fault = Some((Verdict::Missing, reason.into()));
        Claim { count: Count::UNKNOWN, gave_up: false, nodes: None, fault, instead: None }
    }

    /// Adds what was said of the same puzzle in a later repeat. Every repeat must be right.
    pub(super) fn add(&mut self, later: Claim, repeat: usize) {
        self.count = self.count.and(later.count);
        self.gave_up |= later.gave_up;
        self.instead = self.instead.take().or(later.instead);
        if let (None, Some((verdict, reason))) = (&self.fault, later.fault) {
            self.fault = Some((verdict, format!("in repeat {repeat}, {reason}").into()));
        }
    }
}

fn count(puzzles: Puzzles<'_>, index: usize, answer: &Answer) -> Result<Count, String> {
    let puzzle = puzzles.at(index);
    match (answer.status, answer.grid.as_ref().map(GridRef::from)) {
        (_, Some(grid)) if !solves(grid, puzzle) => Err(flaw(grid, puzzles, index)),
        (Status::Unique, Some(_)) => Ok(Count::exactly(1)),
        (Status::Multiple, Some(_)) => Ok(Count::exactly(MANY)),
        (Status::Solved | Status::GaveUp, Some(_)) => Ok(Count { least: 1, most: MANY }),
        (Status::GaveUp, None) => Ok(Count::UNKNOWN),
        (Status::Invalid, None) if puzzle.to_board().validate().is_ok() => {
            Err("it says that two clues clash, but none do".to_owned())
        }
        (Status::Unsolvable | Status::Invalid, None) => Ok(Count::exactly(0)),
        (status, None) => Err(format!("it claims {status}, but shows no solution")),
        (status, Some(_)) => Err(format!("it claims {status}, but shows a solution")),
    }
}

pub(super) fn solves(grid: GridRef<'_>, puzzle: GridRef<'_>) -> bool {
    match (grid, puzzle) {
        (GridRef::Classic(grid), GridRef::Classic(puzzle)) => puzzle.is_solved_by(grid),
        _ => puzzle.to_board().is_solved_by(&grid.to_board()),
    }
}

/// Why `grid` does not solve the puzzle at `index`.
fn flaw(grid: GridRef<'_>, puzzles: Puzzles<'_>, index: usize) -> String {
    let puzzle = puzzles.at(index);
    if grid == puzzle {
        return "it hands the puzzle back unsolved".to_owned();
    }
    let flaw = first_fault(&puzzle.to_board(), grid).map(|(_, reason)| reason).unwrap_or_default();
    let mut neighbours =
        index.saturating_sub(NEIGHBOURS)..puzzles.len().min(index + NEIGHBOURS + 1);
    match neighbours.find(|&other| solves(grid, puzzles.at(other))) {
        Some(other) if other > index => flaw + "; it solves a later puzzle, so is a line missing?",
        Some(_) => flaw + "; it solves an earlier puzzle, so is there a line too many?",
        None => flaw,
    }
}

#[cfg(test)]
mod tests {
    use ninefold_core::Board;

    use super::*;

    const SOLVED: &str = "1234341221434321";

    /// Why `grid` with `status` is wrong for the first of `puzzles`.
    fn reason(puzzles: &[Board], grid: Option<&str>, status: Status) -> Option<String> {
        let grid = grid.map(|grid| grid.parse::<Board>().unwrap().into());
        let answer = Answer { status, grid, nodes: None, instead: None };
        Claim::new(Puzzles::Boards(puzzles), 0, answer).fault.map(|(_, reason)| reason.into())
    }

    #[test]
    fn each_flaw_of_a_grid_is_named() {
        let puzzles = ["1...............", "3..............."].map(|line| line.parse().unwrap());
        let flaw = |grid| reason(&puzzles, Some(grid), Status::Solved);
        assert_eq!(flaw(SOLVED), None);
        for (grid, expected) in [
            ("1...............", "it hands the puzzle back unsolved"),
            ("1234341221434322", "2 appears twice in row 4, at r4c3 and r4c4"),
            ("2134342112434312", "it has 2 at r1c1, where the puzzle gives 1"),
            (
                "3214143223414123",
                "it has 3 at r1c1, where the puzzle gives 1; it solves a later puzzle, so is a line missing?",
            ),
        ] {
            assert_eq!(flaw(grid).unwrap(), expected);
        }
    }

    #[test]
    fn a_status_needs_its_evidence() {
        let puzzle = ["1...............".parse().unwrap()];
        for (grid, status) in [
            (None, Status::Unique),
            (None, Status::Multiple),
            (None, Status::Invalid),
            (Some(SOLVED), Status::Unsolvable),
            (Some("1111111111111111"), Status::GaveUp),
        ] {
            assert!(reason(&puzzle, grid, status).is_some(), "{grid:?} {status}");
        }
    }
}
