//! Solves and rates Sudoku with the techniques that people use.
//!
//! Everything starts from a [`Position`]: a puzzle of any size with one solution, and its pencil
//! marks. It can be [rated](Position::rate) on the Sudoku Explainer scale,
//! [explained](Position::explain) as a teacher would, or asked for a [hint](Position::hint) or
//! [one technique](Position::find_all).
//!
//! ```
//! use ninefold_logic::{Level, Position};
//!
//! let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
//! let position = Position::new(&puzzle.parse()?)?;
//!
//! let rating = position.rate();
//! assert_eq!(rating.to_string(), "1.2/1.2/1.2");
//! assert_eq!(rating.level(), Level::Easy);
//!
//! let steps: Vec<_> = position.explain().collect();
//! assert_eq!(steps.len(), 51);
//! assert!(steps.iter().all(|step| step.technique().is_single()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Step`] is data. Its [`Pattern`] has the evidence in the terms of its [`Technique`]. The
//! `ninefold-render` crate turns that into sentences and pictures.
//!
//! # Reading the source
//!
//! Each technique is a module under `finders`, which offers every instance that it sees. `scale`
//! and `explain` are two orders over those finders. `solve` follows the scale to a rating.
//! `Memory` and `Outlook` spare them searches that cannot change the result.
//!
//! A finder reads a `State`, and is generic over a `Geometry`, so that one text serves the classic
//! grid at full speed and every other board too. A [`Position`] holds either, and steps are plain.

mod bits;
mod candidate;
mod cells;
mod explain;
mod finders;
mod findings;
mod geometry;
mod layout;
mod leftover;
mod memory;
mod pattern;
mod position;
mod premises;
mod rating;
mod scale;
mod solve;
mod state;
mod step;
mod technique;

pub use candidate::Candidate;
pub use cells::{Cells, CellsIter};

pub use geometry::AnyBoard;
pub use leftover::Leftover;
pub use pattern::{Cases, Escape, Group, GroupLink, Inference, LockedSet, Pattern, Reason};
pub use position::Position;
pub use rating::{Level, Rating, Score};
pub use solve::{Nesting, Progress, rate};
pub use state::only_solution;
pub use step::Step;
pub use technique::{Technique, UnknownName};

// What the finders are written in. Like the public names, these are all imported from here.
use bits::{Lanes, Overlap, Slots};
use candidate::{CandidateSet, Effect};
use findings::{Changes, Cost, Finder, Finding, Findings, Keep};
use geometry::{Classic, Geometry, Table};
use layout::Layout;
use memory::Memory;
use state::State;
