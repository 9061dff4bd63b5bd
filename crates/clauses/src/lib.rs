//! Sudoku of any size as a SAT problem.
//!
//! A SAT solver takes variables that are true or false, and *clauses* such as `a or not b`, and
//! finds values that make every clause true. So all that is left to write is an [`Encoding`]:
//!
//! - There is a variable for each digit in each cell.
//! - A cell has exactly one digit, and a digit has exactly one place in each unit. *Exactly one* of
//!   `a`, `b` and `c` is `a or b or c`, with `not a or not b` and so on for each pair.
//! - A clue is a clause of one variable, and so is each candidate that the givens rule out.
//! - In a variant, two digits that do not go together are `not a or not b`. A sum has a variable for
//!   each running total, with `not total-7 or not digit-2 or next-total-9` and so on.
//!
//! Propagating those clauses amounts to naked and hidden singles. But at each dead end such a solver
//! works out which of its choices were to blame, and *learns* a clause that forbids them together. On
//! a hard 16×16 puzzle that is the difference between milliseconds and minutes.
//!
//! [`Sat`] hands the clauses to [batsat](https://crates.io/crates/batsat), which descends from
//! `MiniSat`. [`Auto`] has a learner of our own, which knows what *exactly one* means,
//! and a search for variants that knows what a cage is.
//!
//! ```
//! use ninefold_clauses::{Auto, Encoding, Sat};
//! use ninefold_core::search::Search;
//! use ninefold_core::{Board, Limits, Shape};
//!
//! let empty = Board::empty(Shape::CLASSIC);
//! let encoding = Encoding::new(&empty);
//! assert_eq!((encoding.variables(), encoding.clauses()), (729, 11_988));
//!
//! let small = Board::empty(Shape::of_size(4)?);
//! assert_eq!(Sat.solve_board(&small, Limits::ALL).count(), 288);
//!
//! let large = Board::empty(Shape::of_size(25)?);
//! let report = Auto::new().solve_board(&large, Limits::FIRST);
//! assert!(large.is_solved_by(report.solution().unwrap()));
//! # Ok::<(), ninefold_core::ParseError>(())
//! ```

mod auto;
mod encoding;
mod learn;
mod sat;
mod singles;
mod variant;

pub use auto::Auto;
pub use encoding::Encoding;
pub use sat::Sat;
