//! Marks an answer by the rules, so that any valid completion is correct, or against a reference.

use ninefold_core::{AnyGrid, Board, GridRef, Limits, Status};
use ninefold_formats::{Fault, Record};

use crate::workspace::Engine;
use crate::{Solved, packed};

/// What was handed in for a puzzle. It converts from a grid or a board, which may have blanks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// No answer is expected, so nothing is marked.
    NotAsked,
    /// One is expected, but there is none.
    Missing,
    /// There is one, but it is no grid, for this reason.
    Unreadable(String),
    /// A grid.
    Grid(AnyGrid),
    /// An answer, and the reference that it is marked against instead of the rules.
    Compared(Box<(Answer, Answer)>),
}

impl Answer {
    /// The answer that a record has stored.
    #[inline]
    pub fn of(record: Record<'_>) -> Answer {
        match (record.has_answer_column(), record.reference()) {
            (false, _) => Answer::NotAsked,
            (true, None) => Answer::read(record.answer()),
            (true, Some(reference)) => {
                Answer::read(record.answer()).against(Answer::read(reference))
            }
        }
    }

    /// What the reader made of a field, unless that was empty.
    #[inline(always)]
    pub fn read(read: Option<Result<AnyGrid, Fault>>) -> Answer {
        match read {
            Some(Ok(grid)) => Answer::Grid(grid),
            Some(Err(fault)) => Answer::Unreadable(fault.to_string()),
            None => Answer::Missing,
        }
    }

    /// This, to be marked against `reference`. The puzzle need not have one solution then.
    #[must_use]
    pub fn against(self, reference: impl Into<Answer>) -> Answer {
        Answer::Compared(Box::new((self, reference.into())))
    }

    /// The answer itself, and any reference: its grid, unless that is no full one for `puzzle`.
    #[inline(always)]
    fn parts(&self, puzzle: GridRef<'_>) -> (&Answer, Option<Option<GridRef<'_>>>) {
        let Answer::Compared(pair) = self else { return (self, None) };
        (&pair.0, Some(pair.1.fitting(puzzle).filter(|grid| !grid.values().contains(&0))))
    }

    /// The grid, if it is one of the size of `puzzle`.
    #[inline(always)]
    pub(crate) fn fitting(&self, puzzle: GridRef<'_>) -> Option<GridRef<'_>> {
        let Answer::Grid(grid) = self else { return None };
        Some(grid.as_ref()).filter(|grid| grid.values().len() == puzzle.values().len())
    }
}

impl<G: Into<AnyGrid>> From<G> for Answer {
    fn from(grid: G) -> Answer {
        Answer::Grid(grid.into())
    }
}

ninefold_core::named_enum! {
    /// The verdict on an answer. It displays as its name.
    ///
    /// An answer gets the first that applies of unreadable, changed-given, clash, incomplete and correct.
    /// Against a reference, different takes the place of changed-given and clash.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum Mark {
        /// It is full and valid, and keeps the givens.
        Correct = "correct",
        /// It has a digit that the puzzle does not allow in that cell.
        ChangedGiven = "changed-given",
        /// It has a digit twice in a unit.
        Clash = "clash",
        /// It has a blank.
        Incomplete = "incomplete",
        /// It is missing, or is no grid of the puzzle's size.
        Unreadable = "unreadable",
        /// It has a digit where the reference has another.
        Different = "different",
    }
}

/// An answer's mark, and its score.
#[derive(Clone, Debug, PartialEq)]
pub struct Marked {
    mark: Mark,
    /// How many cells agree with a solution, if the puzzle has any. Of several solutions, it is
    /// one that keeps as much of the answer as it can, in reading order.
    pub cells_right: Option<usize>,
    blanks_right: Option<usize>,
    /// The share of the blanks that are right, from 0 to 1. It is 0 if a given was changed.
    pub score: Option<f64>,
    /// The grid that was taken from the answer.
    pub extracted: Option<AnyGrid>,
}

impl Marked {
    #[inline]
    pub(super) fn new(
        mark: Mark,
        puzzle: GridRef<'_>,
        solved: &Solved,
        answer: &Answer,
        engine: &mut Engine,
        limits: Limits,
    ) -> Marked {
        let (answer, reference) = answer.parts(puzzle);
        let answer = answer.fitting(puzzle);
        let cells = puzzle.shape().cells();
        let blanks = cells - solved.clues;
        let right = match (answer, reference) {
            _ if mark == Mark::Correct => Some((cells, blanks)),
            (None, _) => reference.unwrap_or(solved.solution()).map(|_| (0, 0)),
            (Some(answer), Some(reference)) => reference.map(|it| agreement(puzzle, answer, it)),
            (Some(answer), None) => nearest_solution(puzzle, answer, solved, engine, limits)
                .map(|solution| agreement(puzzle, answer, solution.as_ref())),
        };
        let has_changed =
            |answer: GridRef| changed_given(&puzzle.to_board(), &answer.to_board()).is_some();
        let (cells_right, blanks_right) = right.unzip();
        let score = blanks_right.map(|right| match mark {
            Mark::Correct => 1.0,
            _ if answer.is_some_and(has_changed) => 0.0,
            _ => right as f64 / blanks.max(1) as f64,
        });
        Marked { mark, cells_right, blanks_right, score, extracted: answer.map(AnyGrid::from) }
    }

    /// The verdict.
    pub const fn mark(&self) -> Mark {
        self.mark
    }

    /// How many of the cells that are right the puzzle left blank, so that copying the clues earns nothing.
    pub const fn blanks_right(&self) -> Option<usize> {
        self.blanks_right
    }
}

/// The mark of `answer` and the reason for it, if one was asked for.
#[inline]
pub(crate) fn judge(
    puzzle: GridRef<'_>,
    solved: &Solved,
    answer: &Answer,
) -> Option<(Mark, String)> {
    let is_ours =
        |answer: GridRef| solved.solution().is_some_and(|ours| ours.values() == answer.values());
    let (answer, reference) = answer.parts(puzzle);
    let fault = match (answer, answer.fitting(puzzle), reference) {
        (.., Some(None)) => Some((Mark::Unreadable, "the reference is no full grid".to_owned())),
        (_, Some(answer), Some(Some(reference))) => first_difference(answer, reference),
        (Answer::NotAsked | Answer::Compared(_), ..) => return None,
        (Answer::Missing, ..) => Some((Mark::Unreadable, "it is missing".to_owned())),
        (Answer::Unreadable(reason), ..) => Some((Mark::Unreadable, reason.clone())),
        (_, Some(answer), _) if is_ours(answer) => None,
        (Answer::Grid(answer), ..) => first_fault(&puzzle.to_board(), answer.as_ref()),
    };
    Some(fault.unwrap_or((Mark::Correct, String::new())))
}

/// The mark of an `answer` that does not solve `puzzle`, and the reason for it.
pub fn first_fault(puzzle: &Board, answer: GridRef<'_>) -> Option<(Mark, String)> {
    let Ok(answer) = puzzle.with_values(answer.values()) else {
        let reason = format!("it is {}, and the puzzle is {}", answer.shape(), puzzle.shape());
        return Some((Mark::Unreadable, reason));
    };
    let clash = || Some((Mark::Clash, answer.validate().err()?.to_string()));
    changed_given(puzzle, &answer).or_else(clash).or_else(|| incomplete(&answer))
}

fn changed_given(puzzle: &Board, answer: &Board) -> Option<(Mark, String)> {
    let (cell, digit) = answer.clues().find(|&(cell, it)| !puzzle.allowed(cell).contains(it))?;
    let given = match puzzle.get(cell) {
        None => "'s pencil marks rule it out".to_owned(),
        Some(given) => format!(" gives {given}"),
    };
    Some((Mark::ChangedGiven, format!("it has {digit} at {cell}, where the puzzle{given}")))
}

fn incomplete(answer: &Board) -> Option<(Mark, String)> {
    let first = answer.blanks().next()?;
    let reason = match answer.blanks().count() {
        1 => format!("{first} is blank"),
        blanks => format!("{blanks} cells are blank, starting with {first}"),
    };
    Some((Mark::Incomplete, reason))
}

fn first_difference(answer: GridRef<'_>, reference: GridRef<'_>) -> Option<(Mark, String)> {
    let (answer, reference) = (answer.to_board(), reference.to_board());
    let differs = |(cell, ours)| {
        let theirs = reference.get(cell).filter(|&theirs| theirs != ours)?;
        let reason = format!("it has {ours} at {cell}, where the reference has {theirs}");
        Some((Mark::Different, reason))
    };
    answer.clues().find_map(differs).or_else(|| incomplete(&answer))
}

/// Of a puzzle's solutions, one that keeps each digit of `answer` that it can.
///
/// The digits are tried in reading order, so the result does not depend on the solver.
fn nearest_solution(
    puzzle: GridRef<'_>,
    answer: GridRef<'_>,
    solved: &Solved,
    engine: &mut Engine,
    limits: Limits,
) -> Option<AnyGrid> {
    let mut nearest = AnyGrid::from(solved.solution()?);
    if solved.status() != Status::Multiple {
        return Some(nearest);
    }
    let first = limits.max_nodes().map_or(Limits::FIRST, |most| Limits::FIRST.with_max_nodes(most));
    let mut kept = puzzle.to_board().into_owned();
    for (cell, digit) in answer.to_board().clues() {
        if puzzle.values()[cell.index()] != 0 {
            continue;
        }
        kept.set(cell, digit);
        if nearest.as_ref().values()[cell.index()] != digit.get() {
            match engine.solve(packed(&kept).as_ref(), first).solution() {
                Some(solution) => nearest = solution.into(),
                None => kept.clear(cell),
            }
        }
    }
    Some(nearest)
}

fn agreement(puzzle: GridRef<'_>, answer: GridRef<'_>, solution: GridRef<'_>) -> (usize, usize) {
    let cells = puzzle.values().iter().zip(answer.values().iter().zip(solution.values()));
    let right = cells.filter(|(_, (theirs, ours))| theirs == ours);
    (right.clone().count(), right.filter(|&(&given, _)| given == 0).count())
}
