/// A unit, or *house*: cells that must hold every digit once. It is written like `row 1` or `box 9`.
///
/// This is its name. [`Rules::cells_of`](crate::Rules::cells_of) has its cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit(u16);

named_enum! {
    /// The shape of a [`Unit`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum UnitKind {
        /// Cells side by side.
        Row = "row",
        /// Cells one above the other.
        Column = "column",
        /// A rectangle of cells.
        Box = "box",
        /// Any other cells, such as a piece of a jigsaw.
        Region = "region",
        /// The cells from one corner to the opposite one.
        Diagonal = "diagonal",
        /// A rectangle of windoku.
        Window = "window",
    }
}

impl Unit {
    /// How many units of one kind a board may have.
    pub(crate) const MOST_OF_A_KIND: usize = 32;

    pub(crate) const fn new(index: usize, kind: UnitKind, position: usize) -> Unit {
        Unit((index << 8 | (kind as usize) << 5 | position) as u16)
    }

    /// The position among all the units of its board.
    pub const fn index(self) -> usize {
        self.0 as usize >> 8
    }

    /// Its shape.
    #[inline]
    pub const fn kind(self) -> UnitKind {
        UnitKind::ALL[self.0 as usize >> 5 & 7]
    }

    /// The position among the units of its kind.
    pub const fn position(self) -> usize {
        self.0 as usize % Unit::MOST_OF_A_KIND
    }
}

impl_display!(Unit, |unit, f| write!(f, "{} {}", unit.kind(), unit.position() + 1));
impl_debug!(Unit);
