//! Which candidate to try next.
//!
//! As in most SAT solvers, it is one that recent conflicts have involved, so the search stays with
//! the hard part of the puzzle. Among those it prefers one in many *duels*, groups with two members
//! left: if it proves wrong, each of its rivals is right.

use super::groups::Literal;
use super::trail::Trail;

/// How much more each conflict counts than the one before.
const GROWTH: f32 = 1.03;
/// A candidate is in the running if its activity is this share of the best score so far.
const SHORTLIST: f32 = 1.0 / 12.0;
/// How many candidates are held to that bar at once.
pub(super) const BLOCK: usize = 16;

#[derive(Debug)]
pub(super) struct Order {
    /// In whole blocks. The spare ones stay 0.
    activities: Vec<f32>,
    candidates: usize,
    /// What the next conflict adds to an activity.
    bump: f32,
}

impl Order {
    /// An order of the first variables, which start with these activities, each below 1.
    pub(super) fn new(mut activities: Vec<f32>) -> Order {
        let candidates = activities.len();
        activities.resize(candidates.next_multiple_of(BLOCK), 0.0);
        Order { activities, candidates, bump: 1.0 }
    }

    pub(super) fn note_conflict(&mut self, involved: &[usize]) {
        const TOO_LARGE: f32 = 1e20;
        let activities = &mut self.activities[..self.candidates];
        for &variable in involved {
            if let Some(activity) = activities.get_mut(variable) {
                *activity += self.bump;
            }
        }
        self.bump *= GROWTH;
        if self.bump > TOO_LARGE {
            self.bump /= TOO_LARGE;
            // None may fade to nothing, which stands for an assigned variable.
            activities.iter_mut().for_each(|each| *each = (*each / TOO_LARGE).max(1e-20));
        }
    }

    /// The best free candidate. A decision assigns so many that a scan beats keeping a heap.
    pub(super) fn next(&self, trail: &Trail<'_>) -> Option<Literal> {
        let (mut best, mut best_score, mut bar) = (None, 0.0, 0);
        // Positive floats are in the same order as their bits, whose comparison vectorises.
        let rank = |(each, is_free): (&f32, bool)| each.to_bits() as i32 & -i32::from(is_free);
        for (block, activities) in self.activities.as_chunks::<BLOCK>().0.iter().enumerate() {
            let freedom = trail.freedom::<BLOCK>(block * BLOCK);
            let passes = |at: usize| u32::from(rank((&activities[at], freedom[at])) > bar) << at;
            let mut shortlist = (0..BLOCK).fold(0, |set, at| set | passes(at));
            while shortlist != 0 {
                let at = shortlist.trailing_zeros() as usize;
                shortlist &= shortlist - 1;
                let literal = Literal::of(block * BLOCK + at);
                let weight = f32::from(1 + trail.duels(literal) as u8);
                let score = activities[at] * weight * weight;
                best = if score >= best_score { Some(literal) } else { best };
                best_score = score.max(best_score);
            }
            bar = (SHORTLIST * best_score).to_bits() as i32;
        }
        best
    }
}
