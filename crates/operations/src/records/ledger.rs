//! The end of the loop, where the pieces of work arrive in input order.

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use ninefold_formats::{
    Batch, Chunk, Encoder, Fault, Format, Loss, ReadError, Record, Row, Source, Stream, Ties,
    Writer,
};

use super::{Policy, Post};

/// Something to tell the user about an input.
#[derive(Clone, Debug)]
pub struct Remark {
    /// How bad it is.
    pub severity: Severity,
    /// The name of the input.
    pub source: Arc<str>,
    /// Where in it, unless it is about the whole.
    pub line: Option<u64>,
    /// What there is to say.
    pub text: String,
    /// The place, if the text there cannot be read.
    pub fault: Option<Fault>,
}

/// How bad a [`Remark`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// A record gets its answer all the same.
    Warning,
    /// It gets no answer, or not a whole one.
    Error,
    /// The input cannot be read, or no further.
    Fatal,
}

/// The counts of a run, or of a piece of one.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    /// How many records there were, unreadable ones included.
    pub records: u64,
    /// How many lines were skipped as comments, titles and the like.
    pub skipped_lines: u64,
    /// Whether some record went without its answer, or the answer was no.
    pub has_failure: bool,
    /// Whether anything was written or held.
    pub has_results: bool,
    /// Whether some record has pencil marks that the work does not use.
    pub ignores_marks: bool,
    /// Each label with its count, in order of first appearance.
    pub tallies: Vec<(&'static str, u64)>,
    /// How long the run took, if a runner has timed it.
    pub elapsed: Duration,
    pub(super) remarks: [u64; 3],
}

impl Totals {
    /// How many records were tallied under `label`.
    pub fn count(&self, label: &str) -> u64 {
        self.tallies.iter().find(|tally| tally.0 == label).map_or(0, |tally| tally.1)
    }

    /// How many remarks of this severity there were, in words or not.
    pub fn remarks(&self, severity: Severity) -> u64 {
        self.remarks[severity as usize]
    }

    #[inline]
    pub(super) fn tally(&mut self, label: &'static str, count: u64) {
        // Comparing addresses first spares the usual case a call to compare the text.
        let is_same = |other: &str| std::ptr::eq(other, label) || other == label;
        match self.tallies.iter_mut().find(|tally| is_same(tally.0)) {
            Some(tally) => tally.1 += count,
            None => self.tallies.push((label, count)),
        }
    }

    fn add(&mut self, other: &Totals) {
        self.records += other.records;
        self.skipped_lines += other.skipped_lines;
        self.has_failure |= other.has_failure;
        self.has_results |= other.has_results;
        self.ignores_marks |= other.ignores_marks;
        self.remarks = std::array::from_fn(|kind| self.remarks[kind] + other.remarks[kind]);
        other.tallies.iter().for_each(|&(label, count)| self.tally(label, count));
    }
}

/// What has been made of some records.
#[derive(Debug, Default)]
pub struct Piece {
    /// The encoded rows for each output.
    pub(super) rows: Vec<Vec<u8>>,
    /// The comments of a whole input that come before them, and after.
    pub(super) head: String,
    pub(super) foot: String,
    /// What may tie them to other records of the input of this name.
    pub(super) ties: Option<(Arc<str>, Ties)>,
    pub(super) remarks: Vec<Remark>,
    pub(super) totals: Totals,
    /// What could not be written, which ends the run.
    pub(super) loss: Option<io::Error>,
    /// Whether the work wants no more records.
    pub(super) is_last: bool,
}

impl Piece {
    /// Says that the input called `source` cannot be read, or no further.
    pub fn unread(source: Arc<str>, error: &ReadError, policy: &Policy) -> Piece {
        let fault = if let ReadError::Stopped(fault) = error { Some(fault.clone()) } else { None };
        let (line, text) =
            (fault.as_ref().map(|it| it.line), (policy.advised)(error, error.advice()));
        let remarks = vec![Remark { severity: Severity::Fatal, source, line, text, fault }];
        let totals = Totals { remarks: [0, 0, 1], ..Totals::default() };
        Piece { remarks, totals, ..Piece::default() }
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.rows.iter().map(Vec::capacity).sum()
    }
}

/// The error that `loss` makes at `place`, which is empty for the whole of an input with no name.
pub(super) fn lost(loss: &Loss, place: &str, policy: &Policy) -> io::Error {
    let text = (policy.advised)(loss, loss.advice());
    io::Error::other(if place.is_empty() { text } else { format!("{place}: {text}") })
}

/// Where `record` is in the input called `name`.
pub(super) fn place(name: &str, record: Record<'_>) -> String {
    format!("{name}{}{}", if name.is_empty() { "line " } else { ":" }, record.line())
}

/// Writes the rows of a run, and keeps its counts and remarks.
#[derive(Debug)]
pub struct Ledger<S = Box<dyn Stream>> {
    /// The rules of the run.
    pub policy: Policy,
    /// The outputs, which are the caller's to finish.
    pub writers: Vec<Writer<S>>,
    /// The counts so far.
    pub totals: Totals,
    /// The [first few](Policy::remarks) remarks, for the caller to take when it likes.
    pub remarks: Vec<Remark>,
    /// Why an output failed, which ends the run.
    pub error: Option<io::Error>,
    /// The latest input, and what ties the records so far.
    ties: (Arc<str>, Ties),
}

impl<S: Stream> Ledger<S> {
    /// The ledger of a run that has not begun.
    pub fn new(policy: Policy, writers: Vec<Writer<S>>) -> Ledger<S> {
        let (totals, remarks, error, ties) = Default::default();
        Ledger { policy, writers, totals, remarks, error, ties }
    }

    /// Shows the outputs as much of `source` as they need to settle their columns. It is the input
    /// called `name`. If it fails, the run will come upon that too. It stops after `most` bytes, and says
    /// whether they need the rest.
    ///
    /// # Errors
    ///
    /// An output cannot hold those columns.
    pub fn preview(&mut self, source: &mut dyn Source, name: &str, most: u64) -> io::Result<bool> {
        let (mut chunk, mut wanted, mut start) = (Chunk::default(), None, 0_u64);
        let Some(index) = self.writers.iter().position(Writer::wants_preview) else {
            return Ok(false);
        };
        while wanted.is_none_or(|wanted: u64| start < wanted.min(most)) {
            let bytes = start.saturating_mul(8).min(Chunk::RECORDS_BYTES as u64) as usize;
            let Ok(true) = source.read(&mut chunk, bytes) else { return Ok(false) };
            start = chunk.position;
            let batch = if wanted.is_some() { chunk.skim(self.has_types()) } else { chunk.parse() };
            self.foresee(batch, name)?;
            let first = batch.records().find(|record| record.puzzle().is_ok());
            wanted = wanted.or(first.map(|first| self.writers[index].foresight(first)));
        }
        Ok(wanted > Some(start))
    }

    /// Whether the columns of some output depend on the values, and not just on their names.
    pub fn has_types(&self) -> bool {
        self.writers.iter().any(|writer| writer.format() != Format::Csv)
    }

    /// An encoder for each output. The `first` records of the run, which are from the input called
    /// `name`, are the last that can bring them columns.
    ///
    /// # Errors
    ///
    /// An output cannot hold its columns.
    pub fn encoders(&mut self, first: &Batch, name: &str) -> io::Result<Vec<Encoder>> {
        self.foresee(first, name)?;
        self.writers.iter_mut().map(|writer| writer.encoder().cloned()).collect()
    }

    /// Makes room for the columns of `batch`, which is from the input called `name`.
    ///
    /// # Errors
    ///
    /// An output cannot hold them.
    pub fn foresee(&mut self, batch: &Batch, name: &str) -> io::Result<()> {
        for writer in &mut self.writers {
            writer.foresee_header(batch).map_err(|it| lost(&it, name, &self.policy))?;
            for record in batch.records() {
                writer
                    .foresee(&Row::of(record))
                    .map_err(|it| lost(&it, &place(name, record), &self.policy))?;
            }
        }
        Ok(())
    }
}

impl<S: Stream> Post for Ledger<S> {
    /// Takes the next piece, and breaks if no more are wanted.
    fn send(&mut self, piece: Piece) -> ControlFlow<()> {
        if let Some((source, ties)) = piece.ties {
            if std::mem::replace(&mut self.ties.0, Arc::clone(&source)) != source {
                self.ties.1.end_source();
            }
            if let Err(loss) = self.ties.1.join(ties) {
                self.error = Some(lost(&loss, &self.ties.0, &self.policy));
                return ControlFlow::Break(());
            }
        }
        self.writers.iter_mut().for_each(|writer| writer.comment(&piece.head, &piece.foot));
        let mut filled = self.writers.iter_mut().zip(&piece.rows).filter(|it| !it.1.is_empty());
        // Whoever reads the output may be waiting for these rows.
        let written =
            filled.try_for_each(|(it, rows)| it.append(rows).and_then(|()| it.stream.flush()));
        if let Err(error) = written {
            self.error = Some(error);
            return ControlFlow::Break(());
        }
        let mut counts = self.totals.remarks;
        self.remarks.extend(piece.remarks.into_iter().filter(|remark| {
            counts[remark.severity as usize] += 1;
            remark.severity == Severity::Fatal
                || counts[remark.severity as usize] <= self.policy.remarks
        }));
        self.totals.add(&piece.totals);
        self.error = piece.loss;
        if piece.is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
