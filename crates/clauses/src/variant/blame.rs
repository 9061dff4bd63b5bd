//! Where to guess next: in a cell that has few candidates, and had a part in many recent dead ends.
//!
//! So the search stays with the hard part of the puzzle. Boussemart, Hemery, Lecoutre and Sais
//! describe this in *Boosting Systematic Search by Weighting Constraints* (2004).

use ninefold_core::Candidates;

use super::model::Model;
use super::set::Set;
use super::state::State;

/// How much more each dead end counts than the one before.
const GROWTH: f32 = 1.001;

pub(super) struct Blame {
    weights: [f32; 256],
    /// What the next dead end adds. It grows, so that old ones fade.
    bump: f32,
}

impl Blame {
    /// At first, the cells of short sums are the suspects.
    pub(super) fn new<const W: usize>(model: &Model<W>) -> Blame {
        let mut blame = Blame { weights: [1.0; 256], bump: 10.0 };
        model.scopes.iter().for_each(|&cells| blame.share(cells));
        Blame { bump: 1.0, ..blame }
    }

    fn share<const W: usize>(&mut self, cells: Set<W>) {
        let share = self.bump / cells.size() as f32;
        cells.for_each(|cell| self.weights[cell] += share);
    }

    /// Blames each of some sets of cells alike.
    pub(super) fn note_dead_end<const W: usize>(&mut self, suspects: [Set<W>; 3]) {
        const TOO_LARGE: f32 = 1e20;
        suspects.into_iter().for_each(|cells| self.share(cells));
        self.bump *= GROWTH;
        if self.bump > TOO_LARGE {
            self.bump /= TOO_LARGE;
            self.weights.iter_mut().for_each(|weight| *weight = (*weight / TOO_LARGE).max(1e-20));
        }
    }

    /// The cell to guess in, unless all are filled, and the digit to try there, as a set.
    pub(super) fn guess<const W: usize>(
        &self,
        state: &State<W>,
        size: usize,
    ) -> Option<(usize, u16)> {
        let score = |&cell: &usize| {
            let count = Candidates::from_bits(state.digits[cell].into()).len();
            (self.weights[cell] / (count * count) as f32).to_bits()
        };
        let cell = state.blanks.max_by_key(score)?;
        // The digit furthest from the middle says the most about a sum, whether it is right or wrong.
        let (low, high) = (state.digits[cell].trailing_zeros(), state.digits[cell].ilog2());
        Some((cell, 1 << if (low + high + 1) as usize >= size { high } else { low }))
    }
}
