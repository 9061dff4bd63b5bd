//! Seeing that a rating is final before its solve has ended.
//!
//! Singles, sets, fish, wings and open chains last: however the solve goes on, each stays until its
//! work is done, or turns into something simpler. So if those worth no more than the rating so far
//! can finish the puzzle, in any order, the scale will never lack a step that cheap. Taking them in
//! bulk is much quicker than choosing the best one each time.

use crate::candidate::Effect;
use crate::finders::{chains, singles};
use crate::geometry::Geometry;
use crate::memory::Memory;
use crate::scale::next_step;
use crate::state::State;
use crate::{Rating, Score, Technique};

/// How far the lasting techniques get, ahead of the solve.
#[derive(Default)]
pub(crate) struct Outlook<G: Geometry> {
    /// Where they got stuck, and what they were allowed to be worth.
    stuck: Option<(State<G>, Score, Memory<G>)>,
}

impl<G: Geometry> Outlook<G> {
    /// Whether the steps from `position` on cannot change `rating`.
    pub(crate) fn is_final(&mut self, position: &State<G>, rating: &Rating) -> bool {
        // From here up, the rating covers every row before the chains, whichever the solve takes.
        if !rating.has_placed() || rating.er() < Technique::ForcingXChain.least() {
            return false;
        }
        let (ahead, limit, memory) = self
            .stuck
            .get_or_insert_with(|| (position.clone(), Score::default(), Memory::default()));
        if *limit == rating.er() && (ahead.marks() - position.marks()).is_empty() {
            return false;
        }
        *limit = rating.er();
        ahead.catch_up_with(position);
        loop {
            singles::place_all(ahead, true, true);
            if ahead.is_solved() {
                return true;
            }
            let victims = chains::victims_up_to(ahead, *limit);
            if !victims.is_empty() {
                ahead.perform(&Effect::Remove(victims));
            } else if let Ok(Some(step)) = next_step(ahead, Technique::XyzWing.least(), memory) {
                ahead.perform(&step.effect);
            } else {
                return false;
            }
        }
    }
}
