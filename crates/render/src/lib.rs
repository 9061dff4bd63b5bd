//! Sudoku steps, traces and results as text, SVG and HTML.
//!
//! [`steps`] puts a human step into words, and the other modules write pages and reports.

#![cfg_attr(not(feature = "press"), allow(dead_code, reason = "only books use all of a figure"))]

mod assets;
#[cfg(feature = "press")]
pub mod book;
pub mod card;
pub mod comparison;
pub mod figure;
mod geometry;
pub mod numbers;
pub mod page;
pub mod picture;
pub mod sketch;
pub mod steps;
pub mod terminal;
pub mod trace;
pub mod walkthrough;

pub use geometry::{arguments, geometry};
