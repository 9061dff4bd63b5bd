//! Which candidate to try next.
//!
//! As in most SAT solvers, it is one that recent conflicts have involved, so the search stays with
//! the hard part of the puzzle. It should be in a *duel*, a need with two ways left, against a rival
//! that has been involved too: if it proves wrong, that rival is right.

use std::collections::VecDeque;

use super::needs::Literal;
use super::trail::{Trail, is_low};

/// How much more each conflict counts than the one before.
const GROWTH: f32 = 1.04;
/// How many involvements are remembered, and how many free candidates are drawn from the latest.
const REMEMBERED: usize = 400;
const SHORTLIST: usize = 32;
/// How much a candidate's own activity counts beside that of its rivals.
const OWN_SHARE: f32 = 0.5;

#[derive(Debug)]
pub(super) struct Order {
    activities: Vec<f32>,
    /// Candidates, the latest first, with the activity that each had then.
    recent: VecDeque<(Literal, f32)>,
    /// What the next conflict adds to an activity.
    bump: f32,
}

impl Order {
    pub(super) fn new(cells: usize) -> Order {
        let activities = vec![0.0; cells * Literal::PER_CELL];
        Order { activities, recent: VecDeque::new(), bump: 1.0 }
    }

    pub(super) fn note_conflict(&mut self, involved: impl Iterator<Item = Literal>) {
        const TOO_LARGE: f32 = 1e20;
        self.bump *= GROWTH;
        if self.bump > TOO_LARGE {
            self.bump /= TOO_LARGE;
            self.activities.iter_mut().for_each(|each| *each /= TOO_LARGE);
        }
        for candidate in involved.map(Literal::candidate) {
            self.activities[candidate.index()] += self.bump;
            self.recent.push_front((candidate, self.activities[candidate.index()]));
        }
        self.recent.truncate(REMEMBERED);
    }

    /// The next solution is often nearly the same, and is soonest found by a plain choice.
    pub(super) fn note_solution(&mut self) {
        self.recent.clear();
    }

    /// The best of the shortlist, or else a candidate of the tightest cell.
    pub(super) fn next(&self, trail: &Trail) -> Option<Literal> {
        let is_latest = |it: Literal, activity| self.activities[it.index()] == activity;
        let free = self.recent.iter().filter(|&&(it, own)| is_latest(it, own) & trail.is_free(it));
        let (mut best, mut best_score) = (None, 0.0);
        for &(candidate, own) in free.take(SHORTLIST) {
            // One that is far behind seldom has the rivals to make up for that.
            if 4.0 * own > best_score {
                let score = OWN_SHARE * own + self.of_rivals(candidate, trail);
                best = if score > best_score { Some(candidate) } else { best };
                best_score = score.max(best_score);
            }
        }
        best.or_else(|| {
            let (need, digits) = trail.blanks().min_by_key(|(_, digits)| digits.count_ones())?;
            Some(trail.needs.first_way(need, digits))
        })
    }

    /// The activity of those that `candidate` has a duel with.
    fn of_rivals(&self, candidate: Literal, trail: &Trail) -> f32 {
        let (mut sum, mut seen) = (0.0, [candidate; 2]);
        for (need, way) in trail.needs.met_by(candidate) {
            let others = trail.word(need) & !way;
            let rival = trail.needs.first_way(need, others);
            // A rival in the box may have been that in the row or the column.
            let counts = is_low(others) & (rival != seen[0]) & (rival != seen[1]);
            sum += self.activities[rival.index()] * f32::from(counts);
            seen = [seen[1], rival];
        }
        sum
    }
}
