//! Generates and minimizes Sudoku puzzles.
//!
//! Every puzzle made here has exactly one solution. Unless a number of clues is asked for, it is
//! also *minimal*: it would have more if any clue were taken out. The same seed gives the same
//! puzzle on every machine, though another version of this crate may give another.
//!
//! ```
//! let puzzle = ninefold_generate::generate(7);
//! println!("{}\n{}", puzzle.grid().boxed('.'), puzzle.solution());
//! ```
//!
//! A [`Generator`] makes many at once, which is much quicker, at any size, and can give their clues
//! a [`Symmetry`]. A [`Difficulty`] picks out those of a level, a rating or a technique.
//! A [`Variety`] asks for variants, such as killers and jigsaws, and a [`Pattern`] for clues in given
//! cells. What random digging would hardly ever reach is found by a search among the [`neighbours`]
//! of puzzles.
//! [`minimize`] takes the spare clues out of a puzzle that you already have.

mod classic;
mod difficulty;
mod dig;
mod fill;
mod generator;
mod jigsaw;
mod killer;
mod layout;
mod minimize;
mod pattern;
mod puzzle;
mod quota;
mod search;
mod symmetry;
mod variety;

pub use difficulty::Difficulty;
pub use generator::{Attempt, Generator, WishError, generate};
pub use minimize::{are_minimal, minimize, minimize_batch};
pub use pattern::Pattern;
pub use puzzle::Puzzle;
pub use search::{Best, Move, Stem, ease, family_limit, neighbours};
pub use symmetry::Symmetry;
pub use variety::Variety;
