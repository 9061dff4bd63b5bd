//! The means to answer one record.

use std::fmt::Display;
use std::sync::Arc;

use ninefold_core::GridRef;
use ninefold_formats::sink::Held;
use ninefold_formats::{Format, Record, Row};
use ninefold_operations::Outcome;

use super::{Severity, Work};

/// One readable record, and the means to answer it with any amount of output.
#[derive(Debug)]
pub struct Reply<'w, 'a> {
    pub(super) work: &'w mut Work<'a>,
    pub(super) record: Record<'a>,
    pub(super) puzzle: GridRef<'a>,
    pub(super) ordinal: u64,
}

impl<'a> Reply<'_, 'a> {
    /// The puzzle.
    #[inline]
    pub fn any_puzzle(&self) -> GridRef<'a> {
        self.puzzle
    }

    /// The record, with its other columns.
    #[inline]
    pub fn record(&self) -> Record<'a> {
        self.record
    }

    /// What messages call the input.
    pub fn source(&self) -> &'a Arc<str> {
        &self.work.origin.name
    }

    /// The line on which the record starts.
    #[inline]
    pub fn line(&self) -> u64 {
        self.record.line()
    }

    /// How many records come before this one, in all the inputs.
    #[inline]
    pub fn ordinal(&self) -> u64 {
        self.ordinal
    }

    /// The format of the first sink, where any table counts as CSV.
    #[inline]
    pub fn format(&self) -> Format {
        self.work.format
    }

    /// See [`Work::has_fields`].
    #[inline]
    pub fn has_fields(&self) -> bool {
        self.work.has_fields()
    }

    /// The record as it came, to build on and [write](Reply::write).
    #[inline]
    pub fn row(&self) -> Row<'a> {
        Row::of(self.record)
    }

    /// Writes `row` to the first sink.
    #[inline]
    pub fn write(&mut self, row: Row) {
        self.write_to(0, row);
    }

    /// Writes the record's columns, and then those of `outcome`.
    #[inline]
    pub fn write_fields(&mut self, outcome: &impl Outcome) {
        self.write(self.row().values(outcome.values(self.line()).as_ref()));
    }

    /// Writes `row` to the sink with this index.
    #[inline]
    pub fn write_to(&mut self, sink: usize, row: Row) {
        self.work.write(sink, self.record.line(), &row);
    }

    /// Keeps `row` with all its columns, so that it can go to the first sink after the run.
    pub fn hold(&mut self, row: Row) -> Held {
        self.work.hold(self.record.line(), &row)
    }

    /// Writes `text` as it is, to a first sink that has no fields.
    pub fn print(&mut self, text: impl Display) {
        self.work.print(text);
    }

    /// Counts the record under `label` in the [totals](super::Totals).
    #[inline]
    pub fn tally(&mut self, label: &'static str) {
        self.work.piece.totals.tally(label, 1);
    }

    /// Says why the record gets no answer, and counts that as a failure.
    pub fn fail(&mut self, reason: impl Display) {
        self.work.fail(self.record.line(), reason);
    }

    /// The same, and tallies the record as `refused`.
    pub fn refuse(&mut self, reason: impl Display) {
        self.tally("refused");
        self.fail(reason);
    }

    /// Says that the record has been dealt with, even if nothing is written for it.
    #[inline]
    pub fn counts_as_result(&mut self) {
        self.work.piece.totals.has_results = true;
    }

    /// Counts a failure, where the output itself says why.
    #[inline]
    pub fn fail_silently(&mut self) {
        self.work.piece.totals.has_failure = true;
    }

    /// Remarks on a record that does get its answer.
    pub fn warn(&mut self, remark: impl Display) {
        self.work.remark(Severity::Warning, self.record.line(), remark, None);
    }

    /// Makes this the last record of the run. Nothing that comes after it is written or counted.
    pub fn stop(&mut self) {
        self.work.is_stopped = true;
    }

    /// Whether the run is over, so that more output for this record would be in vain.
    pub fn is_stopped(&self) -> bool {
        self.work.is_stopped || self.work.context.monitor.cancel().is_cancelled()
    }
}
