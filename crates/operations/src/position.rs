//! From a puzzle, and any pencil marks, to the position that human techniques start from.

use ninefold_core::{Board, Candidates, Defect, Grid, GridRef, Solution};
use ninefold_formats::Marks;
use ninefold_logic::{Candidate, Position, Technique};

use crate::workspace::Engine;
use crate::{Input, Unsupported, Workspace};

/// Why a puzzle gets no steps.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// It is not 9×9.
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    /// It does not have exactly one solution.
    #[error(transparent)]
    Defect(#[from] Defect),
    /// The pencil marks lack these candidates, which belong to the solution.
    #[error("the pencil marks have lost the true digit: {}", named(.0))]
    LostMarks(Vec<Candidate>),
    /// A player's grid changes this many clues, which is too many for a slip of the pen.
    #[error("the grid changes {0} clues, so it seems to be from another puzzle")]
    OtherPuzzle(usize),
}

fn named(candidates: &[Candidate]) -> String {
    Vec::from_iter(candidates.iter().map(|it| format!("{} in {}", it.digit, it.cell))).join(", ")
}

/// Where a person starts on `puzzle`: the position to [explain](Position::explain) or rate.
///
/// `marks` are a player's notes on a classic grid. They count as givens if the digits alone have
/// several solutions. A board's own marks always do.
///
/// # Errors
///
/// The puzzle is not 9×9 or has no single solution, or the marks have lost a digit of it.
pub fn start<'a>(
    puzzle: impl Into<GridRef<'a>>,
    marks: Option<&Marks>,
    workspace: &mut Workspace,
) -> Result<Position, Refusal> {
    let puzzle = puzzle.into();
    Input::from(puzzle).nine_by_nine("explaining")?;
    let sound = Sound::new(puzzle, marks, workspace.fastest())?;
    let truths = sound.solution.grid().clues().filter(|&(cell, _)| sound.grid.get(cell).is_none());
    let lost = truths.filter(|(cell, digit)| !sound.marks[cell.index()].contains(*digit));
    match Vec::from_iter(lost.map(|(cell, digit)| Candidate::new(cell, digit))) {
        lost if lost.is_empty() => Ok(sound.position(&sound.grid, &sound.marks)?),
        lost => Err(Refusal::LostMarks(lost)),
    }
}

/// A 9×9 puzzle that is known to have exactly one solution.
pub(crate) struct Sound {
    pub(crate) grid: Grid,
    pub(crate) marks: Marks,
    pub(crate) solution: Solution,
    /// Whether it takes the marks to single the solution out.
    needs_marks: bool,
}

impl Sound {
    pub(crate) fn new(
        puzzle: GridRef<'_>,
        notes: Option<&Marks>,
        engine: &mut Engine,
    ) -> Result<Sound, Defect> {
        let grid = classic_digits(puzzle);
        let givens = puzzle.marks().map(|_| marks_of(puzzle));
        let marks = givens.or(notes.copied());
        let by_digits = engine.only_solution((&grid).into());
        let needs_marks = marks.is_some() && matches!(by_digits, Err(Defect::Multiple(_)));
        let solution = match marks.filter(|_| needs_marks || givens.is_some()) {
            Some(marks) => engine.only_solution((&Board::from_marked_grid(&grid, &marks)).into()),
            None => by_digits,
        }?;
        let solution = Solution::new(classic_digits(solution.as_ref())).expect("it is full");
        Ok(Sound { grid, marks: marks.unwrap_or([Candidates::ALL; 81]), solution, needs_marks })
    }

    /// The puzzle some way into a solve.
    pub(crate) fn position(&self, grid: &Grid, marks: &Marks) -> Result<Position, Defect> {
        if self.needs_marks {
            Ok(Position::with_given_marks(grid, marks, &self.solution))
        } else if marks.iter().all(|&marks| marks == Candidates::ALL) {
            Ok(Position::assume_unique(grid))
        } else {
            Position::with_marks(grid, marks)
        }
    }
}

/// The digits of a grid that is known to be 9×9.
pub(crate) fn classic_digits(grid: GridRef<'_>) -> Grid {
    match grid {
        GridRef::Classic(grid) => *grid,
        GridRef::Board(board) => board.to_grid().expect("the size has been checked"),
    }
}

/// The marks of a grid that is known to be 9×9. Without any, every digit is allowed.
pub(crate) fn marks_of(grid: GridRef<'_>) -> Marks {
    let of_cell = |cell: usize| Some(grid.marks()?[cell]);
    std::array::from_fn(|cell| of_cell(cell).unwrap_or(Candidates::ALL))
}

/// The start of a 9×9 puzzle that a search has found to be unique.
#[inline]
pub(crate) fn of_unique(puzzle: GridRef<'_>, engine: &mut Engine) -> Result<Position, Defect> {
    if let Some(grid) = puzzle.classic() {
        return Ok(Position::assume_unique(&grid));
    }
    let sound = Sound::new(puzzle, None, engine)?;
    Ok(sound.position(&sound.grid, &sound.marks).expect("the solution keeps to the marks"))
}

/// The hardest step of the explanation, unless that is harder than `at_most` or there is none.
pub(crate) fn hardest_step(start: &Position, at_most: Technique) -> Option<Technique> {
    let mut steps = start.explain_up_to(at_most);
    let hardest = steps.by_ref().map(|step| step.technique()).max();
    hardest.filter(|_| steps.current().is_solved())
}
