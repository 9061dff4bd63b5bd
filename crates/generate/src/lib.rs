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
//! A [`Variety`] asks for variants, such as killers and jigsaws.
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
mod puzzle;
mod quota;
mod symmetry;
mod variety;

pub use difficulty::{Difficulty, DifficultyError};
pub use generator::{Generator, generate};
pub use minimize::{are_minimal, minimize, minimize_batch};
pub use puzzle::Puzzle;
pub use quota::CluesError;
pub use symmetry::Symmetry;
pub use variety::{Variety, VarietyError};
