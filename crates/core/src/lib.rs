//! The Sudoku grid, its rules, and what every solver has in common.
//!
//! A [`Grid`] has 81 [`Cell`]s, each blank or holding a [`Digit`]. The nine rows, nine columns and
//! nine boxes are its [`Unit`]s, and the one rule is that no unit holds a digit twice. The 20 cells
//! that share a unit with a cell are its *peers*.
//!
//! ```
//! use ninefold_core::{Cell, Digit, Grid};
//!
//! let grid: Grid =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let cell: Cell = "r1c3".parse()?;
//! assert!(grid.allows(cell, Digit::new(4).unwrap()));
//! assert!(!grid.allows(cell, Digit::new(5).unwrap()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Solver`] takes grids and [`Limits`], and gives a [`Report`] for each.

mod candidates;
mod cell;
mod digit;
mod grid;
mod report;
mod rules;
pub mod search;
mod solution;
mod solver;
mod text;
mod unit;

pub use candidates::{Candidates, Digits};
pub use cell::{Cell, ParseCellError};
pub use digit::Digit;
pub use grid::{Grid, GridError};
pub use report::{End, Report, Status};
pub use rules::Clash;
pub use solution::Solution;
pub use solver::{Limits, Solver};
pub use unit::{Unit, UnitKind};
