//! Solves Sudoku collections in parallel, and compares strategies.
//!
//! A [`Runner`] runs any operation on every core: on puzzles that are in memory, or on the records
//! of files.

#[cfg(feature = "compare")]
pub mod compare;
mod driver;
mod pipeline;
mod slices;
mod stream;

pub use driver::{RunError, Runner};
pub use slices::{solve_all, solve_with};
pub use stream::Opened;
