//! The symmetries and canonical form of Sudoku grids.
//!
//! Some changes turn a puzzle into the same puzzle in disguise: transposing it, reordering its
//! *bands* (three rows of boxes) or *stacks* (three columns of boxes), reordering the rows of a
//! band or the columns of a stack, and relabelling its digits. A [`Transform`] is any combination
//! of them, and two grids are *equivalent* if a transform turns one into the other.
//!
//! [`shuffle`] puts a disguise on, and [`canonical`] sees through it:
//!
//! ```
//! use ninefold_core::Grid;
//! use ninefold_symmetry::{canonical, shuffle};
//!
//! let puzzle: Grid =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let disguised = shuffle(&puzzle, 7);
//! assert_ne!(disguised, puzzle);
//! assert_eq!(canonical(&disguised), canonical(&puzzle));
//! # Ok::<(), ninefold_core::BoardError>(())
//! ```
//!
//! [`Transform::random`] and [`Transform::to_canonical`] do the same for a board of any size, with
//! any pencil marks. They transpose only where boxes are square. A variant is only rotated and
//! reflected, with its rules, and relabelled if no rule is about values.

mod large;
mod minlex;
mod random;
mod small;
mod transform;
mod variant;

use ninefold_core::{Grid, GridRef};
pub use random::shuffle;
pub use transform::Transform;

/// The *minlex* form of `grid`: the smallest of all equivalent grids, with blanks before digits.
///
/// Two grids are equivalent exactly if their forms are equal. Any grid has one, whether it is
/// empty, full, ambiguous or breaks the rules.
///
/// ```
/// use ninefold_core::Grid;
///
/// let grid: Grid = format!("7.4{}", ".".repeat(78)).parse()?;
/// let form = ninefold_symmetry::canonical(&grid);
/// assert_eq!(form.to_string(), format!("{}12", ".".repeat(79)));
/// # Ok::<(), ninefold_core::BoardError>(())
/// ```
#[must_use]
pub fn canonical(grid: &Grid) -> Grid {
    Transform::to_canonical(grid).apply(grid)
}

impl Transform {
    /// A transform that turns a grid or a board into the form that all its equivalents share.
    ///
    /// Up to 9×9 that is the [minlex form](canonical), with any pencil marks read as their line has
    /// them. Above, and for a variant, it is not the smallest equivalent. Each is the same in every
    /// version.
    #[inline]
    #[must_use]
    pub fn to_canonical<'a>(puzzle: impl Into<GridRef<'a>>) -> Transform {
        match puzzle.into() {
            GridRef::Classic(grid) => minlex::to_minlex(grid),
            GridRef::Board(board) => match GridRef::Board(board).classic() {
                _ if !board.rules().is_plain() => variant::to_canonical(board),
                Some(grid) => minlex::to_minlex(&grid),
                None if board.shape().size() <= 9 => small::to_minlex(board),
                None => large::to_canonical(board),
            },
        }
    }
}
