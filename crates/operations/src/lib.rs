//! Every Sudoku job as a function from puzzles to typed results.
//!
//! An [`Operation`] takes a slice of classic grids or of boards, and gives one result for each. A
//! result is an [`Outcome`] if it is a row of a table: it declares its fields once, for every
//! format. Nothing here knows of threads, files or a terminal, so the command, Python and the
//! browser all run the same code.
//!
//! ```
//! use ninefold_core::Board;
//! use ninefold_core::Status;
//! use ninefold_operations::{Operation, Solve};
//!
//! let puzzle: Board = "1..4.4....4.4.21".parse()?;
//! let solved = Solve::default().one(&puzzle)?;
//! assert_eq!(solved.status(), Status::Unique);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod count;
mod dedupe;
mod disguise;
mod generate;
mod operation;
mod options;
mod position;
mod rate;
pub mod records;
mod review;
mod sameness;
pub mod scores;
mod select;
mod solve;
mod split;
mod stats;
mod strategy;
pub mod trace;
mod vary;
mod workspace;

pub use check::{Answer, Audit, Check, Checked, Mark, Marked, Share, first_fault, suspects};
pub use count::{Count, Counted, count};
pub use dedupe::{Dedupe, Fate};
pub use disguise::{Canon, Disguised};
pub use generate::{Crop, Generate, GenerateError, Generated, Harvest, Minimize};
pub use ninefold_formats::{Field, Kind, Value};
pub use operation::{Input, Operation, Outcome, Pile, Unsupported};
pub use options::{listed, named, parse_clues, parse_ratings, shape_of};
pub use position::{Refusal, start};
pub use rate::{Grade, Rate, Rated};
pub use review::{Mistake, Review, Sheet};
pub use sameness::{Key, Keys, Sameness, packed};
pub use select::{Doubt, MOST_HELD, Order, Select, Selected, Shortlist};
pub use solve::{Solve, Solved, solve};
pub use split::{Lot, Shares, Split, SplitError};
pub use stats::{Census, Figure, Profile, Profiled, Statistics, Stats, Surveyed};
pub use strategy::{Description, ParseStrategyError, Strategy};
pub use vary::{Neighbour, Tour, Vary};
pub use workspace::{Cancel, Workspace};
