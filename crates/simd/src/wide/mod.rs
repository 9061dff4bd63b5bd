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
//! and a guess, so the stacks live in ordinary memory and the planes need no undoing.

/// Runs one stage as a function of its own, in the same instruction set. Inlined together, the
/// stages compete for registers, and a profile cannot tell them apart.
macro_rules! stage {
    ($s:expr, $body:expr) => {
        $crate::wide::run_stage(
            $s,
            #[inline(always)]
            || $body,
        )
    };
}

#[macro_use]
mod plane;

mod batch;
mod branch;
mod choice;
mod count;
mod dock;
mod kernel;
mod packed;
mod state;
mod sweep;

pub(crate) use batch::{Lanes, solve_batch};
pub(crate) use count::count;

/// The dock numbers the bits of a word from its first byte.
pub(crate) const AVAILABLE: bool = cfg!(target_endian = "little");

/// Whether a round gets further with this many puzzles than the lone search does in the same time.
pub(crate) fn pays_for(puzzles: usize) -> bool {
    AVAILABLE && puzzles >= 64
}

#[inline(never)]
fn run_stage<S: fearless_simd::Simd, R>(s: S, body: impl FnOnce() -> R) -> R {
    s.vectorize(body)
}
