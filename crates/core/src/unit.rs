use std::fmt;

/// A unit, or *house*: cells that must hold every digit once. It is written like `row 1` or `box 9`.
///
/// This is its name. [`Rules::cells_of`](crate::Rules::cells_of) has its cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit(u16);

/// The shape of a [`Unit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum UnitKind {
    /// Cells side by side.
    Row,
    /// Cells one above the other.
    Column,
    /// A rectangle of cells.
    Box,
    /// Any other cells, such as a piece of a jigsaw.
    Region,
    /// The cells from one corner to the opposite one.
    Diagonal,
    /// A rectangle of windoku.
    Window,
}

impl Unit {
    /// How many units of one kind a board may have.
    pub(crate) const MOST_OF_A_KIND: usize = 32;

    pub(crate) const fn new(index: usize, kind: UnitKind, position: usize) -> Unit {
        Unit((index << 8 | (kind as usize) << 5 | position) as u16)
    }

    /// The position among all the units of its board.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize >> 8
    }

    /// Its shape.
    #[inline]
    pub const fn kind(self) -> UnitKind {
        match self.0 >> 5 & 7 {
            0 => UnitKind::Row,
            1 => UnitKind::Column,
            2 => UnitKind::Box,
            3 => UnitKind::Region,
            4 => UnitKind::Diagonal,
            _ => UnitKind::Window,
        }
    }

    /// The position among the units of its kind.
    #[inline]
    pub const fn position(self) -> usize {
        self.0 as usize % Unit::MOST_OF_A_KIND
    }
}

impl fmt::Display for UnitKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            UnitKind::Row => "row",
            UnitKind::Column => "column",
            UnitKind::Box => "box",
            UnitKind::Region => "region",
            UnitKind::Diagonal => "diagonal",
            UnitKind::Window => "window",
        })
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind(), self.position() + 1)
    }
}

impl fmt::Debug for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
