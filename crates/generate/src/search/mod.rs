//! The search for puzzles that digging would hardly ever reach.
//!
//! It is one best-first search. A *family* keeps a pool of puzzles, applies a *move* to those that
//! are nearest to the wish, and adds what comes of that to the pool. Only the move and the measure
//! of nearness differ:
//!
//! | Wish | Move | Nearer is |
//! |---|---|---|
//! | A pattern | Change a digit | Fewer solutions |
//! | Few clues | One clue out and one in, and dig | Fewer clues |
//! | A high rating | The same | Fewer candidates that probing refutes |
//! | A technique | The same | Using it, and then having less left to solve |
//!
//! Where the clues must keep their cells, the last two change two digits instead.

mod family;
mod guide;
mod moves;
mod stem;

pub(crate) use family::Family;
pub use family::family_limit;
pub(crate) use guide::Guide;
pub use guide::{Best, ease};
pub use moves::Move;
pub use stem::{Stem, neighbours};
