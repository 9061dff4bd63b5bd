#![expect(private_bounds, reason = "only the form for any board is meant for other crates")]

use std::fmt;
use std::hash::{Hash, Hasher};

use ninefold_core::{Cell, set_operators};

use crate::bits::{Bits, Members, Words};
use crate::geometry::{AnyBoard, Geometry};

/// A set of cells of one board, which iterates in reading order.
///
/// `&`, `|` and `-` are intersection, union and difference.
#[derive(Clone, Copy)]
pub struct Cells<G: Geometry = AnyBoard>(Bits<G::Cells>, G);

impl<G: Geometry> Cells<G> {
    /// No cell.
    pub const NONE: Self = Cells(Bits::NONE, G::UNKNOWN);

    /// Every cell that there is room for, which serves only as a mask.
    #[inline]
    pub(crate) fn everywhere() -> Self {
        Cells(Bits::below(usize::MAX), G::UNKNOWN)
    }

    /// How many cells the set holds.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the set holds no cell.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the set holds `cell`.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.contains(cell.index())
    }

    /// The cells in reading order.
    #[inline]
    pub fn iter(self) -> CellsIter<G> {
        CellsIter(self.0.iter(), self.1)
    }

    #[inline]
    pub(crate) fn insert(&mut self, cell: Cell) {
        self.0.insert(cell.index());
        self.1 = G::of_size(cell.board_size());
    }

    #[inline]
    pub(crate) fn remove(&mut self, cell: Cell) {
        self.0.remove(cell.index());
    }

    /// The same cells, with the room of another geometry.
    #[inline]
    pub(crate) fn cast<H: Geometry>(self) -> Cells<H> {
        let mut words = H::Cells::ZERO;
        words.as_mut().iter_mut().zip(self.0.0.as_ref()).for_each(|(to, &from)| *to = from);
        Cells(Bits(words), H::of_size(self.1.size()))
    }

    #[inline]
    pub(crate) fn zip(self, other: Self, how: impl Fn(u64, u64) -> u64) -> Self {
        Cells(self.0.zip(other.0, how), G::of_size(self.1.size() | other.1.size()))
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub(crate) fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// Whether the set holds two cells or more. This is quicker than counting them.
    #[inline]
    pub(crate) fn has_several(self) -> bool {
        self.0.has_several()
    }

    #[inline]
    pub(crate) fn first(self) -> Option<Cell> {
        self.0.first().map(|index| Cell::on(self.1.size(), index))
    }

    #[inline]
    pub(crate) fn single(self) -> Option<Cell> {
        self.first().filter(|_| !self.has_several())
    }

    /// The cells that come before `cell` in reading order.
    #[inline]
    pub(crate) fn before(self, cell: Cell) -> Self {
        Cells(self.0 & Bits::below(cell.index()), self.1)
    }
}

/// The cells of a [`Cells`] in reading order.
#[derive(Clone)]
#[expect(missing_debug_implementations)]
pub struct CellsIter<G: Geometry>(Members<G::Cells>, G);

impl<G: Geometry> Iterator for CellsIter<G> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        self.0.next().map(|index| Cell::on(self.1.size(), index))
    }
}

impl<G: Geometry> IntoIterator for Cells<G> {
    type Item = Cell;
    type IntoIter = CellsIter<G>;

    #[inline]
    fn into_iter(self) -> CellsIter<G> {
        self.iter()
    }
}

impl<G: Geometry> From<Cell> for Cells<G> {
    #[inline]
    fn from(cell: Cell) -> Self {
        Cells(Bits::only(cell.index()), G::of_size(cell.board_size()))
    }
}

impl<G: Geometry, T: Into<Self>> FromIterator<T> for Cells<G> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        parts.into_iter().fold(Cells::NONE, |set, part| set | Into::<Self>::into(part))
    }
}

set_operators!([G: Geometry] Cells<G>, Self);
set_operators!([G: Geometry] Cells<G>, Cell);

impl<G: Geometry> Default for Cells<G> {
    fn default() -> Self {
        Cells::NONE
    }
}

impl<G: Geometry> PartialEq for Cells<G> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<G: Geometry> Eq for Cells<G> {}

impl<G: Geometry> Hash for Cells<G> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<G: Geometry> fmt::Debug for Cells<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
