//! The search for hundreds of puzzles at a time, one in each one-bit lane.
//!
//! ```text
//!  batch, count          dock             state            sweep           choice
//!  a grid for each  -->  transpose   -->  planes of   -->  propagate  -->  pick a cell
//!  lane                  it in            candidates                       where stuck
//!      ^                                                                       |
//!      +------ dead, solved or stuck, and the grid transposed out <------------+
//! ```
//!
//! One trip round is a *round*, which `kernel` runs. A node of the search is nothing but a grid
//! and a guess, so the stacks live in ordinary memory and the planes need no undoing. When a batch
//! runs out of puzzles, `drain` lends the idle lanes to the searches that are left.
//!
//! Each *stage* of a round is marked `#[simd]` and `#[inline(never)]`, which makes it a function of
//! its own in every instruction set. Inlined together, the stages would compete for registers, and
//! a profile could not name them.

#[macro_use]
mod plane;

mod batch;
mod branch;
mod choice;
mod count;
mod dock;
mod drain;
mod kernel;
mod packed;
mod state;
mod sweep;

pub(crate) use batch::{Memory, solve_batch};
pub(crate) use count::count;

/// The dock numbers the bits of a word from its first byte.
pub(crate) const AVAILABLE: bool = cfg!(target_endian = "little");

/// Whether the lanes get through this many puzzles sooner than the lone search does.
pub(crate) fn pays_for(puzzles: usize) -> bool {
    AVAILABLE && puzzles >= 64
}
