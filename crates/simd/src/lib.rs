//! A batch Sudoku solver with one puzzle in each vector lane.
//!
//! ```
//! use ninefold_core::{Grid, Limits, Solver, Status};
//! use ninefold_simd::Simd;
//!
//! let puzzle: Grid =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let mut reports = Vec::new();
//! Simd::new().solve_batch(&[puzzle; 1000], Limits::UNIQUE, &mut reports);
//! assert!(reports.iter().all(|report| report.status() == Status::Unique));
//! # Ok::<(), ninefold_core::BoardError>(())
//! ```
//!
//! Other fast solvers use vector instructions inside one puzzle, and pay for shuffles and for
//! branches that the processor cannot predict. A batch allows the other way: a lane is **one bit**
//! wide, and each of a vector's 128, 256 or 512 lanes works on a puzzle of its own. Deduction is
//! then plain and/or logic with no branch, and one instruction advances every puzzle.
//!
//! # The search
//!
//! The search is depth first. At each node, four rules run until nothing changes:
//!
//! - A cell with one candidate takes it.
//! - A digit with one place in a box goes there.
//! - A digit may use a line of a box only if the two boxes alongside can share the other two lines.
//! - Three digits that their box confines to one line fill it, so every other digit leaves that line.
//!
//! # Branching
//!
//! Where the rules stop, each box nominates its first cell with two candidates; failing that, with
//! three; failing that, its first open cell. Once three boxes are full, three candidates come before
//! two: a proper puzzle is seldom stuck so late, and with many solutions the larger guess settles more.
//! Among the nominees of the best of these kinds, the first with the highest score is tried with each
//! of its candidates. The score favours guesses with many consequences:
//!
//! - 2 for each *linked* candidate, not yet placed in another box where a peer has two candidates;
//! - minus 4 for each *locked* candidate, which its box already confines to one line;
//! - 1 for each open peer that is in only one of its box, its row and its column.
//!
//! No more than two candidates count as linked, or as locked. The *strong* ones, which are linked
//! and not locked, are tried first, and otherwise the smaller: where there are many solutions, that
//! is the shorter way down to one.
//!
//! Scoring all 81 cells, or finding the very peers that share a digit, would save a few more guesses,
//! but costs more than they do.
//!
//! # The parts
//!
//! | Module | Job |
//! |---|---|
//! | `wide` | The search with a puzzle in each lane |
//! | `cargo` | What the lanes are loaded from: grids, or lines of text |
//! | `lone` | The same search for one puzzle, when too few are left to fill the lanes |
//! | [`Tandem`] | That search with a clause learner behind it, for pencil marks and for sparse grids that trap it |
//!
//! The rules reach the same fixpoint in whatever order they run, and the branch depends on nothing
//! else. So `wide` and `lone` walk the same tree, a puzzle can move from one to the other in
//! mid-search, and its report never depends on the batch or the processor.
//!
//! Only a function marked `#[simd]`, and code that is inlined into one, may use the newer
//! instructions. So every other hot function is `#[inline(always)]`.

#![allow(
    clippy::needless_range_loop,
    reason = "the indices are rows, columns and bits, and mostly run through several arrays at once"
)]

#[macro_use]
mod unroll;
#[macro_use]
mod gate;

mod cargo;
mod engine;
mod level;
mod logic;
mod lone;
mod tally;
mod wide;

pub use engine::Simd;
pub use level::Level;
pub use lone::Tandem;
