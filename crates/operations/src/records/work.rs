//! One batch of records on its way through an operation.

use std::ops::ControlFlow;
use std::sync::Arc;

use ninefold_formats::{Batch, Encoder, Format};

use super::ledger::{Piece, lost};
use super::{Policy, Unreadable};

/// Output is sent on at this size, so that memory stays flat however much a batch writes.
const PIECE_BYTES: usize = 1 << 18;

/// It leaves room for the row that fills a piece, which would otherwise be copied to grow.
const PIECE_CAPACITY: usize = PIECE_BYTES + 4096;

/// The way from a [`Work`] to its [`Ledger`](super::Ledger). Each method breaks if the run is over.
pub trait Post {
    /// Passes `piece` on.
    fn send(&mut self, piece: Piece) -> ControlFlow<()>;

    /// Waits until all earlier batches are done.
    fn wait_for_turn(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// One batch. Answer it with one of its methods, and then [finish](Work::finish) it.
pub struct Work<'a> {
    /// The records, unreadable ones included.
    pub batch: &'a Batch,
    /// What messages call their input.
    pub source: &'a Arc<str>,
    pub(super) policy: Policy,
    /// That of the first output.
    pub format: Format,
    pub(super) encoders: Vec<Encoder>,
    pub(super) piece: Piece,
    /// Room for the fields that change in a record.
    pub(super) edits: Vec<(usize, String)>,
    /// How many records come before the one that is being answered, in all the inputs.
    pub ordinal: u64,
    /// Whether the run is over, so that more output would be in vain.
    pub is_stopped: bool,
    pub(super) post: &'a mut dyn Post,
}

impl<'a> Work<'a> {
    /// The work on `batch`, which has `ordinal` records of the run before it.
    pub fn new(
        (batch, source, ordinal): (&'a Batch, &'a Arc<str>, u64),
        policy: Policy,
        mut encoders: Vec<Encoder>,
        post: &'a mut dyn Post,
    ) -> Work<'a> {
        let mut piece = Piece { rows: vec![Vec::new(); encoders.len()], ..Piece::default() };
        if let [only] = piece.rows.as_mut_slice() {
            only.reserve(PIECE_CAPACITY.min(512 * batch.records().len()));
        }
        piece.totals.skipped_lines = batch.skipped_lines;
        let first = encoders.first();
        let is_passed = policy.uses_marks || first.is_some_and(Encoder::keeps_marks);
        piece.totals.ignores_marks = batch.has_spare_marks && !is_passed;
        piece.head.clone_from(&batch.head);
        piece.ties = first.and_then(|it| it.ties(batch)).map(|ties| (Arc::clone(source), ties));
        piece.loss = first.and_then(|it| it.loses(batch)).map(|it| lost(&it, source, &policy));
        let (is_stopped, edits) = (piece.loss.is_some(), Vec::new());
        encoders.iter_mut().for_each(|encoder| encoder.source = Arc::clone(source));
        let format = encoders.first().map_or(Format::Line, |it| it.format);
        Work { batch, source, policy, format, encoders, piece, edits, ordinal, is_stopped, post }
    }

    /// Whether `batch` can be answered before the outputs' columns are known, as it has no rows.
    pub fn is_idle(batch: &Batch, policy: &Policy) -> bool {
        let is_kept = policy.unreadable != Unreadable::Reported;
        batch.unkept.is_none()
            && !batch.ends_in_text
            && batch.records().all(|it| it.puzzle().is_err() && !is_kept)
    }

    /// Sends on what is left.
    pub fn finish(mut self) {
        self.piece.is_last = self.is_stopped;
        self.piece.foot.extend(self.batch.foot.chars().take_while(|_| !self.is_stopped));
        self.send();
    }

    /// Notes that the output with this index has more rows.
    #[inline(always)]
    pub(super) fn wrote(&mut self, output: usize) {
        self.piece.totals.has_results = true;
        if self.piece.rows[output].len() >= PIECE_BYTES && self.piece.loss.is_none() {
            self.send();
            self.piece.rows.resize(self.encoders.len(), Vec::new());
            self.piece.rows[output].reserve(PIECE_CAPACITY);
        }
    }

    #[cold]
    fn send(&mut self) {
        self.is_stopped |= self.post.send(std::mem::take(&mut self.piece)).is_break();
    }
}

ninefold_core::impl_debug!(Work<'_>, |work, f| f
    .debug_struct("Work")
    .field("source", work.source)
    .finish_non_exhaustive());
