//! Where the lanes get their puzzles, and where they leave what they find.

use ninefold_core::{End, Grid, Report, Status};

/// A batch of puzzles, which are started in order and finished in any.
pub(crate) trait Cargo {
    /// The next puzzle and its index.
    fn start(&mut self) -> Option<(usize, Grid)>;

    /// A puzzle that has been started.
    fn puzzle(&self, index: usize) -> Grid;

    fn finish(&mut self, index: usize, report: Report);
}

/// Grids, with a report appended for each.
pub(crate) struct Grids<'a> {
    pub(crate) grids: &'a [Grid],
    pub(crate) reports: &'a mut Vec<Report>,
    /// How many reports there were before this batch.
    pub(crate) earlier: usize,
}

impl Cargo for Grids<'_> {
    #[inline(always)]
    fn start(&mut self) -> Option<(usize, Grid)> {
        let index = self.reports.len() - self.earlier;
        let grid = self.grids.get(index)?;
        // Made only now, its report is still in the cache when it is written.
        self.reports.push(Report::new(None, 0, 0, End::GaveUp));
        Some((index, *grid))
    }

    fn puzzle(&self, index: usize) -> Grid {
        self.grids[index]
    }

    #[inline(always)]
    fn finish(&mut self, index: usize, report: Report) {
        self.reports[self.earlier + index] = report;
    }
}

/// Text, with a solution written for each line. Arrays of grids and of reports between the two would
/// not fit in the cache, and would cost more than an easy puzzle does.
pub(crate) struct Lines<'a> {
    pub(crate) text: &'a [u8],
    /// The length of each line, with its line end.
    pub(crate) width: usize,
    pub(crate) solutions: &'a mut [u8],
    /// How far apart the solutions go.
    pub(crate) stride: usize,
    pub(crate) statuses: Vec<Status>,
    pub(crate) started: usize,
    /// The first line that is known to have no solution, or else the number of lines.
    pub(crate) end: usize,
}

impl Lines<'_> {
    #[inline(always)]
    fn read(&self, index: usize) -> Option<Grid> {
        Grid::from_ascii(self.text[index * self.width..].first_chunk()?, b'.')
    }
}

impl Cargo for Lines<'_> {
    #[inline(always)]
    fn start(&mut self) -> Option<(usize, Grid)> {
        let index = Some(self.started).filter(|&index| index < self.end)?;
        let grid = self.read(index)?;
        self.started += 1;
        Some((index, grid))
    }

    fn puzzle(&self, index: usize) -> Grid {
        self.read(index).expect("it has been read before")
    }

    #[inline(always)]
    fn finish(&mut self, index: usize, report: Report) {
        self.statuses[index] = report.status();
        match (report.answer(), self.solutions[index * self.stride..].first_chunk_mut()) {
            (Some(solution), Some(cells)) => *cells = solution.to_ascii(),
            _ => self.end = self.end.min(index),
        }
    }
}
