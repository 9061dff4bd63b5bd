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
//! # Where to look next
//!
//! | To | See |
//! |---|---|
//! | Choose an algorithm, set a budget, or list solutions | [`Strategy`], [`Limits`], [`Solver`] |
//! | Explain a puzzle, or give a hint | [`logic`] |
//! | Make puzzles of some difficulty or symmetry | [`Generator`], [`Difficulty`], [`minimize`] |
//! | Recognise a puzzle in disguise | [`canonical`], [`shuffle`], [`Transform`] |
//! | Watch [`Backtrack`], [`Propagate`] or [`Dlx`] at work, or write your own | [`search`] |

pub use ninefold_backtrack::Backtrack;
pub use ninefold_core::{
    Candidates, Cell, Clash, Digit, Digits, End, Grid, GridError, Limits, ParseCellError, Report,
    Solution, Solver, Status, Unit, UnitKind, search,
};
pub use ninefold_dlx::Dlx;
pub use ninefold_generate::{
    Difficulty, DifficultyError, Generator, NotUnique, Puzzle, Symmetry, generate, minimize,
    minimize_batch,
};
#[doc(inline)]
pub use ninefold_logic as logic;
pub use ninefold_logic::rate;
pub use ninefold_propagate::Propagate;
pub use ninefold_runner::strategy::{ParseStrategyError, Strategy, count, solve, solve_all};
pub use ninefold_symmetry::{Transform, canonical, shuffle};
