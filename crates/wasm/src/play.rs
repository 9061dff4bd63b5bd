//! A player's grid: its mistakes, and a hint.

use ninefold_core::{Ambiguity, AnyGrid, Board, Candidates, Cell, Shape};
use ninefold_formats::Marks;
use ninefold_operations::{Mistake, Operation, Review, Solve, Workspace};
use ninefold_render::steps;
use ninefold_render::walkthrough::Frame;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Result;

/// The grid so far, with the clues in it, and the player's pencil marks.
#[derive(Debug, Deserialize)]
pub(crate) struct Progress {
    values: Vec<u8>,
    marks: Vec<u32>,
}

impl Progress {
    pub(crate) fn mistakes(&self, puzzle: &AnyGrid) -> Result<Vec<Value>> {
        if puzzle.as_ref().shape() != Shape::CLASSIC {
            return self.wrong_entries(puzzle);
        }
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
    pub(crate) fn hint(&self, puzzle: &AnyGrid) -> Result<Option<Value>> {
        let steps = self.review(puzzle)?.hint(None);
        Ok(steps.first().map(|step| {
            json!({
                "place": steps::whereabouts(step),
                "frame": Frame::new(step.position().grid(), step),
                "steps": steps.len(),
            })
        }))
    }

    fn review(&self, puzzle: &AnyGrid) -> Result<Review> {
        let entries = Board::from_values(puzzle.as_ref().shape(), &self.values)?;
        let set = |cell| self.marks.get(cell).map_or(0, |&bits: &u32| bits as u16);
        let marks: Marks = std::array::from_fn(|cell| Candidates::classic(set(cell)));
        let progress = ((&entries).into(), Some(&marks));
        Ok(Review::new((puzzle.as_ref(), None), Some(progress), &mut Workspace::new())?)
    }

    /// A review is for 9×9 only, so other sizes are just held against their solution.
    fn wrong_entries(&self, puzzle: &AnyGrid) -> Result<Vec<Value>> {
        let shape = puzzle.as_ref().shape();
        let entries = Board::from_values(shape, &self.values)?;
        let solution = Solve::new().one(puzzle)?.into_only_solution()?;
        let differences = Ambiguity::between((&entries).into(), solution.as_ref());
        let wrong = differences.cells().iter().filter(|(_, [entry, _])| *entry != 0);
        let describe = |&(cell, _): &(Cell, _)| {
            let text = format!("Your entry at {cell} is wrong.");
            json!({ "cell": cell.index(), "lost_mark": null, "text": text })
        };
        Ok(wrong.map(describe).collect())
    }
}
