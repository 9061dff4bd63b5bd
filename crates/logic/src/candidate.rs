use ninefold_core::{Candidates, Cell, Digit, set_operators, table};

use crate::geometry::MOST_CELLS;
use crate::{Cells, Geometry, Group, Slots, Table};

/// Every digit that any board has.
pub(crate) const DIGITS: [Digit; Digit::MOST] = table!(25, |at| Digit::new(at as u8 + 1).unwrap());

/// One digit in one cell: a pencil mark, or a placement. It is written `(5)r1c2`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
}

impl Candidate {
    /// How many the largest board has.
    pub(crate) const MOST: usize = MOST_CELLS * Digit::MOST;

    /// `digit` in `cell`.
    pub const fn new(cell: Cell, digit: Digit) -> Candidate {
        Candidate { cell, digit }
    }

    /// A number below [`Candidate::MOST`] that ascends by cell and then by digit.
    pub(crate) const fn index(self) -> usize {
        self.cell.index() * Digit::MOST + self.digit.index()
    }
}

ninefold_core::impl_display!(Candidate, |candidate, f| {
    write!(f, "({}){}", candidate.digit, candidate.cell)
});
ninefold_core::impl_debug!(Candidate);

/// A set of candidates, as one board of cells for each digit.
///
/// Finders work a digit at a time, and intersecting and listing these measured many times quicker
/// than with a flat array of 729 bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct CandidateSet<G: Geometry>(G::Boards);

impl<G: Geometry> CandidateSet<G> {
    pub(crate) fn none() -> Self {
        CandidateSet(Table::filled(Cells::NONE, 0))
    }

    /// Each of `digits` in each of `cells`.
    pub(crate) fn new(cells: impl Into<Cells<G>>, digits: impl Into<Candidates>) -> Self {
        let mut set = CandidateSet::none();
        let cells = cells.into();
        digits.into().iter().for_each(|digit| set[digit] = cells);
        set
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.as_ref().iter().filter(|cells| !cells.is_empty()).map(Cells::len).sum()
    }

    /// The cells that have a candidate in the set.
    pub(crate) fn cells(&self) -> Cells<G> {
        self.0.as_ref().iter().copied().collect()
    }

    /// Each digit that there is room for, with its cells.
    pub(crate) fn boards(&self) -> impl Iterator<Item = (Digit, &Cells<G>)> {
        DIGITS.iter().copied().zip(self.0.as_ref())
    }

    /// The digits that the set has in `cell`.
    pub(crate) fn digits_in(&self, cell: Cell) -> Candidates {
        Slots::matching(self.0.as_ref(), |cells| cells.contains(cell)).digits()
    }

    /// The candidates by cell and then by digit.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Candidate> {
        let in_cell = move |cell| self.digits_in(cell).iter().map(move |d| Candidate::new(cell, d));
        self.cells().iter().flat_map(in_cell)
    }

    /// The candidates by digit and then by cell, which is quicker than [`CandidateSet::iter`].
    pub(crate) fn by_digit(&self) -> Vec<Candidate> {
        let mut all = Vec::with_capacity(256);
        for (digit, cells) in self.boards() {
            cells.iter().for_each(|cell| all.push(Candidate::new(cell, digit)));
        }
        all
    }

    fn zip(mut self, other: Self, how: impl Fn(u128, u128) -> u128) -> Self {
        let pairs = self.0.as_mut().iter_mut().zip(other.0.as_ref());
        pairs.for_each(|(ours, theirs)| *ours = ours.zip(*theirs, &how));
        self
    }
}

impl<G: Geometry> std::ops::Index<Digit> for CandidateSet<G> {
    type Output = Cells<G>;

    fn index(&self, digit: Digit) -> &Cells<G> {
        &self.0[digit.index()]
    }
}

impl<G: Geometry> std::ops::IndexMut<Digit> for CandidateSet<G> {
    fn index_mut(&mut self, digit: Digit) -> &mut Cells<G> {
        &mut self.0[digit.index()]
    }
}

impl<G: Geometry> FromIterator<Candidate> for CandidateSet<G> {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        let mut set = CandidateSet::none();
        candidates.into_iter().for_each(|candidate| set[candidate.digit].insert(candidate.cell));
        set
    }
}

impl<G: Geometry> FromIterator<Self> for CandidateSet<G> {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(CandidateSet::none(), |all, set| all | set)
    }
}

set_operators!([G: Geometry] CandidateSet<G>, Self);

/// What a step does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Effect<G: Geometry> {
    Place(Candidate),
    Remove(CandidateSet<G>),
}

impl<G: Geometry> Effect<G> {
    /// How much it achieves. A placement beats any eliminations.
    pub(crate) fn gain(&self) -> usize {
        match self {
            Effect::Place(_) => usize::MAX,
            Effect::Remove(candidates) => candidates.len(),
        }
    }
}

ninefold_core::conversions! {
    [G: Geometry] one: Candidate => CandidateSet<G> = CandidateSet::new(one.cell, one.digit);
    [G: Geometry] one: Candidate => Group<G> = Group { digit: one.digit, cells: one.cell.into() };
    [G: Geometry] placed: Candidate => Effect<G> = Effect::Place(placed);
    [G: Geometry] removed: CandidateSet<G> => Effect<G> = Effect::Remove(removed);
}
