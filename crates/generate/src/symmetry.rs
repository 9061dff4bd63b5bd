use std::iter;

use ninefold_core::{Cell, GridRef, Shape};

ninefold_core::named_enum! {
    /// A pattern for the clues of a puzzle: wherever one stands, so do its images.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub enum Symmetry {
        /// No pattern.
        #[default]
        None = "none",
        /// The same upside down, as in most newspapers.
        HalfTurn = "half-turn",
        /// The same after each quarter turn.
        QuarterTurn = "quarter-turn",
        /// Left mirrors right.
        Mirror = "mirror",
        /// Top mirrors bottom.
        Flip = "flip",
        /// Mirrored in the diagonal from the top left corner.
        Diagonal = "diagonal",
        /// Mirrored in the diagonal from the bottom left corner.
        AntiDiagonal = "anti-diagonal",
    }
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Symmetry] = &[
        Symmetry::None,
        Symmetry::HalfTurn,
        Symmetry::QuarterTurn,
        Symmetry::Mirror,
        Symmetry::Flip,
        Symmetry::Diagonal,
        Symmetry::AntiDiagonal,
    ];

    /// Whether the clues of `puzzle` have this pattern.
    pub fn fits(self, puzzle: GridRef<'_>) -> bool {
        let (shape, is_clue) = (puzzle.shape(), |cell: usize| puzzle.values()[cell] != 0);
        (0..shape.cells()).all(|cell| is_clue(cell) == is_clue(self.image(shape, cell)))
    }

    /// Where one turn or reflection takes `cell`.
    #[inline]
    fn image(self, shape: Shape, cell: usize) -> usize {
        let (size, last) = (shape.size(), shape.size() - 1);
        let (row, column) = (cell / size, cell % size);
        let (row, column) = match self {
            Symmetry::None => return cell,
            Symmetry::HalfTurn => (last - row, last - column),
            Symmetry::QuarterTurn => (column, last - row),
            Symmetry::Mirror => (row, last - column),
            Symmetry::Flip => (last - row, column),
            Symmetry::Diagonal => (column, row),
            Symmetry::AntiDiagonal => (last - column, last - row),
        };
        row * size + column
    }

    /// `cell` and its images: the cells that are clues together or not at all.
    #[inline]
    pub(crate) fn orbit(self, shape: Shape, cell: usize) -> impl Iterator<Item = usize> + Clone {
        iter::successors(Some(cell), move |&last| {
            Some(self.image(shape, last)).filter(|&next| next != cell)
        })
    }

    /// The first cell of each orbit.
    pub(crate) fn leaders(self, shape: Shape) -> impl Iterator<Item = Cell> {
        shape.all_cells().filter(move |at| self.orbit(shape, at.index()).min() == Some(at.index()))
    }

    /// How many cells an orbit has, unless it is one cell at the centre or on the mirror.
    pub(crate) const fn order(self) -> usize {
        match self {
            Symmetry::None => 1,
            Symmetry::QuarterTurn => 4,
            _ => 2,
        }
    }

    /// How many cells are their own image.
    pub(crate) fn fixed_cells(self, shape: Shape) -> usize {
        (0..shape.cells()).filter(|&cell| self.image(shape, cell) == cell).count()
    }
}
