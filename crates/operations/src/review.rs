//! Checks a player's grid and pencil marks against the solution, and says what to do next.

use ninefold_core::{Board, Candidates, Cell, GridRef, Symbols};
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
pub struct Mistake {
    /// What the player wrote and the solution lacks, or else the lost mark.
    pub at: Candidate,
    /// Whether the pencil marks lack it, although it is in the solution.
    pub is_lost_mark: bool,
}

impl Mistake {
    /// The word for its kind.
    pub const fn name(self) -> &'static str {
        if self.is_lost_mark { "lost-mark" } else { "wrong-entry" }
    }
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
            match Candidate::new(cell, digit) {
                entry if entry == sound.truth(cell) => grid.set(cell, digit),
                at => mistakes.push(Mistake { at, is_lost_mark: false }),
            }
        }
        let changed = mistakes.iter().filter(|it| sound.digits.get(it.at.cell).is_some()).count();
        if changed > MOST_CHANGED_CLUES {
            return Err(Refusal::OtherPuzzle(changed));
        }

        let mut marks = sound.marks.clone();
        for cell in grid.blanks() {
            let truth = sound.truth(cell).digit;
            let written =
                allowed(&sound.digits, Some(&sound.marks), cell) & allowed(&entries, notes, cell);
            if !written.contains(truth) {
                mistakes.push(Mistake { at: sound.truth(cell), is_lost_mark: true });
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

    /// The steps to the next digit, or the simplest instance of `technique`. If `are_all`, they are
    /// every step that is available now, or every instance.
    pub fn steps(&self, technique: Option<Technique>, are_all: bool) -> Vec<Step> {
        match (technique, are_all) {
            (None, false) => self.position.hint(),
            (None, true) => self.position.available_steps(),
            (Some(technique), false) => self.position.find(technique).into_iter().collect(),
            (Some(technique), true) => self.position.find_all(technique),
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

    /// What is wrong and how to mend it. A lost mark's digit is named only if `tells_digit`.
    pub fn describe(&self, mistake: Mistake, tells_digit: bool) -> String {
        let (mended, symbol) = (&self.position, |digit| self.position.symbols().of(digit));
        let (Candidate { cell, digit }, written) = (mistake.at, symbol(mistake.at.digit));
        if mistake.is_lost_mark {
            let cure = if tells_digit {
                &format!("Put the {written} back")
            } else {
                "Work them out again"
            };
            return format!("The pencil marks of {cell} have lost its true digit. {cure}.");
        }
        let clash = mended.peers(cell).iter().find(|&peer| mended.get(peer) == Some(digit));
        let rest = match (mended.get(cell), clash) {
            (Some(clue), _) => format!(": that cell has the clue {}. Put it back", symbol(clue)),
            (None, Some(peer)) => format!(": it sees the {written} at {peer}. Take it out"),
            (None, None) => ". Take it out".to_owned(),
        };
        format!("Your {written} at {cell} is wrong{rest}.")
    }
}

/// What the player still allows in `cell`. Where there are no marks to go by, that is anything.
fn allowed(grid: &Board, marks: Option<&[Candidates]>, cell: Cell) -> Candidates {
    let written = marks.and_then(|marks| marks.get(cell.index()).copied()).unwrap_or_default();
    if grid.get(cell).is_some() || written.is_empty() { grid.rules().digits() } else { written }
}
