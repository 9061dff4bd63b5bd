//! The solvers that operations share. Only here do classic grids and boards part ways.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hashbrown::HashMap;
use ninefold_core::search::{Search, Tally};
use ninefold_core::{
    Ambiguity, AnyGrid, Board, Defect, Grid, GridRef, Limits, Puzzles, Report, Solution, Solver,
    Status,
};
use ninefold_simd::Simd;

use crate::{Solved, Strategy};

/// The working memory of operations. Keep one for each thread, and reuse it. By default it cannot be cancelled.
#[derive(Default)]
pub struct Workspace {
    cancel: Option<Cancel>,
    engines: HashMap<Strategy, Engine>,
}

impl Workspace {
    /// A workspace whose searches give up once `cancel` is thrown.
    pub fn cancelled_by(cancel: Cancel) -> Workspace {
        Workspace { cancel: Some(cancel), engines: HashMap::new() }
    }

    pub(crate) fn engine(&mut self, strategy: Strategy) -> &mut Engine {
        self.engines.entry(strategy).or_insert_with(|| Engine::new(strategy, self.cancel.clone()))
    }

    /// The engine of the default strategy, which takes anything.
    pub(crate) fn fastest(&mut self) -> &mut Engine {
        self.engine(Strategy::default())
    }

    /// The switch that stops its work.
    pub fn cancel(&self) -> Cancel {
        self.cancel.clone().unwrap_or_default()
    }
}

ninefold_core::impl_debug!(Workspace, |_, f| f.debug_struct("Workspace").finish_non_exhaustive());

/// A switch that stops work from another thread. Its clones are the same switch, and by default
/// it has not been thrown.
///
/// Searches that are under way give up, so results that come after it are worth nothing.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Asks the work to stop.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether that has been asked.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }

    pub(crate) fn flag(&self) -> &AtomicBool {
        &self.0
    }
}

/// One strategy's solvers.
pub(crate) struct Engine {
    pub(crate) cancel: Option<Cancel>,
    pub(crate) lanes: Option<Simd>,
    search: Option<Box<dyn Search>>,
    /// What was worked out in advance for a batch of classic grids.
    pub(crate) reports: Vec<Report>,
    /// The status of the latest bare line.
    pub(crate) latest: Status,
}

impl Engine {
    fn new(strategy: Strategy, cancel: Option<Cancel>) -> Engine {
        let (lanes, search) = (strategy.is_quick().then(Simd::new), strategy.search());
        Engine { cancel, lanes, search, reports: Vec::new(), latest: Status::Unique }
    }

    /// Solves classic grids all together, for [`Engine::result`] to hand out.
    pub(crate) fn solve_ahead(&mut self, puzzles: Puzzles<'_>, limits: Limits) {
        self.ahead(puzzles, limits, Simd::solve_batch);
    }

    /// The same, where neither the solutions nor the nodes are wanted.
    pub(crate) fn count_ahead(&mut self, puzzles: Puzzles<'_>, limits: Limits) {
        self.ahead(puzzles, limits, Simd::count_batch);
    }

    fn ahead(&mut self, puzzles: Puzzles<'_>, limits: Limits, in_lanes: Batch) {
        self.reports.clear();
        let Puzzles::Classic(grids) = puzzles else { return };
        if let Some(lanes) = &mut self.lanes {
            return in_lanes(lanes, grids, limits, &mut self.reports);
        }
        for grid in grids {
            let report = self.run(&grid.into(), Tally::new(limits));
            self.reports.push(report.map(Solution::of_board));
        }
    }

    /// The result for the puzzle at `index` of the latest batch. A board is solved only now.
    // Returned through memory, a result costs more to move than an easy puzzle does to write.
    #[inline(always)]
    pub(crate) fn result(&mut self, index: usize, puzzle: GridRef<'_>, limits: Limits) -> Solved {
        match puzzle {
            GridRef::Classic(grid) => Solved::of_grid(grid, &self.reports[index]),
            GridRef::Board(_) => self.solve(puzzle, limits),
        }
    }

    pub(crate) fn solve(&mut self, puzzle: GridRef<'_>, limits: Limits) -> Solved {
        match (puzzle, &mut self.lanes) {
            (GridRef::Classic(grid), Some(lanes)) => {
                Solved::of_grid(grid, &lanes.solve(grid, limits))
            }
            _ => Solved::of_board(puzzle, self.run(&puzzle.to_board(), Tally::new(limits))),
        }
    }

    pub(crate) fn list(&mut self, puzzle: GridRef<'_>, limits: Limits, each: Each<'_>) -> Solved {
        let cancel = self.cancel.clone();
        let mut found = |solution: GridRef<'_>| match &cancel {
            Some(cancel) if cancel.is_cancelled() => ControlFlow::Break(()),
            _ => each(solution),
        };
        if let (GridRef::Classic(grid), Some(lanes)) = (puzzle, &mut self.lanes) {
            return Solved::of_grid(grid, &lanes.list(grid, limits, &mut |one| found(one.into())));
        }
        let mut found = |solution: &Board| found(puzzle.like(solution.clone()).as_ref());
        let tally = Tally::new(limits).listing(&mut found);
        Solved::of_board(puzzle, self.run(&puzzle.to_board(), tally))
    }

    fn run<'a>(&'a mut self, board: &'a Board, tally: Tally<'a>) -> Report<Board> {
        let search = self.search.as_mut().expect("the strategy takes the board");
        match &self.cancel {
            Some(cancel) => tally.cancelled_by(cancel.flag()).run(search, board),
            None => tally.run(search, board),
        }
    }

    /// What is wrong with `puzzle`, given what a search for two solutions made of it.
    ///
    /// Only one with several is solved again, to see where they differ.
    #[inline]
    pub(crate) fn defect(&mut self, puzzle: GridRef<'_>, solved: &Solved) -> Option<Defect> {
        match solved.status() {
            Status::Multiple => self.only_solution(puzzle).err(),
            _ => solved.report.defect(),
        }
    }

    pub(crate) fn only_solution(&mut self, puzzle: GridRef<'_>) -> Result<AnyGrid, Defect> {
        let mut solutions: Vec<AnyGrid> = Vec::new();
        let solved = self.list(puzzle, Limits::UNIQUE, &mut |solution| {
            solutions.push(solution.into());
            ControlFlow::Continue(())
        });
        match &solutions[..] {
            [a, b] => Err(Defect::Multiple(Some(Ambiguity::between(a.into(), b.into())))),
            _ => solved.report.into_only_solution(),
        }
    }
}

type Batch = fn(&mut Simd, &[Grid], Limits, &mut Vec<Report>);

/// Hears each solution, and may end the search.
type Each<'a> = &'a mut dyn FnMut(GridRef<'_>) -> ControlFlow<()>;
