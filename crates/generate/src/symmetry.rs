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
    /// Whether the clues of `puzzle` have this pattern.
    pub fn fits(self, puzzle: GridRef<'_>) -> bool {
        let is_clue = |cell: Cell| puzzle.values()[cell.index()] != 0;
        puzzle.shape().all_cells().all(|cell| is_clue(cell) == is_clue(self.image(cell)))
    }

    /// Where one turn or reflection takes `cell`.
    #[inline(always)]
    fn image(self, cell: Cell) -> Cell {
        cell.turned(match self {
            Symmetry::None => return cell,
            Symmetry::Mirror => 1,
            Symmetry::Flip => 2,
            Symmetry::HalfTurn => 1 | 2,
            Symmetry::Diagonal => 4,
            Symmetry::QuarterTurn => 2 | 4,
            Symmetry::AntiDiagonal => 1 | 2 | 4,
        })
    }

    /// `cell` and its images: the cells that are clues together or not at all.
    pub(crate) fn orbit(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        iter::successors(Some(cell), move |&last| Some(self.image(last)).filter(|&it| it != cell))
    }

    /// The first cell of each orbit.
    pub(crate) fn leaders(self, shape: Shape) -> impl Iterator<Item = Cell> {
        shape
            .all_cells()
            .filter(move |&at| self == Symmetry::None || self.orbit(at).min() == Some(at))
    }
}
