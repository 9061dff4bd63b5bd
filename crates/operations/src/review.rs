//! Checks a player's grid and pencil marks against the solution, and says what to do next.

use ninefold_core::{Candidates, Cell, Digit, Grid, GridRef};
use ninefold_formats::Marks;
use ninefold_logic::{Candidate, Position, Step, Technique};

use crate::position::{Sound, classic_digits, marks_of};
use crate::{Input, Refusal, Workspace};

/// More changed clues than this are no slip of the pen: the grid is from another puzzle.
const MOST_CHANGED_CLUES: usize = 3;

/// A grid, and any pencil marks that a player has made on it.
pub type Sheet<'a> = (GridRef<'a>, Option<&'a Marks>);

/// Something that a player has got wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// The player wrote this in an empty cell, and it is not in the solution.
    WrongEntry(Candidate),
    /// The player wrote this over a clue, which is the digit.
    ChangedClue(Candidate, Digit),
    /// The pencil marks lack this, and it is in the solution.
    LostMark(Candidate),
}

/// The player's mistakes, and the position once they are mended.
#[derive(Clone, Debug)]
pub struct Review {
    /// In reading order: first the digits, then the marks.
    pub mistakes: Vec<Mistake>,
    /// The grid and marks, less the mistakes.
    pub position: Position,
}

impl Review {
    /// Reviews `progress` on `puzzle`, or else the puzzle's own pencil marks.
    ///
    /// # Errors
    ///
    /// The puzzle is not 9×9 or has no single solution, or the progress is on another puzzle.
    pub fn new(
        puzzle: Sheet<'_>,
        progress: Option<Sheet<'_>>,
        workspace: &mut Workspace,
    ) -> Result<Review, Refusal> {
        let progress = progress.unwrap_or(puzzle);
        [puzzle, progress]
            .iter()
            .try_for_each(|sheet| Input::from(sheet.0).nine_by_nine("a hint"))?;
        let sound = Sound::new(puzzle.0, puzzle.1, workspace.fastest())?;
        let entries = classic_digits(progress.0);
        let notes = progress.1.copied().unwrap_or_else(|| marks_of(progress.0));

        let (mut grid, mut mistakes) = (sound.grid, Vec::new());
        for (cell, digit) in entries.clues() {
            let entry = Candidate::new(cell, digit);
            match sound.grid.get(cell) {
                _ if digit == sound.solution.get(cell) => grid.set(cell, digit),
                Some(clue) => mistakes.push(Mistake::ChangedClue(entry, clue)),
                None => mistakes.push(Mistake::WrongEntry(entry)),
            }
        }
        let changed = mistakes.iter().filter(|m| matches!(m, Mistake::ChangedClue(..))).count();
        if changed > MOST_CHANGED_CLUES {
            return Err(Refusal::OtherPuzzle(changed));
        }

        let mut marks = [Candidates::ALL; 81];
        for cell in Cell::ALL.into_iter().filter(|&cell| grid.get(cell).is_none()) {
            let truth = sound.solution.get(cell);
            let written =
                allowed(&sound.grid, &sound.marks, cell) & allowed(&entries, &notes, cell);
            if !written.contains(truth) {
                mistakes.push(Mistake::LostMark(Candidate::new(cell, truth)));
            }
            marks[cell.index()] = written | truth.into();
        }
        let position = sound.position(&grid, &marks)?;
        Ok(Review { mistakes, position: position.reached_from(&sound.grid) })
    }

    /// The steps to the next digit, or the simplest instance of `technique`.
    pub fn hint(&self, technique: Option<Technique>) -> Vec<Step> {
        match technique {
            Some(technique) => self.position.find(technique).into_iter().collect(),
            None => self.position.hint(),
        }
    }

    /// Every step that is available now, or every instance of `technique`.
    pub fn all_steps(&self, technique: Option<Technique>) -> Vec<Step> {
        match technique {
            Some(technique) => self.position.find_all(technique),
            None => self.position.available_steps(),
        }
    }

    /// What is wrong and how to mend it. A lost mark's digit is named only if `tells_digit`.
    pub fn describe(&self, mistake: Mistake, tells_digit: bool) -> String {
        match mistake {
            Mistake::WrongEntry(Candidate { cell, digit }) => {
                let mended = self.position.grid();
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
            Mistake::LostMark(Candidate { cell, digit }) => {
                let cure = match tells_digit {
                    true => format!("Put the {digit} back"),
                    false => "Work them out again".to_owned(),
                };
                format!("The pencil marks of {cell} have lost its true digit. {cure}.")
            }
        }
    }
}

/// What the player still allows in `cell`. Where there are no marks to go by, that is anything.
fn allowed(grid: &Grid, marks: &Marks, cell: Cell) -> Candidates {
    let written = marks[cell.index()];
    if grid.get(cell).is_some() || written.is_empty() { Candidates::ALL } else { written }
}

impl Mistake {
    /// The word for its kind.
    pub const fn name(self) -> &'static str {
        match self {
            Mistake::WrongEntry(_) | Mistake::ChangedClue(..) => "wrong-entry",
            Mistake::LostMark(_) => "lost-mark",
        }
    }

    /// Where it is.
    pub const fn cell(self) -> Cell {
        match self {
            Mistake::WrongEntry(at) | Mistake::ChangedClue(at, _) | Mistake::LostMark(at) => {
                at.cell
            }
        }
    }
}
