//! Checks a player's grid and pencil marks against the solution.

use ninefold_core::{Candidates, Cell, Digit, Grid};
use ninefold_logic::{Candidate, Position, only_solution};

use super::report::Reveal;
use crate::shell::{Exit, Puzzle};

/// More changed clues than this are no slip of the pen: the grid is from another puzzle.
const MOST_CHANGED_CLUES: usize = 3;

pub(super) enum Mistake {
    /// The player wrote this in an empty cell, and it is not in the solution.
    WrongEntry(Candidate),
    /// The player wrote this over a clue, which is the digit.
    ChangedClue(Candidate, Digit),
    /// The pencil marks lack this, and it is in the solution.
    LostMark(Candidate),
}

/// The player's mistakes, and the position once they are mended.
pub(super) struct Review {
    pub(super) mistakes: Vec<Mistake>,
    pub(super) position: Position,
}

impl Review {
    /// An error has already been shown, and is the status to end with.
    pub(super) fn new(puzzle: &Puzzle, progress: Option<&Puzzle>) -> Result<Review, Exit> {
        let solution = only_solution(&puzzle.grid).map_err(|flaw| puzzle.fail(flaw))?;
        let progress = progress.unwrap_or(puzzle);
        let (mut grid, mut marks) = (puzzle.grid, [Candidates::ALL; 81]);
        let mut mistakes = Vec::new();
        for (cell, digit) in progress.grid.clues() {
            let entry = Candidate::new(cell, digit);
            match puzzle.grid.get(cell) {
                _ if digit == solution.get(cell) => grid.set(cell, digit),
                Some(clue) => mistakes.push(Mistake::ChangedClue(entry, clue)),
                None => mistakes.push(Mistake::WrongEntry(entry)),
            }
        }
        let changed = mistakes.iter().filter(|m| matches!(m, Mistake::ChangedClue(..))).count();
        if changed > MOST_CHANGED_CLUES {
            return Err(progress.fail(format_args!(
                "the --progress grid changes {changed} clues, so it seems to be from another puzzle"
            )));
        }
        for cell in Cell::ALL.into_iter().filter(|&cell| grid.get(cell).is_none()) {
            let truth = solution.get(cell);
            let written = marks_in(puzzle, cell) & marks_in(progress, cell);
            if !written.contains(truth) {
                mistakes.push(Mistake::LostMark(Candidate::new(cell, truth)));
            }
            marks[cell.index()] = written | truth.into();
        }
        let position = Position::with_marks(&grid, &marks).map_err(|flaw| puzzle.fail(flaw))?;
        Ok(Review { mistakes, position })
    }
}

/// What the player still allows in `cell`. Where there are no marks to go by, that is anything.
fn marks_in(source: &Puzzle, cell: Cell) -> Candidates {
    let marks = source.marks.as_ref().filter(|_| source.grid.get(cell).is_none());
    marks
        .map(|marks| marks[cell.index()])
        .filter(|marks| !marks.is_empty())
        .unwrap_or(Candidates::ALL)
}

impl Mistake {
    pub(super) fn name(&self) -> &'static str {
        match self {
            Mistake::WrongEntry(_) | Mistake::ChangedClue(..) => "wrong-entry",
            Mistake::LostMark(_) => "lost-mark",
        }
    }

    pub(super) fn cell(&self) -> Cell {
        match self {
            Mistake::WrongEntry(at) | Mistake::ChangedClue(at, _) | Mistake::LostMark(at) => {
                at.cell
            }
        }
    }

    /// `mended` is the grid with only its right digits.
    pub(super) fn sentence(&self, mended: &Grid, reveal: Reveal) -> String {
        match *self {
            Mistake::WrongEntry(Candidate { cell, digit }) => {
                let clash = cell.peers().iter().find(|&&peer| mended.get(peer) == Some(digit));
                let why =
                    clash.map_or(String::new(), |peer| format!(": it sees the {digit} at {peer}"));
                format!("Your {digit} at {cell} is wrong{why}. Take it out.")
            }
            Mistake::ChangedClue(Candidate { cell, digit }, clue) => {
                format!(
                    "Your {digit} at {cell} is wrong: that cell has the clue {clue}. Put it back."
                )
            }
            Mistake::LostMark(Candidate { cell, digit }) if reveal == Reveal::Step => {
                format!(
                    "The pencil marks of {cell} have lost its true digit. Put the {digit} back."
                )
            }
            Mistake::LostMark(Candidate { cell, .. }) => {
                format!("The pencil marks of {cell} have lost its true digit. Work them out again.")
            }
        }
    }
}
