//! Sudoku steps, traces and results as text, SVG and HTML.
//!
//! [`steps`] puts a human step into words, and the other modules write pages and reports.

mod assets;
pub mod book;
pub mod card;
pub mod comparison;
mod geometry;
pub mod numbers;
pub mod page;
pub mod picture;
pub mod sketch;
pub mod steps;
pub mod terminal;
pub mod trace;
pub mod walkthrough;

pub use geometry::{Arguments, Geometry};
