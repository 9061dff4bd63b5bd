//! A player's grid: its mistakes, and a hint.

use ninefold_operations::{Mistake, Review, Workspace};
use ninefold_render::steps::Account;
use ninefold_render::walkthrough::frame;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Result;
use crate::puzzle::{Puzzle, sets};

/// The grid so far, with the clues in it, and the player's pencil marks.
#[derive(Debug, Deserialize)]
pub(crate) struct Progress {
    values: Vec<u8>,
    marks: Vec<u32>,
    /// The marks of the cells where they were filled in, and so are all that is left.
    lists: Vec<u32>,
}

impl Progress {
    pub(crate) fn mistakes(&self, puzzle: &Puzzle) -> Result<Vec<Value>> {
        let review = self.review(puzzle)?;
        let describe = |&mistake: &Mistake| {
            let lost =
                if let Mistake::LostMark(at) = mistake { Some(at.digit.get()) } else { None };
            let text = review.describe(mistake, false);
            json!({ "cell": mistake.cell().index(), "lost_mark": lost, "text": text })
        };
        Ok(review.mistakes.iter().map(describe).collect())
    }

    /// The first step on the way to the next digit, unless the grid is full.
    pub(crate) fn hint(&self, puzzle: &Puzzle) -> Result<Option<Value>> {
        let steps = self.review(puzzle)?.hint_beyond(&sets(&self.marks));
        Ok(steps.first().map(|step| {
            let account = Account::new(step);
            json!({
                "place": account.whereabouts(),
                "frame": frame(&step.position().board(), &account),
                "steps": steps.len(),
            })
        }))
    }

    fn review(&self, puzzle: &Puzzle) -> Result<Review> {
        let grid = puzzle.grid()?;
        let entries = grid.as_ref().to_board().with_values(&self.values)?;
        let lists = sets(&self.lists);
        let progress = ((&entries).into(), Some(&lists[..]));
        let review = Review::new((grid.as_ref(), None), Some(progress), &mut Workspace::new())?;
        Ok(review.with_symbols(puzzle.symbols()?))
    }
}
