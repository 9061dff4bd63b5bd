//! From text to puzzles. Nothing here knows of sources, tables or batches.
//!
//! A [`notation`] says which characters are cells, and a [`survey`] chooses one. A grid is a
//! [`run`] of characters, a line that is [`split`] into [`cells`], a [`stack`] of such lines, or an
//! [`array`](mod@array). From those, [`places`] finds the grids in any text: a [`field`] has one puzzle among
//! them, and a [`reply`] one answer. A [`line`](mod@line) of a file must also be accounted for.

mod array;
pub(crate) mod cells;
pub(crate) mod field;
pub(crate) mod line;
pub(crate) mod markup;
pub(crate) mod notation;
pub(crate) mod placements;
pub(crate) mod places;
pub(crate) mod position;
pub(crate) mod punctuation;
pub(crate) mod reply;
pub(crate) mod run;
mod saved;
pub(crate) mod sized;
pub(crate) mod split;
pub(crate) mod stack;
pub(crate) mod survey;
