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

mod canonical;
mod large;
mod minlex;
mod random;
mod small;
mod transform;
mod variant;

pub use canonical::canonical;
pub use random::shuffle;
pub use transform::Transform;
