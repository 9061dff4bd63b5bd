use std::num::NonZeroU64;
use std::ops::ControlFlow;

use crate::{Grid, Report, Solution};

/// When a search stops: at a number of solutions, and optionally at a number of nodes.
///
/// A *node* is one digit that search writes into a cell. What propagation deduces is not a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    solutions: NonZeroU64,
    pub(crate) nodes: u64,
}

impl Limits {
    /// Stop at the first solution.
    pub const FIRST: Limits = Limits::up_to(NonZeroU64::MIN);
    /// Look for a second solution, to prove the first unique. This is the default.
    pub const UNIQUE: Limits = Limits::up_to(NonZeroU64::new(2).unwrap());
    /// Find every solution.
    pub const ALL: Limits = Limits::up_to(NonZeroU64::MAX);

    /// Stop at this many solutions.
    pub const fn up_to(solutions: NonZeroU64) -> Limits {
        Limits { solutions, nodes: u64::MAX }
    }

    /// Also give up rather than take more than this many nodes.
    #[must_use]
    pub const fn with_max_nodes(self, nodes: u64) -> Limits {
        Limits { nodes, ..self }
    }

    /// The number of solutions at which the search stops. It is at least 1.
    #[inline]
    pub const fn max_solutions(self) -> u64 {
        self.solutions.get()
    }

    /// The node budget, if there is one.
    #[inline]
    pub const fn max_nodes(self) -> Option<u64> {
        if self.nodes < u64::MAX { Some(self.nodes) } else { None }
    }
}

impl_default!(Limits, Limits::UNIQUE);

/// A way of solving classic grids, which every [`Search`](crate::search::Search) is too.
///
/// A value holds working memory, so keep one for each thread and reuse it.
///
/// A report depends only on the grid and the limits: never on the rest of the batch, on earlier
/// calls or on the processor.
pub trait Solver: Send {
    /// Appends one report for each grid, in order.
    fn solve_batch(&mut self, grids: &[Grid], limits: Limits, reports: &mut Vec<Report>);

    /// Calls `each` with every solution as it is found, until it breaks or a limit is reached.
    fn list(
        &mut self,
        grid: &Grid,
        limits: Limits,
        each: &mut dyn FnMut(&Solution) -> ControlFlow<()>,
    ) -> Report;

    /// Solves one grid.
    fn solve(&mut self, grid: &Grid, limits: Limits) -> Report {
        self.list(grid, limits, &mut |_| ControlFlow::Continue(()))
    }

    /// Like [`Solver::solve_batch`], for callers that want only [`Report::count`] and
    /// [`Report::end`].
    ///
    /// A solver may then search in any order, so the reports' solutions and node counts are
    /// unspecified, and may depend on the batch.
    fn count_batch(&mut self, grids: &[Grid], limits: Limits, reports: &mut Vec<Report>) {
        self.solve_batch(grids, limits, reports);
    }
}
