//! Solves Sudoku collections in parallel, and compares strategies.

pub mod compare;
pub mod pipeline;
pub mod strategy;
