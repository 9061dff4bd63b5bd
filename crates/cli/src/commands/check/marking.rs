//! Marks a stored answer by the rules.

use ninefold_core::{Cell, Grid, Limits, Report, Solution, Solver, Status};
use ninefold_formats::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Correct,
    ChangedGiven,
    Clash,
    Incomplete,
    Unreadable,
}

impl Mark {
    pub(super) const ALL: [Mark; 5] =
        [Mark::Correct, Mark::ChangedGiven, Mark::Clash, Mark::Incomplete, Mark::Unreadable];

    pub(super) fn name(self) -> &'static str {
        match self {
            Mark::Correct => "correct",
            Mark::ChangedGiven => "changed-given",
            Mark::Clash => "clash",
            Mark::Incomplete => "incomplete",
            Mark::Unreadable => "unreadable",
        }
    }
}

pub(super) struct Marked {
    pub(super) mark: Mark,
    reason: String,
    /// None if the puzzle has no solution to compare with.
    pub(super) cells: Option<Agreement>,
}

/// How many cells of an answer agree with a solution.
#[derive(Clone, Copy, Default)]
pub(super) struct Agreement {
    /// Of all 81.
    pub(super) right: usize,
    /// Of those that the puzzle left blank.
    pub(super) right_blanks: usize,
}

impl Marked {
    /// Marks `answer`, which is none if its field is empty. `report` is the puzzle's.
    pub(super) fn new(
        puzzle: &Grid,
        report: &Report,
        answer: Option<Result<Grid, Fault>>,
        solver: &mut dyn Solver,
    ) -> Marked {
        let unreadable = |reason| Marked {
            mark: Mark::Unreadable,
            reason,
            cells: report.solution().map(|_| Agreement::default()),
        };
        let answer = match answer {
            Some(Ok(answer)) => answer,
            Some(Err(fault)) => return unreadable(fault.to_string()),
            None => return unreadable("it is missing".to_owned()),
        };
        let is_ours = report.solution().is_some_and(|solution| *solution.grid() == answer);
        match if is_ours { None } else { first_fault(puzzle, &answer) } {
            None => {
                let cells = Agreement { right: 81, right_blanks: 81 - puzzle.clue_count() };
                Marked { mark: Mark::Correct, reason: String::new(), cells: Some(cells) }
            }
            Some((mark, reason)) => {
                let solution = match report.status() {
                    Status::Multiple => nearest_solution(puzzle, &answer, report, solver),
                    _ => report.solution().copied(),
                };
                let cells = solution.map(|solution| agreement(puzzle, &answer, &solution));
                Marked { mark, reason, cells }
            }
        }
    }

    pub(super) fn finding(&self) -> Option<String> {
        (self.mark != Mark::Correct)
            .then(|| format!("answer {}: {}", self.mark.name(), self.reason))
    }
}

fn first_fault(puzzle: &Grid, answer: &Grid) -> Option<(Mark, String)> {
    let changed = puzzle.clues().find_map(|(cell, given)| {
        let digit = answer.get(cell).filter(|&digit| digit != given)?;
        Some(format!("it has {digit} at {cell}, where the puzzle gives {given}"))
    });
    let clash = || Some((Mark::Clash, answer.validate().err()?.to_string()));
    let incomplete = || {
        let first = Cell::ALL.into_iter().find(|&cell| answer.get(cell).is_none())?;
        let reason = match 81 - answer.clue_count() {
            1 => format!("{first} is blank"),
            blanks => format!("{blanks} cells are blank, starting with {first}"),
        };
        Some((Mark::Incomplete, reason))
    };
    changed.map(|reason| (Mark::ChangedGiven, reason)).or_else(clash).or_else(incomplete)
}

/// Of a puzzle's several solutions, one that keeps each digit of `answer` that it can.
///
/// The digits are tried in reading order, so the result does not depend on the solver.
fn nearest_solution(
    puzzle: &Grid,
    answer: &Grid,
    report: &Report,
    solver: &mut dyn Solver,
) -> Option<Solution> {
    let (mut kept, mut nearest) = (*puzzle, *report.solution()?);
    for (cell, digit) in answer.clues().filter(|&(cell, _)| puzzle.get(cell).is_none()) {
        kept.set(cell, digit);
        if nearest.get(cell) != digit {
            match solver.solve(&kept, Limits::FIRST).solution() {
                Some(solution) => nearest = *solution,
                None => kept.clear(cell),
            }
        }
    }
    Some(nearest)
}

fn agreement(puzzle: &Grid, answer: &Grid, solution: &Solution) -> Agreement {
    let right = || answer.clues().filter(|&(cell, digit)| solution.get(cell) == digit);
    let right_blanks = right().filter(|&(cell, _)| puzzle.get(cell).is_none()).count();
    Agreement { right: right().count(), right_blanks }
}
