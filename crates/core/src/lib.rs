//! Sudoku boards, their rules, and what every solver has in common.
//!
//! A [`Board`] is square, and each of its [`Cell`]s is blank or holds a [`Digit`]. Its [`Rules`] are
//! data. Rows, columns and boxes are [`Unit`]s, also called houses, and each must hold every digit
//! once. Cells that must differ are *peers*. A variant adds named [`Rule`]s, which come to more units
//! and to [`Constraint`]s.
//!
//! ```
//! use ninefold_core::Board;
//!
//! let board: Board = "1..4.4....4.4..1".parse()?;
//! assert_eq!(board.shape().to_string(), "4×4");
//! assert_eq!(board.candidates(board.shape().cell(1)).to_string(), "23");
//! # Ok::<(), ninefold_core::BoardError>(())
//! ```
//!
//! A [`Grid`] is the classic 9×9 board, packed into 81 bytes for the fast engines. [`Puzzles`],
//! [`GridRef`] and [`AnyGrid`] hold either form.
//!
//! ```
//! use ninefold_core::{Cell, Digit, Grid};
//!
//! let grid: Grid =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let cell: Cell = "r1c3".parse()?;
//! assert!(grid.allows(cell, Digit::new(4).unwrap()));
//! assert!(!grid.allows(cell, Digit::new(5).unwrap()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Search`](search::Search) takes any board, and a [`Solver`] batches of grids. Both stop at
//! [`Limits`], and give a [`Report`].

#[macro_use]
mod macros;

mod any;
mod board;
mod candidates;
mod cell;
mod clash;
mod classic;
mod constraint;
mod defect;
mod digit;
mod grid;
mod iss;
mod kinds;
mod report;
mod rule;
mod rules;
pub mod search;
mod shape;
mod solution;
mod solver;
mod symbols;
mod text;
mod unit;

pub use any::{AnyGrid, GridRef, Puzzles};
pub use board::{Board, BoardError};
pub use candidates::{Candidates, Digits};
pub use cell::Cell;
pub use clash::Clash;
pub use constraint::{Constraint, Total};
pub use defect::{Ambiguity, Defect};
pub use digit::Digit;
pub use grid::Grid;
pub use kinds::{Layout, RuleKind};
pub use report::{End, Report, Status};
pub use rule::{Rule, RuleName, RulesError};
pub use rules::Rules;
pub use shape::Shape;
pub use solution::Solution;
pub use solver::{Limits, Solver};
pub use symbols::Symbols;
pub use text::ParseError;
pub use unit::{Unit, UnitKind};
