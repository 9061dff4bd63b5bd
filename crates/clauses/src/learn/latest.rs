//! The latest solution. The next is often nearly the same, and should cost only its differences.

use super::groups::Literal;
use super::segments::Segments;
use super::trail::Trail;

/// With no more than one variable in so many in play, any order of decisions will do.
const FEW: usize = 8;

#[derive(Debug)]
pub(super) struct Latest {
    digits: Vec<u8>,
    /// Its trail, and how much of that has stood ever since.
    literals: Vec<Literal>,
    standing: usize,
}

impl Latest {
    /// No solution yet, only the digits that all will share.
    pub(super) fn new(digits: Vec<u8>) -> Latest {
        Latest { digits, literals: Vec::new(), standing: 0 }
    }

    /// To be called when the trail has been cut back.
    pub(super) fn rewind(&mut self, trail: &Trail<'_>) {
        self.standing = self.standing.min(trail.literals.len());
    }

    /// A free literal, if the search is still close to this solution.
    pub(super) fn nearby(&self, trail: &Trail<'_>) -> Option<Literal> {
        let undone = &self.literals[self.standing..];
        if undone.len() * FEW > self.literals.len() {
            return None;
        }
        undone.iter().copied().find(|&literal| trail.is_free(literal))
    }

    /// Takes the solution of a full trail, and returns its digits.
    pub(super) fn replace(&mut self, trail: &Trail<'_>, segments: &Segments<'_>) -> &[u8] {
        let new = &trail.literals[self.standing..];
        segments.placed(new).for_each(|(cell, digit)| self.digits[cell] = digit.get());
        self.literals.truncate(self.standing);
        self.literals.extend(new);
        self.standing = self.literals.len();
        &self.digits
    }
}
