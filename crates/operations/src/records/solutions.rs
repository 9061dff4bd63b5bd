//! The short ways to a bare line for each solution. A result and a row for each would cost more
//! than an easy solve.

use ninefold_core::{Limits, Report, Status};
use ninefold_formats::Chunk;

use super::{Piece, Work};
use crate::Workspace;

const CELLS: usize = 81;
const LINE: usize = CELLS + 1;

/// What follows the first of several solutions.
const MULTIPLE: &[u8] = b" multiple\n";

impl Piece {
    /// Solves the bare lines that `chunk` starts with, as far as they have solutions, and takes
    /// them out of it. They never become records.
    pub fn solving(chunk: &mut Chunk, limits: Limits, workspace: &mut Workspace) -> Option<Piece> {
        let (text, width) = chunk.bare_grids()?;
        let lanes = workspace.fastest().lanes.as_mut()?;
        let (lines, statuses) = lanes.solve_lines(text, width, limits);
        chunk.skip_lines(statuses.len(), width);
        let mut piece = Piece { rows: vec![Vec::new()], ..Piece::default() };
        piece.show(lines, &statuses);
        Some(piece)
    }

    /// Takes `text`, which has a line for each of `statuses`.
    fn show(&mut self, mut text: Vec<u8>, statuses: &[Status]) {
        self.totals.records += statuses.len() as u64;
        self.totals.has_results |= !statuses.is_empty();
        let mut room = 0;
        for run in statuses.chunk_by(Status::eq) {
            self.totals.tally(run[0].name(), run.len() as u64);
            room += usize::from(run[0] == Status::Multiple) * run.len() * (MULTIPLE.len() - 1);
        }
        // Lines move back to make room for the words, since a second buffer would leave the cache.
        text.reserve_exact(room);
        text.resize(text.len() + room, 0);
        for (index, &status) in statuses.iter().enumerate().rev() {
            let start = index * LINE;
            match status {
                _ if room == 0 => break,
                Status::Multiple => {
                    room -= MULTIPLE.len() - 1;
                    text[start + room + CELLS..][..MULTIPLE.len()].copy_from_slice(MULTIPLE);
                }
                _ => text[start + room + CELLS] = b'\n',
            }
            let cells: [u8; CELLS] = *text[start..].first_chunk().expect("there is a line");
            text[start + room..][..CELLS].copy_from_slice(&cells);
        }
        self.rows[0] = text;
    }
}

impl Work<'_> {
    /// Answers the whole batch with the solutions in `reports`, if each record has one and the
    /// first output takes bare lines. It says whether it did.
    pub fn show_solutions(&mut self, reports: &[Report]) -> bool {
        if reports.len() != self.batch.records().len() || !self.encoders[0].is_bare() {
            return false;
        }
        let (mut lines, mut statuses) = (vec![b'\n'; reports.len() * LINE], Vec::new());
        for ([cells @ .., _], report) in lines.as_chunks_mut::<LINE>().0.iter_mut().zip(reports) {
            let Some(solution) = report.answer() else { return false };
            *cells = solution.to_ascii();
            statuses.push(report.status());
        }
        self.piece.show(lines, &statuses);
        true
    }
}
