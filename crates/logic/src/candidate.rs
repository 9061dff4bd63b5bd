use std::fmt;

use ninefold_core::{Candidates, Cell, Digit};

use crate::Cells;
use crate::bits::set_operators;

/// One digit in one cell: a pencil mark, or a placement. It is written `(5)r1c2`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
}

impl Candidate {
    /// `digit` in `cell`.
    #[inline]
    pub const fn new(cell: Cell, digit: Digit) -> Candidate {
        Candidate { cell, digit }
    }

    /// The position among all 729 candidates, by cell and then by digit.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.cell.index() * 9 + self.digit.index()
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}){}", self.digit, self.cell)
    }
}

impl fmt::Debug for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of candidates, as one board of cells for each digit.
///
/// Finders work a digit at a time, and intersecting and listing these measured many times quicker
/// than with a flat array of 729 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CandidateSet([Cells; 9]);

impl CandidateSet {
    pub(crate) const NONE: CandidateSet = CandidateSet([Cells::NONE; 9]);
    pub(crate) const ALL: CandidateSet = CandidateSet([Cells::ALL; 9]);

    /// Each of `digits` in each of `cells`.
    #[inline]
    pub(crate) fn new(cells: impl Into<Cells>, digits: impl Into<Candidates>) -> CandidateSet {
        let mut set = CandidateSet::NONE;
        let cells = cells.into();
        digits.into().iter().for_each(|digit| set[digit] = cells);
        set
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|cells| cells.len()).sum()
    }

    /// The cells that have a candidate in the set.
    #[inline]
    pub(crate) fn cells(&self) -> Cells {
        self.0.into_iter().collect()
    }

    /// The digits that the set has in `cell`.
    pub(crate) fn digits_in(&self, cell: Cell) -> Candidates {
        Digit::ALL.into_iter().filter(|&digit| self[digit].contains(cell)).collect()
    }

    /// The candidates by cell and then by digit.
    pub(crate) fn iter(self) -> impl Iterator<Item = Candidate> {
        let in_cell = move |cell| self.digits_in(cell).iter().map(move |d| Candidate::new(cell, d));
        self.cells().iter().flat_map(in_cell)
    }

    /// The candidates by digit and then by cell, which is quicker than [`CandidateSet::iter`].
    pub(crate) fn by_digit(&self) -> Vec<Candidate> {
        let mut all = Vec::with_capacity(256);
        for digit in Digit::ALL {
            self[digit].iter().for_each(|cell| all.push(Candidate::new(cell, digit)));
        }
        all
    }

    #[inline]
    fn zip(self, other: CandidateSet, how: impl Fn(u64, u64) -> u64) -> CandidateSet {
        CandidateSet(std::array::from_fn(|digit| self.0[digit].zip(other.0[digit], &how)))
    }
}

impl std::ops::Index<Digit> for CandidateSet {
    type Output = Cells;

    #[inline]
    fn index(&self, digit: Digit) -> &Cells {
        &self.0[digit.index()]
    }
}

impl std::ops::IndexMut<Digit> for CandidateSet {
    #[inline]
    fn index_mut(&mut self, digit: Digit) -> &mut Cells {
        &mut self.0[digit.index()]
    }
}

impl From<Candidate> for CandidateSet {
    #[inline]
    fn from(candidate: Candidate) -> CandidateSet {
        CandidateSet::new(candidate.cell, candidate.digit)
    }
}

impl FromIterator<Candidate> for CandidateSet {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> CandidateSet {
        let mut set = CandidateSet::NONE;
        candidates.into_iter().for_each(|candidate| set[candidate.digit] |= candidate.cell);
        set
    }
}

set_operators!([] CandidateSet, Self);

/// What a step does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Effect {
    Place(Candidate),
    Remove(CandidateSet),
}

impl Effect {
    /// How much it achieves. A placement beats any eliminations.
    pub(crate) fn gain(&self) -> usize {
        match self {
            Effect::Place(_) => usize::MAX,
            Effect::Remove(candidates) => candidates.len(),
        }
    }
}

impl From<Candidate> for Effect {
    fn from(candidate: Candidate) -> Effect {
        Effect::Place(candidate)
    }
}

impl From<CandidateSet> for Effect {
    fn from(candidates: CandidateSet) -> Effect {
        Effect::Remove(candidates)
    }
}
