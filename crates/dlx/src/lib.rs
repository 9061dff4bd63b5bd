//! Exact cover with Dancing Links, and Sudoku as an encoding on top.
//!
//! # Exact cover
//!
//! There are some *items*, and some *options*, each a set of items. The task is to select options
//! so that every item is in exactly one of them. Here, options 0 and 2 do it:
//!
//! ```text
//!     item   0  1  2  3
//! option 0   x  .  .  x
//! option 1   x  x  .  .
//! option 2   .  x  x  .
//! option 3   .  x  .  x
//! ```
//!
//! ```
//! use ninefold_dlx::ExactCover;
//!
//! let mut problem = ExactCover::new(4);
//! for items in [[0, 3], [0, 1], [1, 2], [1, 3]] {
//!     problem.add_option(&items)?;
//! }
//! assert_eq!(problem.first_solution(), Some(vec![0, 2]));
//! # Ok::<(), ninefold_dlx::OptionError>(())
//! ```
//!
//! # Algorithm X
//!
//! To *cover* an item is to set it aside, with every option that contains it.
//!
//! ```text
//! search:
//!     if no item is left, report a solution
//!     take the item with the fewest options left, and return if it has none
//!     cover it
//!     for each of its options:
//!         select the option, and cover its other items
//!         search
//!         uncover those items, and deselect the option
//!     uncover the item
//! ```
//!
//! # Dancing Links
//!
//! Nearly all of that work is covering and uncovering, so each item keeps its options in a doubly
//! linked ring. A node leaves its ring when its neighbours are made to point past it. Its own links
//! are left as they were, so it knows its way back:
//!
//! ```text
//! leave:    above.down = below      below.up = above
//! return:   above.down = node       below.up = node
//! ```
//!
//! As long as nodes return in the reverse of the order in which they left, this restores every link,
//! and backtracking needs no copy and no log. Donald Knuth named both the algorithm and the trick in
//! *Dancing Links* (2000), and credits the trick to Hitotumatu and Noshita.
//!
//! # Sudoku
//!
//! The items are a board's [needs](ninefold_core::search::Need), and the options are the ways to put
//! a digit in a cell: 324 and 729 on the classic grid. An item with one option left is what a person
//! calls a naked or hidden single, so the search plays those first without having been told of them.
//!
//! ```
//! use ninefold_core::{Grid, Limits, Solver, Status};
//! use ninefold_dlx::Dlx;
//!
//! let puzzle: Grid =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let report = Dlx::new().solve(&puzzle, Limits::UNIQUE);
//! assert_eq!(report.status(), Status::Unique);
//! assert_eq!(report.nodes(), 51); // one for each blank, and no wrong turn
//! # Ok::<(), ninefold_core::BoardError>(())
//! ```
//!
//! Read the source in this order: `links.rs`, `search.rs`, `sudoku.rs`.

mod links;
mod problem;
mod search;
mod sudoku;
mod text;

pub use problem::{ExactCover, OptionError};
pub use search::Step;
pub use sudoku::Dlx;
pub use text::matrix_text;
