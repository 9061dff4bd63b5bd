//! The result of comparing solvers, as plain data: the runner works it out, and the pages draw it.

mod row;
mod verdict;

pub use row::{Row, Standing};
pub use verdict::{Fault, Verdict};
