use std::ops::ControlFlow;

use fearless_simd::dispatch;
use ninefold_core::{End, Grid, Limits, Report, Solution, Solver};

use crate::Level;
use crate::lone::Lone;
use crate::tally::Tally;

/// The vector engine.
#[derive(Debug)]
pub struct Simd {
    level: Level,
    lone: Lone,
}

impl Simd {
    /// An engine on the best instructions that this processor has.
    pub fn new() -> Simd {
        Simd::with_level(Level::detect())
    }

    /// An engine on the given instructions. Only its speed depends on them.
    pub fn with_level(level: Level) -> Simd {
        Simd { level, lone: Lone::default() }
    }
}

impl Default for Simd {
    fn default() -> Simd {
        Simd::new()
    }
}

impl Solver for Simd {
    fn solve_batch(&mut self, grids: &[Grid], limits: Limits, reports: &mut Vec<Report>) {
        reports.extend(grids.iter().map(|grid| self.solve(grid, limits)));
    }

    fn list(
        &mut self,
        grid: &Grid,
        limits: Limits,
        each: &mut dyn FnMut(&Solution) -> ControlFlow<()>,
    ) -> Report {
        let mut tally = Tally::default();
        let flow =
            dispatch!(self.level.0, s => self.lone.search(s, &[], grid, &mut tally, limits, each));
        tally.report(grid, flow.break_value().unwrap_or(End::Exhausted))
    }
}
