//! Rating a puzzle: a solve by the steps of the scale.

use crate::candidate::Effect;
use crate::finders::singles;
use crate::geometry::Geometry;
use crate::memory::Memory;
use crate::outlook::Outlook;
use crate::position::either;
use crate::rating::{Cost, score};
use crate::scale::next_step;
use crate::state::State;
use crate::{Position, Rating, Score, Step, Technique};

/// Given the rating so far, the effect and value of a nested chain, or else the least it is worth.
type Beyond<'a, G> = dyn FnMut(&State<G>, &Rating) -> Result<(Effect<G>, Score), Score> + 'a;

/// Rates the solve from `start`, and turns to `beyond` whenever the table has no step.
pub(crate) fn solve<G: Geometry>(start: &State<G>, limit: Score, beyond: &mut Beyond<G>) -> Rating {
    let mut position = start.clone();
    let mut rating = Rating::new(G::SHAPE.is_some());
    let (mut memory, mut outlook) = (Memory::new(), Outlook::new());
    while !position.is_solved() && !outlook.is_final(&position, &rating) {
        let (technique, effect, score) = match next_step(&position, limit, &mut memory) {
            Ok(Some(finding)) => (finding.technique, finding.effect, finding.score()),
            Ok(None) => match beyond(&position, &rating) {
                Ok((effect, score)) => (Technique::NestedForcingChain, effect, score),
                Err(least) => return rating.cut_short(least),
            },
            Err(least) => return rating.cut_short(least),
        };
        if score > limit {
            return rating.cut_short(score);
        }
        rating.record(technique, score, matches!(effect, Effect::Place(_)));
        position.perform(&effect);
        place_unrated_singles(&mut position, &rating);
    }
    rating
}

/// Places the singles that can no longer change `rating`, in any order.
///
/// No placement spoils another, so the solve next gets stuck on the same position either way.
#[inline]
fn place_unrated_singles<G: Geometry>(position: &mut State<G>, rating: &Rating) {
    let covers = |technique, cost| rating.er() >= score(technique, cost);
    if rating.has_placed() && covers(Technique::HiddenSingle, Cost::NONE) {
        let in_lines = covers(Technique::HiddenSingle, singles::IN_A_LINE);
        singles::place_all(position, in_lines, covers(Technique::NakedSingle, Cost::NONE));
    }
}

impl Position {
    /// The step that [`Position::rate`] takes next, and its value.
    pub fn next_rated_step(&self) -> Option<(Step, Score)> {
        either!(&self.form, |state| {
            let finding = next_step(state, Score::MAX, &mut Memory::new()).ok()??;
            let score = finding.score();
            Some((Step::new(self, finding), score))
        })
    }
}
