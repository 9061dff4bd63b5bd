//! Which candidate to try next.
//!
//! As in most SAT solvers, it is one that recent conflicts have involved, so the search stays with
//! the hard part of the puzzle. Among those it prefers one in many *duels*, groups with two members
//! left: if it proves wrong, each of its rivals is right.

use super::groups::Literal;
use super::trail::Trail;

/// How much more each conflict counts than the one before.
const GROWTH: f32 = 1.05;
/// A candidate is in the running if it has this share of the highest activity.
const SHORTLIST: f32 = 0.25;

#[derive(Debug)]
pub(super) struct Order {
    activities: Vec<f32>,
    /// What the next conflict adds to an activity.
    bump: f32,
}

impl Order {
    /// An order of the first variables, which start with these activities, each below 1.
    pub(super) fn new(activities: Vec<f32>) -> Order {
        Order { activities, bump: 1.0 }
    }

    pub(super) fn note_conflict(&mut self, involved: &[usize]) {
        const TOO_LARGE: f32 = 1e20;
        for &variable in involved {
            if let Some(activity) = self.activities.get_mut(variable) {
                *activity += self.bump;
            }
        }
        self.bump *= GROWTH;
        if self.bump > TOO_LARGE {
            self.bump /= TOO_LARGE;
            // None may fade to nothing, which stands for an assigned variable.
            self.activities.iter_mut().for_each(|each| *each = (*each / TOO_LARGE).max(1e-20));
        }
    }

    /// The best free candidate. A decision assigns so many that a scan beats keeping a heap.
    pub(super) fn next(&self, trail: &Trail<'_>) -> Option<Literal> {
        // Positive floats are in the same order as their bits, whose maximum vectorises.
        let ranks = || {
            let rank = |(each, is_free): (&f32, bool)| each.to_bits() as i32 & -i32::from(is_free);
            self.activities.iter().zip(trail.freedom()).map(rank)
        };
        let bar = (SHORTLIST * f32::from_bits(ranks().fold(0, i32::max) as u32)).to_bits() as i32;
        let score = |&variable: &usize| {
            let weight = 1 + trail.duels(Literal::of(variable)) as u8;
            (self.activities[variable] * f32::from(weight * weight)).to_bits()
        };
        let shortlist = ranks().enumerate().filter(|&(_, rank)| rank > bar);
        shortlist.map(|(variable, _)| variable).max_by_key(score).map(Literal::of)
    }
}
