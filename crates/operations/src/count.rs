use std::num::NonZeroU64;
use std::ops::ControlFlow;

use ninefold_core::{Cell, Clash, Grid, GridRef, Limits, Puzzles, Status};

use crate::workspace::Engine;
use crate::{Cancel, Input, Operation, Solved, Strategy, Unsupported, Workspace, fields};

/// The vector engine cannot be stopped, so where that matters it counts this many at a time.
const STRETCH: Limits = Limits::up_to(NonZeroU64::new(1 << 21).unwrap());

/// How many solutions `grid` has, counting no further than `limit`. Clashing clues have none.
///
/// ```
/// use ninefold_core::Grid;
/// use ninefold_operations::count;
///
/// let puzzle: Grid =
///     "..917.....2.6....18..2.....2....6.53....51..9..5.4..8..4....7....6...32.7....39..".parse()?;
/// assert_eq!((count(&puzzle, 1000), count(&Grid::EMPTY, 1000)), (198, 1000));
/// # Ok::<(), ninefold_core::BoardError>(())
/// ```
pub fn count(grid: &Grid, limit: u64) -> u64 {
    let count = |limit| Count::new(Limits::up_to(limit)).one(grid).ok();
    NonZeroU64::new(limit).and_then(count).map_or(0, |counted| counted.count)
}

/// Counts or lists the solutions of puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    /// The algorithm.
    pub strategy: Strategy,
    /// Where it stops.
    pub limits: Limits,
}

impl Count {
    /// Counts as far as `limits`, with the fastest strategy.
    pub fn new(limits: Limits) -> Count {
        Count { strategy: Strategy::default(), limits }
    }

    /// Calls `each` with every solution of `puzzle` as it is found, until it breaks.
    ///
    /// # Errors
    ///
    /// The strategy does not take puzzles of this kind.
    pub fn list<'a>(
        &self,
        puzzle: impl Into<GridRef<'a>>,
        workspace: &mut Workspace,
        mut each: impl FnMut(GridRef<'_>) -> ControlFlow<()>,
    ) -> Result<Counted, Unsupported> {
        let puzzle = puzzle.into();
        self.takes(puzzle.into())?;
        Ok(Counted::of(&workspace.engine(self.strategy).list(puzzle, self.limits, &mut each)))
    }
}

impl Operation for Count {
    type Output = Counted;

    fn takes(&self, puzzles: Puzzles) -> Result<(), Unsupported> {
        self.strategy.takes(puzzles)
    }

    fn each(&self, input: Input, workspace: &mut Workspace) -> impl Iterator<Item = Counted> {
        let puzzles = input.puzzles;
        let engine = workspace.engine(self.strategy);
        let most = self.limits.max_solutions();
        let is_stretched = engine.cancel.is_some()
            && self.strategy.is_quick()
            && matches!(puzzles, Puzzles::Classic(_))
            && most > STRETCH.max_solutions()
            && self.limits.max_nodes().is_none();
        engine.count_ahead(puzzles, if is_stretched { STRETCH } else { self.limits });
        let results = puzzles.iter().enumerate();
        let counts =
            results.map(|(index, puzzle)| Counted::of(&engine.result(index, puzzle, self.limits)));
        let mut counts: Vec<Counted> = counts.collect();
        if let Puzzles::Classic(grids) = puzzles
            && is_stretched
        {
            for (grid, counted) in grids.iter().zip(&mut counts).filter(|(_, c)| !c.is_exact) {
                counted.count = count_by_cases(engine, grid, most);
                counted.is_exact = counted.count < most;
            }
        }
        counts.into_iter()
    }

    fn is_quick(&self) -> bool {
        false
    }
}

/// Counts more than a stretch of solutions, by trying each digit in one blank cell.
fn count_by_cases(engine: &mut Engine, grid: &Grid, most: u64) -> u64 {
    let blanks = Cell::ALL.into_iter().filter(|&cell| grid.get(cell).is_none());
    let cell =
        blanks.min_by_key(|&cell| grid.candidates(cell).len()).expect("it has many solutions");
    let mut total = 0;
    for digit in grid.candidates(cell) {
        if total >= most || engine.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            break;
        }
        let mut case = *grid;
        case.set(cell, digit);
        engine.count_ahead(GridRef::from(&case).into(), STRETCH);
        let solved = engine.result(0, (&case).into(), STRETCH);
        let Counted { count, is_exact, .. } = Counted::of(&solved);
        let is_done = is_exact || count >= most - total;
        total += if is_done { count } else { count_by_cases(engine, &case, most - total) };
    }
    total.min(most)
}

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counted {
    count: u64,
    /// Whether there are no others. If not, a limit ended the count.
    pub is_exact: bool,
    /// The verdict on the puzzle.
    pub status: Status,
    /// The two clues that clash, if that is why there is none.
    pub clash: Option<Clash>,
}

fields!(Counted, |counted, line| [
    count: Integer = counted.count,
    exact: Bool = counted.is_exact,
    line: Integer = line,
    status: Text = counted.status.name(),
]);

impl Counted {
    fn of(Solved { report, .. }: &Solved) -> Counted {
        let (count, is_exact) = (report.count(), report.is_exact());
        Counted { count, is_exact, status: report.status(), clash: report.clash() }
    }

    /// How many were found.
    pub const fn count(&self) -> u64 {
        self.count
    }
}
