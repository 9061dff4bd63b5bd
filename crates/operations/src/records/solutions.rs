//! The short ways to a bare line for each solution. A result and a row for each would cost more
//! than an easy solve.

use ninefold_core::{Limits, Report, Status};
use ninefold_formats::Chunk;

use super::{Piece, Work};
use crate::Workspace;

const CELLS: usize = 81;

/// What follows the cells of a solution on its line.
fn ending(status: Status) -> &'static [u8] {
    if status == Status::Multiple { b" multiple\n" } else { b"\n" }
}

impl Piece {
    /// Solves the bare lines that `chunk` starts with, as far as they have solutions, and takes
    /// them out of it. They never become records.
    pub fn solving(chunk: &mut Chunk, limits: Limits, workspace: &mut Workspace) -> Option<Piece> {
        let (text, width) = chunk.bare_grids()?;
        let engine = workspace.fastest();
        // Lines are solved out of order, each into its place. Most files are all of one kind, so
        // the places are made for the kind that came last.
        let expected = ending(engine.latest);
        let stride = CELLS + expected.len();
        let mut lines = vec![b'\n'; text.len() / width * stride];
        if engine.latest == Status::Multiple {
            let places = lines.chunks_exact_mut(stride);
            places.for_each(|line| line[CELLS..].copy_from_slice(ending(Status::Multiple)));
        }
        let statuses =
            engine.lanes.as_mut()?.solve_lines((text, width), (&mut lines, stride), limits);
        chunk.skip_lines(statuses.len(), width);
        engine.latest = *statuses.last()?;
        lines.truncate(statuses.len() * stride);
        if statuses.iter().any(|&status| ending(status).len() != expected.len()) {
            lines = show(lines.chunks(stride).map(|line| &line[..CELLS]), &statuses);
        }
        let mut piece = Piece { rows: vec![lines], ..Piece::default() };
        piece.count(&statuses);
        Some(piece)
    }

    fn count(&mut self, statuses: &[Status]) {
        self.totals.records += statuses.len() as u64;
        self.totals.has_results |= !statuses.is_empty();
        for run in statuses.chunk_by(Status::eq) {
            self.totals.tally(run[0].name(), run.len() as u64);
        }
    }
}

impl Work<'_> {
    /// Answers the whole batch with the solutions in `reports`, if each record has one and the
    /// first output takes bare lines. It says whether it did.
    pub fn show_solutions(&mut self, reports: &[Report]) -> bool {
        let is_whole = reports.len() == self.batch.records().len() && self.encoders[0].is_bare();
        if !is_whole || reports.iter().any(|report| report.answer().is_none()) {
            return false;
        }
        let statuses = Vec::from_iter(reports.iter().map(Report::status));
        let solutions = reports.iter().filter_map(|report| Some(report.answer()?.to_ascii()));
        self.piece.rows[0] = show(solutions, &statuses);
        self.piece.count(&statuses);
        true
    }
}

/// A line for each of `solutions`, which have these `statuses`.
fn show(solutions: impl Iterator<Item: AsRef<[u8]>>, statuses: &[Status]) -> Vec<u8> {
    let mut text = Vec::with_capacity(statuses.iter().map(|&it| CELLS + ending(it).len()).sum());
    for (cells, &status) in solutions.zip(statuses) {
        text.extend_from_slice(cells.as_ref());
        match ending(status) {
            &[end] => text.push(end),
            word => text.extend_from_slice(word),
        }
    }
    text
}
