//! Sudoku steps, traces and lessons as text, SVG and HTML.

pub mod comparison;
pub mod lessons;
mod page;
pub mod steps;
pub mod trace;
pub mod walkthrough;
pub mod worksheet;
