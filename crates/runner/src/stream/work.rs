//! A batch of puzzles in a worker's hands.

use std::fmt::{self, Display};
use std::sync::Arc;

use ninefold_core::{Puzzles, Report, Status};
use ninefold_formats::sink::{Encoder, Held, Shelf};
use ninefold_formats::{Batch, Fault, Format, Row};

use super::delivery::Piece;
use super::input::Origin;
use super::{Context, Remark, Reply, Severity};
use crate::pipeline::Outlet;

/// A worker sends its output on at this size, so that memory stays flat however much it writes.
const PIECE_BYTES: usize = 1 << 18;

/// It leaves room for the row that fills a piece, which would otherwise be copied to grow.
const PIECE_CAPACITY: usize = PIECE_BYTES + 4096;

/// One batch of puzzles. End with [`Work::each`] or [`Work::zip`], which send the replies.
pub struct Work<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) origin: &'a Origin,
    /// That of the first sink.
    pub(super) format: Format,
    pub(super) piece: Piece,
    batch: &'a Batch,
    first_ordinal: u64,
    /// Why the work does not take these puzzles.
    pub(super) refusal: Option<String>,
    encoders: Vec<Box<dyn Encoder>>,
    shelf: Option<Shelf>,
    outlet: &'a Outlet<'a, Piece>,
    /// Whether no more records are to be answered.
    pub(super) is_stopped: bool,
}

impl<'a> Work<'a> {
    pub(super) fn new(
        context: &'a Context<'a>,
        batch: &'a Batch,
        origin: &'a Origin,
        first_ordinal: u64,
        outlet: &'a Outlet<'a, Piece>,
    ) -> Work<'a> {
        let Context { options, encoders, format, .. } = context;
        let mut encoders: Vec<_> =
            encoders.iter().map(|encoder| encoder.fork(origin.originals.as_ref())).collect();
        if let [only] = encoders.as_mut_slice() {
            only.reserve(PIECE_CAPACITY.min(512 * batch.records().len()));
        }
        let mut work = Work {
            context,
            origin,
            format: *format,
            piece: Piece::starting(batch, origin),
            batch,
            first_ordinal,
            refusal: None,
            encoders,
            shelf: None,
            outlet,
            is_stopped: false,
        };
        // A board carries its marks as givens.
        let is_classic = matches!(batch.any_puzzles(), Puzzles::Classic(_));
        work.piece.ignores_marks = batch.has_marks() && is_classic && !options.uses_marks;
        if work.has_fields()
            && let Some(record) = batch.records().find(|record| record.any_puzzle().is_ok())
            && let Some(text) = options.change.warning(record)
        {
            work.piece.outdated =
                Some(work.new_remark(Severity::Warning, record.line(), text, None));
        }
        work
    }

    /// The readable puzzles, in order.
    pub fn any_puzzles(&self) -> Puzzles<'a> {
        self.batch.any_puzzles()
    }

    /// The records, unreadable ones included.
    pub fn batch(&self) -> &'a Batch {
        self.batch
    }

    /// Whether the first sink writes a row's values, rather than its grid and note.
    #[inline]
    pub fn has_fields(&self) -> bool {
        !matches!(self.format, Format::Line | Format::Grid)
    }

    /// Waits until all earlier batches are done, so that the rest of this one happens in order.
    /// If one of them has stopped the run, this one gets no replies.
    pub fn wait_for_turn(&mut self) {
        self.is_stopped |= self.outlet.wait_for_turn().is_break();
    }

    /// Calls `answer` for each puzzle.
    pub fn each(self, mut answer: impl FnMut(&mut Reply)) {
        self.zip(std::iter::repeat(()), |reply, ()| answer(reply));
    }

    /// Calls `answer` for each puzzle, with the result that belongs to it.
    ///
    /// # Panics
    ///
    /// If there are too few results, and the run was not cancelled.
    pub fn zip<T>(
        mut self,
        results: impl IntoIterator<Item = T>,
        mut answer: impl FnMut(&mut Reply, T),
    ) {
        if self.context.monitor.cancel().is_cancelled() {
            return;
        }
        let (mut results, refusal) = (results.into_iter(), self.refusal.take());
        let has_paragraphs = self.context.options.has_paragraphs && self.format == Format::Line;
        for (record, ordinal) in self.batch.records().zip(self.first_ordinal..) {
            if self.is_stopped {
                break;
            }
            self.piece.totals.records += 1;
            if has_paragraphs && ordinal > 0 {
                self.encoders[0].print(format_args!("\n"));
            }
            match (record.any_puzzle(), &refusal) {
                (Ok(puzzle), None) => {
                    let result = results.next().expect("every puzzle has a result");
                    answer(&mut Reply { work: &mut self, record, puzzle, ordinal }, result);
                }
                (Ok(_), Some(refusal)) => self.unreadable(record, refusal, None),
                (Err(fault), _) => {
                    self.unreadable(record, &(self.context.options.describe)(fault), Some(fault))
                }
            }
        }
        self.piece.error = self.shelf.take().and_then(|shelf| shelf.close().err());
        self.piece.is_last = self.is_stopped;
        self.send();
    }

    /// Answers the whole batch at once, and tallies it by status, if each record has a solution in
    /// `reports` and the first sink writes plain lines. Otherwise the work comes back untouched.
    #[must_use]
    pub fn show_solutions(
        mut self,
        reports: &[Report],
        note: fn(Status) -> &'static str,
    ) -> Option<Work<'a>> {
        let is_alike = |a: &Report, b: &Report| (a.count(), a.end()) == (b.count(), b.end());
        let runs = Vec::from_iter(reports.chunk_by(is_alike).map(|run| (run[0].status(), run)));
        let is_solved =
            |status| matches!(status, Status::Unique | Status::Solved | Status::Multiple);
        if reports.len() < self.batch.records().len()
            || !runs.iter().all(|&(status, _)| is_solved(status))
            || self.context.monitor.cancel().is_cancelled()
        {
            return Some(self);
        }
        for (status, run) in runs {
            // A sink that declines does so at once.
            if self.encoders[0].write_solutions(run, note(status)).is_none() {
                return Some(self);
            }
            let totals = &mut self.piece.totals;
            totals.tally(status.name(), run.len() as u64);
            totals.records += run.len() as u64;
            totals.has_results = true;
        }
        self.send();
        None
    }

    /// Writes `row` to a sink, for the record on `line`.
    #[inline]
    pub(super) fn write(&mut self, sink: usize, line: u64, row: &Row) {
        let bytes = self.encoders[sink].write(row).unwrap_or_else(|loss| {
            self.fail(line, loss);
            self.encoders[sink].bytes()
        });
        self.after_result(sink, bytes);
    }

    pub(super) fn print(&mut self, text: impl Display) {
        self.encoders[0].print(format_args!("{text}"));
        self.after_result(0, self.encoders[0].bytes());
    }

    pub(super) fn hold(&mut self, line: u64, row: &Row) -> Held {
        let new_shelf = || Shelf::new(self.encoders[0].fork(self.origin.originals.as_ref()));
        let (held, loss) = self.shelf.get_or_insert_with(new_shelf).hold(row);
        loss.into_iter().for_each(|loss| self.fail(line, loss));
        self.piece.totals.has_results = true;
        held
    }

    #[cold]
    pub(super) fn fail(&mut self, line: u64, reason: impl Display) {
        self.piece.totals.has_failure = true;
        self.remark(Severity::Error, line, reason, None);
    }

    pub(super) fn remark(
        &mut self,
        severity: Severity,
        line: u64,
        text: impl Display,
        fault: Option<&Fault>,
    ) {
        if self.piece.totals.remarks.admit(severity, self.context.options.remarks) {
            self.piece.remarks.push(self.new_remark(severity, line, text, fault));
        }
    }

    fn new_remark(
        &self,
        severity: Severity,
        line: u64,
        text: impl Display,
        fault: Option<&Fault>,
    ) -> Remark {
        let source = Arc::clone(&self.origin.name);
        Remark { severity, source, line, text: text.to_string(), fault: fault.cloned() }
    }

    #[inline]
    fn after_result(&mut self, sink: usize, bytes: usize) {
        self.piece.totals.has_results = true;
        if bytes >= PIECE_BYTES {
            self.send();
            self.encoders[sink].reserve(PIECE_CAPACITY);
        }
    }

    fn send(&mut self) {
        let mut piece = std::mem::take(&mut self.piece);
        match self.encoders.iter_mut().map(|encoder| encoder.take()).collect() {
            Ok(blocks) => piece.blocks = blocks,
            Err(error) => piece.error = Some(error),
        }
        let bytes = piece.blocks.iter().map(|block| block.bytes).sum();
        self.is_stopped |= self.outlet.send(piece, bytes).is_break();
    }
}

impl fmt::Debug for Work<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Work").field("source", &self.origin.name).finish_non_exhaustive()
    }
}
