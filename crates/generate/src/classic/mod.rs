//! The quick ways to fill and dig the classic grid.

mod clues;
mod dig;
mod fill;
mod narrow;
mod sets;

pub(crate) use dig::{SIDE_BY_SIDE, dig_all};
pub(crate) use fill::random_solution;
pub(crate) use narrow::narrowed;
