//! From a puzzle, and any pencil marks, to the position that human techniques start from.

use ninefold_core::{Board, Candidates, Cell, Defect, GridRef, Shape};
use ninefold_formats::Marks;
use ninefold_logic::{Candidate, Position};

use crate::workspace::Engine;
use crate::{Workspace, listed, packed};

/// Why a puzzle gets no steps.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// It does not have exactly one solution.
    #[error(transparent)]
    Defect(#[from] Defect),
    /// The pencil marks lack these candidates, which belong to the solution.
    #[error("the pencil marks have lost the true digit: {}", listed(.0.iter().map(|it| format!("{} in {}", it.digit, it.cell))))]
    LostMarks(Vec<Candidate>),
    /// A player's grid changes this many clues, which is too many for a slip of the pen.
    #[error("the grid changes {0} clues, so it seems to be from another puzzle")]
    OtherPuzzle(usize),
    /// A player's grid has the first shape, and the puzzle the second.
    #[error("the grid is {0}, but the puzzle is {1}")]
    OtherSize(Shape, Shape),
}

/// Where a person starts on `puzzle`: the position to [explain](Position::explain) or rate.
///
/// `marks` are a player's notes on a classic grid. They count as givens if the digits alone have
/// several solutions. A board's own marks always do.
///
/// # Errors
///
/// The puzzle has no single solution, or the marks have lost a digit of it.
pub fn start<'a>(
    puzzle: impl Into<GridRef<'a>>,
    marks: Option<&Marks>,
    workspace: &mut Workspace,
) -> Result<Position, Refusal> {
    let puzzle = puzzle.into();
    let sound = Sound::new(puzzle, marks.map(|marks| &marks[..]), workspace.fastest())?;
    let is_lost = |truth: &Candidate| !sound.marks[truth.cell.index()].contains(truth.digit);
    match Vec::from_iter(sound.digits.blanks().map(|cell| sound.truth(cell)).filter(is_lost)) {
        lost if lost.is_empty() => Ok(sound.start()),
        lost => Err(Refusal::LostMarks(lost)),
    }
}

/// A puzzle that is known to have exactly one solution.
pub(crate) struct Sound {
    pub(crate) digits: Board,
    /// Its given marks or a player's notes. Without either, every digit is allowed.
    pub(crate) marks: Vec<Candidates>,
    solution: Board,
    /// Whether it takes the marks to single the solution out.
    needs_marks: bool,
}

impl Sound {
    pub(crate) fn new(
        puzzle: GridRef<'_>,
        notes: Option<&[Candidates]>,
        engine: &mut Engine,
    ) -> Result<Sound, Defect> {
        let board = puzzle.to_board();
        let digits = board.with_values(board.values()).expect("they are its own");
        let written = puzzle.marks().or(notes);
        let marks =
            written.map_or_else(|| vec![board.rules().digits(); board.values().len()], Vec::from);
        let by_digits = engine.only_solution(packed(&digits).as_ref());
        let needs_marks = written.is_some() && matches!(by_digits, Err(Defect::Multiple(_)));
        let solution = if puzzle.marks().is_some() {
            engine.only_solution(puzzle)
        } else if needs_marks {
            let allowed = |(cell, &marks)| digits.get(cell).map_or(marks, Candidates::from);
            let allowed = Vec::from_iter(digits.rules().cells().zip(&marks).map(allowed));
            engine.only_solution((&digits.with_marks(&allowed).expect("each cell has some")).into())
        } else {
            by_digits
        }?;
        let solution = solution.as_ref().to_board().into_owned();
        Ok(Sound { digits, marks, solution, needs_marks })
    }

    /// What the solution has in `cell`.
    pub(crate) fn truth(&self, cell: Cell) -> Candidate {
        Candidate::new(cell, self.solution.get(cell).expect("a solution is full"))
    }

    fn start(&self) -> Position {
        self.position(&self.digits, &self.marks)
    }

    /// The puzzle some way into a solve.
    pub(crate) fn position(&self, digits: &Board, marks: &[Candidates]) -> Position {
        let marked = self.needs_marks.then(|| digits.clone().marked(marks));
        let position = Position::assume_unique(marked.as_ref().unwrap_or(digits));
        position.narrowed_to(marks).with_solution(self.solution.clone())
    }
}

/// The start of a puzzle that a search has found to be unique, for rating it.
#[inline]
pub(crate) fn of_unique(puzzle: GridRef<'_>, engine: &mut Engine) -> Result<Position, Defect> {
    match puzzle.marks() {
        None => Ok(Position::assume_unique(puzzle)),
        Some(_) => Ok(Sound::new(puzzle, None, engine)?.start()),
    }
}
