use std::fmt;

use ninefold_core::{Cell, Unit, table};

use crate::bits::{Bits, Members, set_operators};

/// A set of cells, which iterates in reading order.
///
/// `&`, `|` and `-` are intersection, union and difference.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cells(Bits<[u64; 2]>);

impl Cells {
    /// No cell.
    pub const NONE: Cells = Cells(Bits::NONE);
    /// All 81 cells.
    pub const ALL: Cells = Cells::of(&Cell::ALL);

    const fn of(cells: &[Cell]) -> Cells {
        let [first, rest @ ..] = cells else { return Cells::NONE };
        let mut set = Cells::of(rest);
        set.0.0[first.index() / 64] |= 1 << (first.index() % 64);
        set
    }

    /// The 20 peers of `cell`.
    #[inline]
    pub fn peers_of(cell: Cell) -> Cells {
        PEERS[cell.index()]
    }

    /// How many cells the set holds.
    #[inline]
    pub fn len(self) -> usize {
        self.0.len()
    }

    /// Whether the set holds no cell.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// Whether the set holds `cell`.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.0.contains(cell.index())
    }

    /// The cells in reading order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Cell> + Clone {
        self.into_iter()
    }

    #[inline]
    pub(crate) fn zip(self, other: Cells, how: impl Fn(u64, u64) -> u64) -> Cells {
        Cells(self.0.zip(other.0, how))
    }

    #[inline]
    pub(crate) fn meets(self, other: Cells) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub(crate) fn is_within(self, other: Cells) -> bool {
        (self - other).is_empty()
    }

    /// Whether the set holds two cells or more. This is quicker than counting them.
    #[inline]
    pub(crate) fn has_several(self) -> bool {
        self.0.iter().nth(1).is_some()
    }

    #[inline]
    pub(crate) fn first(self) -> Option<Cell> {
        self.iter().next()
    }

    #[inline]
    pub(crate) fn single(self) -> Option<Cell> {
        self.first().filter(|_| !self.has_several())
    }

    /// The cells that come before `cell` in reading order.
    #[inline]
    pub(crate) fn before(self, cell: Cell) -> Cells {
        Cells(self.0 & Bits::below(cell.index()))
    }

    /// The cells that see every cell of this set.
    #[inline]
    pub(crate) fn common_peers(self) -> Cells {
        self.iter().fold(Cells::ALL, |peers, cell| peers & Cells::peers_of(cell))
    }

    /// The cells that see at least one cell of this set.
    #[inline]
    pub(crate) fn any_peers(self) -> Cells {
        self.iter().map(Cells::peers_of).collect()
    }
}

static UNITS: [Cells; 27] = table!(27, |unit| Cells::of(Unit::ALL[unit].cells()));
static PEERS: [Cells; 81] = table!(81, |cell| Cells::of(Cell::ALL[cell].peers()));

impl IntoIterator for Cells {
    type Item = Cell;
    type IntoIter = std::iter::MapWhile<Members<[u64; 2]>, fn(usize) -> Option<Cell>>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.iter().map_while(Cell::new)
    }
}

impl From<Cell> for Cells {
    #[inline]
    fn from(cell: Cell) -> Cells {
        Cells(Bits::only(cell.index()))
    }
}

impl From<Unit> for Cells {
    #[inline]
    fn from(unit: Unit) -> Cells {
        UNITS[unit.index()]
    }
}

impl<T: Into<Cells>> FromIterator<T> for Cells {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Cells {
        parts.into_iter().fold(Cells::NONE, |set, part| set | part.into())
    }
}

set_operators!([T: Into<Cells>] Cells, T);

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
