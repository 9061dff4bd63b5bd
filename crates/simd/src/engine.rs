use std::num::NonZeroU64;
use std::ops::ControlFlow;

use fearless_simd::dispatch;
use ninefold_core::{End, Grid, Limits, Report, Solution, Solver, Status};

use crate::Level;
use crate::cargo::{Cargo, Grids, Lines};
use crate::lone::Lone;
use crate::wide::{self, Memory};

/// From this many solutions on, a count is worth spreading over all the lanes.
const MANY_SOLUTIONS: NonZeroU64 = NonZeroU64::new(1024).unwrap();

/// The vector engine. It is fastest on batches of a few thousand grids.
///
/// Which of several solutions comes first, and the node counts, may change between versions.
#[derive(Debug)]
pub struct Simd {
    level: Level,
    lone: Lone,
    lanes: Memory,
}

impl Simd {
    /// An engine on the best instructions that this processor has.
    pub fn new() -> Simd {
        Simd::with_level(Level::detect())
    }

    /// An engine on the given instructions. Only its speed depends on them.
    pub fn with_level(level: Level) -> Simd {
        Simd { level, lone: Lone::new(level), lanes: None }
    }

    /// Solves the puzzles that `text` starts with: lines of `width` bytes, each of which begins with
    /// 81 cells. It goes as far as the first that does not, or that gets no solution.
    ///
    /// It gives their statuses, and writes the 81 digits of each solution into `solutions`, which has
    /// `stride` bytes for every line.
    pub fn solve_lines(
        &mut self,
        (text, width): (&[u8], usize),
        (solutions, stride): (&mut [u8], usize),
        limits: Limits,
    ) -> Vec<Status> {
        let end = text.len() / width;
        let statuses = vec![Status::GaveUp; end];
        let mut lines = Lines { text, width, solutions, stride, statuses, started: 0, end };
        self.solve_all(&mut lines, end, limits);
        lines.statuses.truncate(lines.end.min(lines.started));
        lines.statuses
    }

    fn solve_all(&mut self, cargo: &mut impl Cargo, puzzles: usize, limits: Limits) {
        if wide::pays_for(puzzles) {
            return self.solve_in_lanes(cargo, limits);
        }
        while let Some((index, grid)) = cargo.start() {
            cargo.finish(index, self.solve(&grid, limits));
        }
    }

    /// Its planes are made on 100 KB of stack, which a few puzzles should not have to touch.
    #[inline(never)]
    fn solve_in_lanes(&mut self, cargo: &mut impl Cargo, limits: Limits) {
        let Simd { level, lone, lanes } = self;
        dispatch!(level.0, s => wide::solve_batch(s, cargo, limits, lanes, lone));
    }

    /// Counts again, to the full limit, a grid whose `sample` has shown it to have many solutions.
    fn count_many(&mut self, grid: &Grid, sample: &Report, limits: Limits) -> Report {
        let limit = limits.max_solutions();
        let Some(count) = dispatch!(self.level.0, s => wide::count(s, grid, limit)) else {
            return self.solve(grid, limits);
        };
        let end = if count == limit { End::Enough } else { End::Exhausted };
        Report::new(sample.solution().copied(), count, sample.nodes(), end)
    }
}

ninefold_core::impl_default!(Simd, Simd::new());

impl Solver for Simd {
    fn solve_batch(&mut self, grids: &[Grid], limits: Limits, reports: &mut Vec<Report>) {
        reports.reserve(grids.len());
        self.solve_all(&mut Grids { grids, earlier: reports.len(), reports }, grids.len(), limits);
    }

    fn list(
        &mut self,
        grid: &Grid,
        limits: Limits,
        each: &mut dyn FnMut(&Solution) -> ControlFlow<()>,
    ) -> Report {
        self.lone.search(grid, limits, each)
    }

    fn count_batch(&mut self, grids: &[Grid], limits: Limits, reports: &mut Vec<Report>) {
        // Where a budget ends depends on the order of the search.
        let ordered = limits.max_nodes().is_some();
        if ordered || limits.max_solutions() <= MANY_SOLUTIONS.get() || !wide::AVAILABLE {
            return self.solve_batch(grids, limits, reports);
        }
        let start = reports.len();
        self.solve_batch(grids, Limits::up_to(MANY_SOLUTIONS), reports);
        for (grid, report) in grids.iter().zip(&mut reports[start..]) {
            if report.end() == End::Enough {
                *report = self.count_many(grid, report, limits);
            }
        }
    }
}
