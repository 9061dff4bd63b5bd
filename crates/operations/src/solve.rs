use ninefold_core::{AnyGrid, Board, Grid, GridRef, Limits, Puzzles, Report, Status};

use crate::{Input, Operation, Strategy, Unsupported, Workspace, fields};

/// Solves `grid`, and finds out whether the solution is unique.
///
/// ```
/// use ninefold_core::{Grid, Status};
///
/// let puzzle: Grid =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let report = ninefold_operations::solve(&puzzle);
/// assert_eq!(report.status(), Status::Unique);
/// assert!(report.solution().unwrap().to_string().starts_with("534678912"));
/// # Ok::<(), ninefold_core::BoardError>(())
/// ```
pub fn solve(grid: &Grid) -> Report {
    Strategy::default().solver().solve(grid, Limits::UNIQUE)
}

/// Solves puzzles. By default it uses the fastest strategy, and proves each solution unique.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Solve {
    /// The algorithm.
    pub strategy: Strategy,
    /// Where it stops.
    pub limits: Limits,
}

impl Solve {
    /// The default.
    pub fn new() -> Solve {
        Solve::default()
    }

    /// The engine's own reports. Making results of them costs a third as much as an easy solve.
    pub fn reports<'a>(&self, grids: &[Grid], workspace: &'a mut Workspace) -> &'a [Report] {
        let engine = workspace.engine(self.strategy);
        engine.solve_ahead(grids.into(), self.limits);
        &engine.reports
    }
}

impl Operation for Solve {
    type Output = Solved;

    #[inline]
    fn each(&self, input: Input, workspace: &mut Workspace) -> impl Iterator<Item = Solved> {
        let puzzles = input.puzzles;
        let engine = workspace.engine(self.strategy);
        engine.solve_ahead(puzzles, self.limits);
        puzzles.iter().enumerate().map(
            #[inline(always)]
            |(index, puzzle)| engine.result(index, puzzle, self.limits),
        )
    }

    fn takes(&self, puzzles: Puzzles) -> Result<(), Unsupported> {
        self.strategy.takes(puzzles)
    }

    fn is_quick(&self) -> bool {
        self.strategy.is_quick()
    }
}

/// What a search made of one puzzle, at any size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solved {
    /// What the search found, and what it cost.
    pub report: Report<AnyGrid>,
    /// How many cells the puzzle fills.
    pub clues: usize,
}

fields!(Solved, |solved, line| [
    status: Text = solved.status().name(),
    solution: Grid = solved.solution(),
    clues: Integer = solved.clues,
    nodes: Integer = solved.report.nodes(),
    line: Integer = line,
]);

impl Solved {
    /// The result that `report` on `puzzle` stands for.
    #[inline(always)]
    pub fn of_grid(puzzle: &Grid, report: &Report) -> Solved {
        let report = report.map(AnyGrid::from);
        Solved { report, clues: puzzle.clue_count() }
    }

    pub(crate) fn of_board(puzzle: GridRef<'_>, report: Report<Board>) -> Solved {
        Solved { report: report.map(|solution| puzzle.like(solution)), clues: puzzle.clue_count() }
    }

    /// The verdict on the puzzle.
    #[inline]
    pub const fn status(&self) -> Status {
        self.report.status()
    }

    /// The first solution found, unless the search gave up. The status says if it is the only one.
    #[inline]
    pub fn solution(&self) -> Option<GridRef<'_>> {
        self.report.answer().map(AnyGrid::as_ref)
    }
}
