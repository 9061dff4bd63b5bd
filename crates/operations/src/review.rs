//! Checks a player's grid and pencil marks against the solution, and says what to do next.

use ninefold_core::{Board, Candidates, Cell, Digit, GridRef, Symbols};
use ninefold_logic::{Candidate, Position, Step, Technique};

use crate::position::Sound;
use crate::{Refusal, Workspace};

/// More changed clues than this are no slip of the pen: the grid is from another puzzle.
const MOST_CHANGED_CLUES: usize = 3;

/// A grid, and any pencil marks that a player has made on it.
///
/// A cell's marks are taken for all that the player still allows there. Many players mark only some
/// candidates: leave such a cell without marks, and see [`Review::hint_beyond`].
pub type Sheet<'a> = (GridRef<'a>, Option<&'a [Candidates]>);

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
    /// The puzzle has no single solution, or the progress is on another puzzle.
    pub fn new(
        puzzle: Sheet<'_>,
        progress: Option<Sheet<'_>>,
        workspace: &mut Workspace,
    ) -> Result<Review, Refusal> {
        let progress = progress.unwrap_or(puzzle);
        if progress.0.values().len() != puzzle.0.values().len() {
            return Err(Refusal::OtherSize(progress.0.shape(), puzzle.0.shape()));
        }
        let sound = Sound::new(puzzle.0, puzzle.1, workspace.fastest())?;
        let (entries, notes) = (progress.0.to_board(), progress.1.or(progress.0.marks()));

        let (mut grid, mut mistakes) = (sound.digits.clone(), Vec::new());
        for (cell, digit) in entries.clues() {
            let entry = Candidate::new(cell, digit);
            match sound.digits.get(cell) {
                _ if entry == sound.truth(cell) => grid.set(cell, digit),
                Some(clue) => mistakes.push(Mistake::ChangedClue(entry, clue)),
                None => mistakes.push(Mistake::WrongEntry(entry)),
            }
        }
        let changed = mistakes.iter().filter(|m| matches!(m, Mistake::ChangedClue(..))).count();
        if changed > MOST_CHANGED_CLUES {
            return Err(Refusal::OtherPuzzle(changed));
        }

        let mut marks = sound.marks.clone();
        for cell in grid.blanks() {
            let truth = sound.truth(cell).digit;
            let written =
                allowed(&sound.digits, Some(&sound.marks), cell) & allowed(&entries, notes, cell);
            if !written.contains(truth) {
                mistakes.push(Mistake::LostMark(Candidate::new(cell, truth)));
            }
            marks[cell.index()] = written | truth.into();
        }
        Ok(Review { mistakes, position: sound.position(&grid, &marks).reached_from(&sound.digits) })
    }

    /// The same review, to be written in `symbols`.
    #[must_use]
    pub fn with_symbols(self, symbols: Symbols) -> Review {
        Review { position: self.position.with_symbols(symbols), ..self }
    }

    /// The steps to the next digit, or the simplest instance of `technique`.
    pub fn hint(&self, technique: Option<Technique>) -> Vec<Step> {
        match technique {
            Some(technique) => self.position.find(technique).into_iter().collect(),
            None => self.position.hint(),
        }
    }

    /// The steps to the next digit, for a player whose `notes` may be only some of the candidates.
    ///
    /// Such notes prove nothing, so no step rests on them. But once every blank has some, the first
    /// steps are left out if the notes show that the player has taken them.
    pub fn hint_beyond(&self, notes: &[Candidates]) -> Vec<Step> {
        let of = |cell: Cell| notes.get(cell.index()).copied().unwrap_or_default();
        let is_thorough = self.position.board().blanks().all(|cell| !of(cell).is_empty());
        let is_taken = |step: &Step| {
            step.placement().is_none()
                && step.eliminations().all(|it| !of(it.cell).contains(it.digit))
        };
        self.position.hint().into_iter().skip_while(|step| is_thorough && is_taken(step)).collect()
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
        let (mended, symbol) = (&self.position, |digit| self.position.symbols().of(digit));
        match mistake {
            Mistake::WrongEntry(Candidate { cell, digit }) => {
                let clash = mended.peers(cell).iter().find(|&peer| mended.get(peer) == Some(digit));
                let digit = symbol(digit);
                let why =
                    clash.map_or(String::new(), |peer| format!(": it sees the {digit} at {peer}"));
                format!("Your {digit} at {cell} is wrong{why}. Take it out.")
            }
            Mistake::ChangedClue(Candidate { cell, digit }, clue) => {
                let (digit, clue) = (symbol(digit), symbol(clue));
                format!(
                    "Your {digit} at {cell} is wrong: that cell has the clue {clue}. Put it back."
                )
            }
            Mistake::LostMark(Candidate { cell, digit }) => {
                let cure = match tells_digit {
                    true => format!("Put the {} back", symbol(digit)),
                    false => "Work them out again".to_owned(),
                };
                format!("The pencil marks of {cell} have lost its true digit. {cure}.")
            }
        }
    }
}

/// What the player still allows in `cell`. Where there are no marks to go by, that is anything.
fn allowed(grid: &Board, marks: Option<&[Candidates]>, cell: Cell) -> Candidates {
    let written = marks.and_then(|marks| marks.get(cell.index()).copied()).unwrap_or_default();
    if grid.get(cell).is_some() || written.is_empty() { grid.rules().digits() } else { written }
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
