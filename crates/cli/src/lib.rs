//! Solve, count, rate and generate Sudoku puzzles.
//!
//! This is the one dependency that a Rust program needs. Without the default `cli` feature, it
//! pulls in nothing for the command line or the terminal:
//!
//! ```toml
//! ninefold = { version = "0.1", default-features = false }
//! ```
//!
//! # One puzzle
//!
//! ```
//! use ninefold::{Grid, Status};
//!
//! let puzzle: Grid =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//!
//! let report = ninefold::solve(&puzzle);
//! assert_eq!(report.status(), Status::Unique);
//! if let Some(solution) = report.solution() {
//!     println!("{}", solution.grid().boxed('.'));
//! }
//!
//! assert_eq!(ninefold::count(&puzzle, 1000), 1);
//! assert_eq!(ninefold::rate(&puzzle)?.to_string(), "1.2/1.2/1.2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Many puzzles
//!
//! [`solve_all`] fills every vector lane of every core, so it is several times as fast as calling
//! [`solve`] in a loop.
//!
//! ```
//! use ninefold::{Generator, Grid, Status};
//!
//! let puzzles: Vec<Grid> = Generator::new(7).puzzles().take(100).map(|p| *p.grid()).collect();
//! let reports = ninefold::solve_all(&puzzles);
//! assert!(reports.iter().all(|report| report.status() == Status::Unique));
//! ```
//!
//! # Every other job
//!
//! The command's jobs are the [`operations`], which a [`Runner`] runs on every core.
//!
//! ```
//! use ninefold::operations::{Answer, Check, Fate, Generate, Input, Mark, Rate, Sameness};
//! use ninefold::{Grid, Runner};
//!
//! let runner = Runner::new();
//! let new = runner.generate(&Generate::new(20, 7).with_clues(30..=35))?;
//! let mut puzzles: Vec<Grid> = new.iter().flat_map(|new| new.puzzle().classic()).collect();
//!
//! let ratings = runner.run(&Rate::new(), &puzzles)?;
//! assert!(ratings.iter().all(|rated| rated.rating().is_ok()));
//!
//! // Handing the puzzles back unsolved earns nothing.
//! let answers: Vec<Answer> = puzzles.iter().map(|&puzzle| puzzle.into()).collect();
//! let checked = runner.run(&Check::new(), Input::from(&puzzles).with_answers(&answers))?;
//! let marked = checked[0].marked().unwrap();
//! assert_eq!((marked.mark(), marked.blanks_right()), (Mark::Incomplete, Some(0)));
//!
//! puzzles.push(ninefold::shuffle(&puzzles[3], 1));
//! assert_eq!(runner.dedupe(Sameness::Puzzle, &puzzles, None)?[20], Ok(Fate::Repeated(3)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Other sizes, and pencil marks
//!
//! Operations take a [`Board`] wherever they take a [`Grid`].
//!
//! ```
//! use ninefold::operations::{Count, Operation};
//! use ninefold::{Board, Limits, Shape};
//!
//! let empty = Board::empty(Shape::of_size(4)?);
//! assert_eq!(Count::new(Limits::ALL).one(&empty)?.count(), 288);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Where to look next
//!
//! | To | See |
//! |---|---|
//! | Choose an algorithm, set a budget, or list solutions | [`Strategy`], [`Limits`], [`Solver`] |
//! | Explain a puzzle, or give a hint | [`logic`] |
//! | Make puzzles of some difficulty or symmetry | [`Generator`], [`Difficulty`], [`minimize`] |
//! | Recognise a puzzle in disguise | [`canonical`], [`shuffle`], [`Transform`] |
//! | Watch [`Backtrack`], [`Propagate`] or [`Dlx`] at work, or write your own | [`search`] |

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "cli")]
mod shell;

#[cfg(feature = "cli")]
pub use cli::command;
pub use ninefold_backtrack::Backtrack;
pub use ninefold_core::*;
pub use ninefold_dlx::Dlx;
pub use ninefold_generate::{
    Difficulty, Generator, Move, Pattern, Puzzle, Symmetry, Variety, WishError, generate, minimize,
    minimize_batch,
};
#[doc(inline)]
pub use ninefold_logic as logic;
pub use ninefold_logic::rate;
pub use ninefold_operations::{ParseStrategyError, Strategy, count, solve};
pub use ninefold_propagate::Propagate;
pub use ninefold_runner::{RunError, Runner, solve_all};
pub use ninefold_symmetry::{Transform, canonical, shuffle};

/// Compiles and runs the examples of the manual's page on this library.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;

/// Every job, as a value that holds its options. A [`Runner`] runs one on every core.
pub mod operations {
    pub use ninefold_operations::{
        Answer, Cancel, Canon, Check, Checked, Count, Counted, Crop, Disguised, Doubt, Fate, Field,
        Figure, Generate, GenerateError, Generated, Input, Key, Keys, Kind, Lot, Mark, Marked,
        Minimize, Operation, Outcome, Rate, Rated, Refusal, Sameness, Select, Selected, Shares,
        Solve, Solved, Split, SplitError, Statistics, Stats, Tour, Unsupported, Value, Vary,
        Workspace, start,
    };
}
