//! What a command sees of a run: a batch of puzzles, and a reply to fill in for each.

use std::fmt::Display;
use std::io::Write;

use ninefold_core::Grid;
use ninefold_formats::{Batch, Fault, Format, Record, Row, Value, Writer};
use ninefold_runner::pipeline::Outlet;

use super::relay::Leg;
use super::sink::Piece;
use super::{Manner, Unreadable};
use crate::shell::Exit;
use crate::shell::problems::Severity;
use crate::shell::totals::UNREADABLE;

/// A worker sends its output on at this size, so that memory stays flat however much it writes.
const PIECE_BYTES: usize = 1 << 18;

/// It leaves room for the row that fills a piece, which would otherwise be copied to grow.
const PIECE_CAPACITY: usize = PIECE_BYTES + 4096;

/// One batch of puzzles. End with [`Work::each`] or [`Work::zip`], which send the replies.
pub(crate) struct Work<'a> {
    batch: &'a Batch,
    source: &'a str,
    first_ordinal: u64,
    manner: Manner,
    writer: Writer,
    piece: Piece,
    outlet: &'a Outlet<'a, Piece>,
}

impl<'a> Work<'a> {
    pub(super) fn new(
        batch: &'a Batch,
        source: &'a str,
        leg: Leg,
        manner: Manner,
        outlet: &'a Outlet<'a, Piece>,
    ) -> Work<'a> {
        let mut piece = Piece::default();
        piece.totals.records = batch.records().len() as u64;
        piece.ignored_marks = batch.has_marks() && !manner.uses_marks;
        let baton = leg.run(batch, &mut piece.bytes);
        piece.bytes.reserve(PIECE_CAPACITY.min(512 * batch.records().len()));
        Work {
            batch,
            source,
            first_ordinal: baton.records,
            manner,
            writer: baton.writer,
            piece,
            outlet,
        }
    }

    /// The readable puzzles, in order.
    pub(crate) fn puzzles(&self) -> &'a [Grid] {
        self.batch.puzzles()
    }

    /// Waits until all earlier batches are done, so that the rest of this one happens in order.
    pub(crate) fn wait_for_turn(&self) {
        let _ = self.outlet.wait_for_turn();
    }

    /// Calls `answer` for each puzzle.
    pub(crate) fn each(self, mut answer: impl FnMut(&mut Reply)) {
        self.zip(std::iter::repeat(()), |reply, ()| answer(reply));
    }

    /// Calls `answer` for each puzzle, with the result that belongs to it.
    pub(crate) fn zip<T>(
        mut self,
        results: impl IntoIterator<Item = T>,
        mut answer: impl FnMut(&mut Reply, T),
    ) {
        let mut results = results.into_iter();
        for (record, ordinal) in self.batch.records().zip(self.first_ordinal..) {
            if self.manner.has_paragraphs && ordinal > 0 {
                self.piece.bytes.push(b'\n');
            }
            match record.puzzle() {
                Ok(puzzle) => {
                    let result = results.next().expect("every puzzle has a result");
                    answer(&mut Reply { work: &mut self, record, puzzle, ordinal }, result);
                }
                Err(fault) => self.unreadable(record, fault),
            }
        }
        self.send();
    }

    #[cold]
    fn unreadable(&mut self, record: Record, fault: &Fault) {
        self.piece.totals.tally(UNREADABLE, 1);
        self.piece.totals.worsen(Exit::Failure);
        match self.manner.unreadable {
            Unreadable::Reported => self.piece.problems.unreadable(self.source, fault),
            Unreadable::Kept => {
                self.piece.problems.unreadable(self.source, fault);
                self.write_unreadable(record, UNREADABLE);
            }
            Unreadable::Listed => {
                let finding = match fault.excerpt() {
                    "" => format!("{UNREADABLE}: {fault}"),
                    _ => format!("{UNREADABLE}: {fault} (column {})", fault.column()),
                };
                let located = format!("{}:{}: {finding}", self.source, fault.line());
                match self.writer.format() {
                    Format::Line => self.print(format_args!("{located}\n")),
                    Format::Grid => self.write_unreadable(record, &located),
                    _ => self.write_unreadable(record, &finding),
                }
            }
        }
    }

    fn write_unreadable(&mut self, record: Record, note: &str) {
        let value = |&field| match field {
            "status" => UNREADABLE.into(),
            "line" => record.line().into(),
            "finding" => note.into(),
            _ => Value::Missing,
        };
        let values: Vec<Value> = self.manner.fields.iter().map(value).collect();
        self.write(record, &Row::of(record).note(note).values(&values));
    }

    #[inline]
    fn has_fields(&self) -> bool {
        matches!(self.writer.format(), Format::Csv | Format::Jsonl)
    }

    #[inline]
    fn write(&mut self, record: Record, row: &Row) {
        if let Err(new_column) = self.writer.write(&mut self.piece.bytes, row) {
            self.piece.problems.add(Severity::Error, self.source, record.line(), new_column);
            self.piece.totals.worsen(Exit::Failure);
        }
        self.after_result();
    }

    fn print(&mut self, text: impl Display) {
        write!(self.piece.bytes, "{text}").expect("writing to memory cannot fail");
        self.after_result();
    }

    #[inline]
    fn after_result(&mut self) {
        self.piece.has_results = true;
        if self.piece.bytes.len() >= PIECE_BYTES {
            self.send();
            self.piece.bytes.reserve(PIECE_CAPACITY);
        }
    }

    fn send(&mut self) {
        let piece = std::mem::take(&mut self.piece);
        let bytes = piece.bytes.capacity();
        // The sink never stops the run: if it cannot write, it ends the process.
        let _ = self.outlet.send(piece, bytes);
    }
}

/// One readable record, and the means to answer it with any amount of output.
pub(crate) struct Reply<'w, 'a> {
    work: &'w mut Work<'a>,
    record: Record<'a>,
    puzzle: &'a Grid,
    ordinal: u64,
}

impl<'a> Reply<'_, 'a> {
    pub(crate) fn puzzle(&self) -> &'a Grid {
        self.puzzle
    }

    pub(crate) fn record(&self) -> Record<'a> {
        self.record
    }

    /// What messages call the input.
    pub(crate) fn source(&self) -> &'a str {
        self.work.source
    }

    pub(crate) fn line(&self) -> u64 {
        self.record.line()
    }

    /// How many records come before this one, in all the inputs.
    pub(crate) fn ordinal(&self) -> u64 {
        self.ordinal
    }

    pub(crate) fn format(&self) -> Format {
        self.work.writer.format()
    }

    /// Whether the format writes a row's values, rather than its grid and note.
    pub(crate) fn has_fields(&self) -> bool {
        self.work.has_fields()
    }

    pub(crate) fn is_colored(&self) -> bool {
        self.work.manner.is_colored
    }

    /// The record as it came, to build on and [write](Reply::write).
    pub(crate) fn row(&self) -> Row<'a> {
        Row::of(self.record)
    }

    #[inline]
    pub(crate) fn write(&mut self, row: Row) {
        self.work.write(self.record, &row);
    }

    /// Writes `text` as it is.
    pub(crate) fn print(&mut self, text: impl Display) {
        self.work.print(text);
    }

    /// Counts the record under `label` in the [totals](crate::shell::Totals).
    #[inline]
    pub(crate) fn tally(&mut self, label: &'static str) {
        self.work.piece.totals.tally(label, 1);
    }

    /// Says on standard error why the record gets no answer, and makes the exit status 1.
    pub(crate) fn fail(&mut self, reason: impl Display) {
        self.work.piece.problems.add(Severity::Error, self.work.source, self.record.line(), reason);
        self.fail_silently();
    }

    /// Remarks on a record that does get its answer.
    pub(crate) fn warn(&mut self, remark: impl Display) {
        self.work.piece.problems.add(
            Severity::Warning,
            self.work.source,
            self.record.line(),
            remark,
        );
    }

    /// Makes the exit status 1, where the output itself says why.
    pub(crate) fn fail_silently(&mut self) {
        self.work.piece.totals.worsen(Exit::Failure);
    }
}
