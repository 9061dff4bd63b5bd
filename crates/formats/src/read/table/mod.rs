//! CSV, TSV and their kin: one record a row, with the puzzles in one column.

mod cut;
mod detect;
mod parse;
mod rows;
mod spread;

pub(super) use self::detect::detect;
pub(super) use self::parse::Table;
