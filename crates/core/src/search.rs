//! Searches of any board, which report each step as they go.
//!
//! A [`Search`] walks through every solution of a board, and tells a [`Tally`] of each [`Event`] on
//! the way. It knows nothing of limits: the tally counts, keeps the node budget, and passes the events
//! on to any [`Observer`]. So the code that is traced is the very code that is benchmarked.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use ninefold_core::search::{Event, Reason, Search, Tally};
//! use ninefold_core::{Board, Grid, Limits, Solver, Status};
//!
//! /// The smallest search there is.
//! struct Plain;
//!
//! impl Search for Plain {
//!     fn search(&mut self, board: &Board, tally: &mut Tally) -> ControlFlow<()> {
//!         let Some(cell) = board.blanks().next() else { return tally.solution(board.values()) };
//!         for digit in board.candidates(cell) {
//!             tally.observe(Event::Place { cell, digit, reason: Reason::Guess })?;
//!             let mut next = board.clone();
//!             next.set(cell, digit);
//!             self.search(&next, tally)?;
//!             tally.observe(Event::Undo { cell, digit })?;
//!         }
//!         ControlFlow::Continue(())
//!     }
//! }
//!
//! assert_eq!(Plain.solve_board(&"................".parse()?, Limits::ALL).count(), 288);
//!
//! let grid: Grid =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! assert_eq!(Plain.solve(&grid, Limits::UNIQUE).status(), Status::Unique);
//! assert_eq!(Plain.solve(&grid, Limits::UNIQUE.with_max_nodes(9)).status(), Status::GaveUp);
//! # Ok::<(), ninefold_core::BoardError>(())
//! ```

mod event;
mod need;
mod tally;

use std::ops::ControlFlow;

pub use event::{Event, Reason};
pub use need::Need;
pub use tally::Tally;

use crate::{Board, Grid, Limits, Report, Solution, Solver};

/// An algorithm that finds every solution of a board, and says what it does as it goes.
///
/// A value may hold working memory, so keep one for each thread and reuse it. A report depends only
/// on the board and the limits, never on earlier calls.
pub trait Search: Send {
    /// Searches until nothing is left to try, or until `tally` breaks. After a break it tells of
    /// nothing more, and the search can be used again.
    ///
    /// The clues must keep to the rules and to their own marks. [`Tally::run`] checks that.
    fn search(&mut self, board: &Board, tally: &mut Tally<'_>) -> ControlFlow<()>;

    /// Searches `board` within `limits`.
    fn solve_board(&mut self, board: &Board, limits: Limits) -> Report<Board> {
        Tally::new(limits).run(self, board)
    }
}

/// Hears each event of a search. [`ControlFlow::Break`] ends it.
pub type Observer<'a> = &'a mut dyn FnMut(Event) -> ControlFlow<()>;

/// Searches a classic grid within `limits`, while `observer` listens. A [`Tally`] takes any board.
pub fn run(
    search: &mut impl Search,
    grid: &Grid,
    limits: Limits,
    observer: Observer<'_>,
) -> Report {
    Tally::new(limits).observed_by(observer).run(search, &grid.into()).map(Solution::of_board)
}

impl Search for Box<dyn Search> {
    fn search(&mut self, board: &Board, tally: &mut Tally<'_>) -> ControlFlow<()> {
        self.as_mut().search(board, tally)
    }
}

impl<S: Search> Solver for S {
    fn solve_batch(&mut self, grids: &[Grid], limits: Limits, reports: &mut Vec<Report>) {
        reports.extend(grids.iter().map(|grid| self.solve(grid, limits)));
    }

    fn solve(&mut self, grid: &Grid, limits: Limits) -> Report {
        self.solve_board(&grid.into(), limits).map(Solution::of_board)
    }

    fn list(
        &mut self,
        grid: &Grid,
        limits: Limits,
        each: &mut dyn FnMut(&Solution) -> ControlFlow<()>,
    ) -> Report {
        let mut each = |solution: &Board| each(&Solution::of_board(solution));
        Tally::new(limits).listing(&mut each).run(self, &grid.into()).map(Solution::of_board)
    }
}
