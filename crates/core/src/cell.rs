/// A cell of a board of some size. Cells are ordered as they are read, and written like `r1c1`.
///
/// [`Shape::cell`](crate::Shape::cell) makes one. Numbers in code count from 0, and only the written
/// form counts from 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

/// The low bits are the index, and the rest the board's size.
const INDEX_BITS: u32 = 10;

/// Each size's reciprocal in 16 bits, which divides any index exactly, and quicker than `/` does.
static RECIPROCALS: [u16; 64] =
    table!(64, |size| if size < 2 { 0 } else { (u16::MAX as usize / size + 1) as u16 });

impl Cell {
    /// The cell at `index` of a board with `size` rows, which must have so many cells.
    #[inline]
    pub const fn on(size: usize, index: usize) -> Cell {
        Cell((size << INDEX_BITS | index) as u16)
    }

    /// The position in reading order.
    pub const fn index(self) -> usize {
        self.0 as usize % (1 << INDEX_BITS)
    }

    /// The row.
    #[inline]
    pub const fn row(self) -> usize {
        (self.index() * RECIPROCALS[self.board_size()] as usize) >> 16
    }

    /// The column.
    #[inline]
    pub const fn column(self) -> usize {
        self.index() - self.row() * self.board_size()
    }

    /// How many rows its board has.
    pub const fn board_size(self) -> usize {
        self.0 as usize >> INDEX_BITS
    }

    /// Whether it shares a side with `other`.
    #[inline]
    pub const fn touches(self, other: Cell) -> bool {
        self.row().abs_diff(other.row()) + self.column().abs_diff(other.column()) == 1
    }

    /// The parts of `cells` that are joined by their sides, each in reading order.
    pub fn pieces(cells: &[Cell]) -> Vec<Vec<Cell>> {
        let mut pieces: Vec<Vec<Cell>> = Vec::new();
        for &cell in cells {
            let joined = pieces.extract_if(.., |piece| piece.iter().any(|it| it.touches(cell)));
            let mut piece = Vec::from_iter(joined.flatten().chain([cell]));
            piece.sort();
            pieces.push(piece);
        }
        pieces
    }

    /// Where it lands in one of the eight rotations and reflections of its board. In `turn`, 1 stands
    /// for swapping left and right, 2 for top and bottom, and 4 for then swapping rows and columns.
    #[must_use]
    pub const fn turned(self, turn: usize) -> Cell {
        let size = self.board_size();
        let column = if turn & 1 == 0 { self.column() } else { size - 1 - self.column() };
        let row = if turn & 2 == 0 { self.row() } else { size - 1 - self.row() };
        Cell::on(size, if turn & 4 == 0 { row * size + column } else { column * size + row })
    }
}

impl_display!(Cell, |cell, f| write!(f, "r{}c{}", cell.row() + 1, cell.column() + 1));
impl_debug!(Cell);
