//! Solves Sudoku collections in parallel, and compares strategies.
//!
//! A [`Runner`] runs any operation on every core.

mod slices;

pub use slices::{RunError, Runner, solve_all, solve_with};

#[cfg(feature = "compare")]
#[doc(hidden)]
pub mod compare;
#[doc(hidden)]
pub mod pipeline;
#[doc(hidden)]
pub mod stream;
