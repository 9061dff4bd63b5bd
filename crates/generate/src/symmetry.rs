use std::{fmt, iter};

use ninefold_core::Cell;

/// A pattern for the clues of a puzzle: wherever one stands, so do its images.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// No pattern.
    #[default]
    None,
    /// The same upside down, as in most newspapers.
    HalfTurn,
    /// The same after each quarter turn.
    QuarterTurn,
    /// Left mirrors right.
    Mirror,
    /// Top mirrors bottom.
    Flip,
    /// Mirrored in the diagonal from r1c1 to r9c9.
    Diagonal,
    /// Mirrored in the diagonal from r9c1 to r1c9.
    AntiDiagonal,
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

    /// Its name on the command line, such as `half-turn`. It displays as this.
    pub const fn name(self) -> &'static str {
        match self {
            Symmetry::None => "none",
            Symmetry::HalfTurn => "half-turn",
            Symmetry::QuarterTurn => "quarter-turn",
            Symmetry::Mirror => "mirror",
            Symmetry::Flip => "flip",
            Symmetry::Diagonal => "diagonal",
            Symmetry::AntiDiagonal => "anti-diagonal",
        }
    }

    /// Where one turn or reflection takes `cell`.
    #[inline]
    fn image(self, cell: Cell) -> Cell {
        let (row, column) = (cell.row(), cell.column());
        let (row, column) = match self {
            Symmetry::None => return cell,
            Symmetry::HalfTurn => (8 - row, 8 - column),
            Symmetry::QuarterTurn => (column, 8 - row),
            Symmetry::Mirror => (row, 8 - column),
            Symmetry::Flip => (8 - row, column),
            Symmetry::Diagonal => (column, row),
            Symmetry::AntiDiagonal => (8 - column, 8 - row),
        };
        Cell::ALL[row * 9 + column]
    }

    /// `cell` and its images: the cells that are clues together or not at all.
    #[inline]
    pub(crate) fn orbit(self, cell: Cell) -> impl Iterator<Item = Cell> {
        iter::successors(Some(cell), move |&last| {
            Some(self.image(last)).filter(|&next| next != cell)
        })
    }

    /// The first cell of each orbit.
    pub(crate) fn leaders(self) -> Vec<Cell> {
        Cell::ALL.into_iter().filter(|&cell| self.orbit(cell).min() == Some(cell)).collect()
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
