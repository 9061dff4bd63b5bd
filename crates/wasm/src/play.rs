//! A player's grid: its mistakes, and a hint.

use ninefold_logic::Step;
use ninefold_operations::{Mistake, Review, Workspace};
use ninefold_render::steps::Account;
use ninefold_render::walkthrough::frame;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Result;
use crate::puzzle::{Puzzle, sets};

/// The grid so far, with the clues in it, and the player's pencil marks.
#[derive(Debug, Deserialize)]
pub(crate) struct Game {
    puzzle: Puzzle,
    values: Vec<u8>,
    marks: Vec<u32>,
    /// The marks of the cells where they were filled in, and so are all that is left.
    lists: Vec<u32>,
    wants_hint: bool,
}

impl Game {
    /// Its mistakes. If there are none, any hint is the first step on the way to the next digit.
    pub(crate) fn review(&self) -> Result<Value> {
        let (grid, lists) = (self.puzzle.grid()?, sets(&self.lists));
        let entries = grid.as_ref().to_board().with_values(&self.values)?;
        let progress = ((&entries).into(), Some(&lists[..]));
        let review = Review::new((grid.as_ref(), None), Some(progress), &mut Workspace::default())?;
        let review = review.with_symbols(self.puzzle.symbols()?);
        let mistakes = Vec::from_iter(review.mistakes.iter().map(|&it| mistake(it, &review)));
        let is_hinted = self.wants_hint && mistakes.is_empty();
        let steps = if is_hinted { review.hint_beyond(&sets(&self.marks)) } else { Vec::new() };
        Ok(json!({ "mistakes": mistakes, "hint": hint(&steps) }))
    }
}

fn mistake(mistake: Mistake, review: &Review) -> Value {
    let lost = mistake.is_lost_mark.then(|| mistake.at.digit.get());
    let text = review.describe(mistake, false);
    json!({ "cell": mistake.at.cell.index(), "lost_mark": lost, "text": text })
}

fn hint(steps: &[Step]) -> Option<Value> {
    let account = Account::new(steps.first()?);
    let frame = frame(&steps[0].position().board(), &account);
    Some(json!({ "place": account.whereabouts(), "frame": frame, "steps": steps.len() }))
}
