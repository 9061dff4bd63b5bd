#![expect(private_bounds, reason = "only the form for any board is meant for other crates")]

use std::fmt;

use ninefold_core::{Cell, impl_eq, set_operators, table};

use crate::{AnyBoard, Geometry};

/// The cells in a word.
const WORD: usize = 128;

/// So wide a shift is slower than looking it up.
static BITS: [u128; WORD] = table!(WORD, |at| 1 << at);

/// A set of cells of one board, which iterates in reading order.
///
/// `&`, `|` and `-` are intersection, union and difference.
#[derive(Clone, Copy, Default)]
pub struct Cells<G: Geometry = AnyBoard>(G::Words, G);

impl<G: Geometry> Cells<G> {
    /// No cell.
    pub const NONE: Self = Cells(G::NO_CELLS, G::UNKNOWN);

    fn from_words(size: usize, word: impl Fn(usize) -> u128) -> Self {
        let mut words = G::NO_CELLS;
        words.as_mut().iter_mut().enumerate().for_each(|(at, slot)| *slot = word(at));
        Cells(words, G::of_size(size))
    }

    /// Which word has the bit for `cell`, and that bit.
    fn bit(cell: Cell) -> (usize, u128) {
        let at = if G::SHAPE.is_some() { 0 } else { cell.index() / WORD };
        (at, BITS[cell.index() % WORD])
    }

    /// How many cells the set holds.
    pub fn len(&self) -> usize {
        self.0.as_ref().iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the set holds no cell.
    pub fn is_empty(&self) -> bool {
        self.0.as_ref().iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether the set holds `cell`.
    pub fn contains(&self, cell: Cell) -> bool {
        let (at, bit) = Self::bit(cell);
        self.0.as_ref()[at] & bit != 0
    }

    /// The cells in reading order.
    pub fn iter(self) -> CellsIter<G> {
        CellsIter(self)
    }

    pub(crate) fn insert(&mut self, cell: Cell) {
        let (at, bit) = Self::bit(cell);
        self.0.as_mut()[at] |= bit;
        self.1 = G::of_size(cell.board_size());
    }

    pub(crate) fn remove(&mut self, cell: Cell) {
        let (at, bit) = Self::bit(cell);
        self.0.as_mut()[at] &= !bit;
    }

    /// The same cells, with the room of another geometry.
    pub(crate) fn cast<H: Geometry>(self) -> Cells<H> {
        Cells::from_words(self.1.size(), |at| self.0.as_ref().get(at).copied().unwrap_or(0))
    }

    pub(crate) fn zip(self, other: Self, how: impl Fn(u128, u128) -> u128) -> Self {
        let size = self.1.size() | other.1.size();
        Cells::from_words(size, |at| how(self.0.as_ref()[at], other.0.as_ref()[at]))
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub(crate) fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// Whether the set holds two cells or more. This is quicker than counting them.
    pub(crate) fn has_several(self) -> bool {
        let weight =
            |&word: &u128| u8::from(word != 0) + u8::from(word & word.wrapping_sub(1) != 0);
        self.0.as_ref().iter().map(weight).sum::<u8>() > 1
    }

    pub(crate) fn first(self) -> Option<Cell> {
        self.iter().next()
    }

    pub(crate) fn single(self) -> Option<Cell> {
        self.first().filter(|_| !self.has_several())
    }

    /// The cells that come before `cell` in reading order.
    pub(crate) fn before(mut self, cell: Cell) -> Self {
        let (at, bit) = Self::bit(cell);
        self.0.as_mut()[at] &= bit - 1;
        self.0.as_mut()[at + 1..].fill(0);
        self
    }
}

/// The cells of a [`Cells`] in reading order.
#[derive(Clone, Debug)]
pub struct CellsIter<G: Geometry>(Cells<G>);

impl<G: Geometry> Iterator for CellsIter<G> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let Cells(words, board) = &mut self.0;
        let (at, word) = words.as_mut().iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let index = WORD * at + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(Cell::on(board.size(), index))
    }
}

impl<G: Geometry> IntoIterator for Cells<G> {
    type Item = Cell;
    type IntoIter = CellsIter<G>;

    fn into_iter(self) -> CellsIter<G> {
        self.iter()
    }
}

impl<G: Geometry> From<Cell> for Cells<G> {
    fn from(cell: Cell) -> Self {
        let (word, bit) = Self::bit(cell);
        Cells::from_words(cell.board_size(), |at| if at == word { bit } else { 0 })
    }
}

impl<G: Geometry, T: Into<Self>> FromIterator<T> for Cells<G> {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        parts.into_iter().fold(Cells::NONE, |set, part| set | Into::<Self>::into(part))
    }
}

set_operators!([G: Geometry] Cells<G>, Self);
set_operators!([G: Geometry] Cells<G>, Cell);
impl_eq!([G: Geometry] Cells<G>, |cells| &cells.0);

impl<G: Geometry> fmt::Debug for Cells<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
