//! The loop itself, and the means to answer each record.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;

use ninefold_core::GridRef;
use ninefold_formats::{Fault, Field, Format, Loss, Record, Row};

use super::Unreadable;
use super::ledger::{Remark, Severity, lost, place};
use super::work::Work;
use crate::{Answer, Input, Operation, Outcome, Workspace};

/// One readable record, and the means to answer it with any amount of output.
#[derive(Debug)]
pub struct Reply<'w, 'a> {
    /// The batch that it is from.
    pub work: &'w mut Work<'a>,
    /// The record, with its other fields.
    pub record: Record<'a>,
}

impl<'a> Work<'a> {
    /// Calls `answer` for each puzzle.
    pub fn each(&mut self, mut answer: impl FnMut(&mut Reply)) {
        self.zip(self.batch.records(), std::iter::repeat(()), |reply, ()| answer(reply));
    }

    /// Calls `answer` for each puzzle, with what `operation` makes of it. Puzzles that the
    /// operation does not take are treated as unreadable.
    #[inline]
    pub fn operate<O: Operation>(
        &mut self,
        operation: &O,
        workspace: &mut Workspace,
        mut answer: impl FnMut(&mut Reply, O::Output),
    ) {
        for (records, puzzles) in self.batch.runs() {
            let answers = self.answers(records.clone());
            let input = Input::from(puzzles).with_answers(&answers);
            match operation.takes(puzzles).map(|()| operation.each(input, workspace)) {
                Ok(results) if self.policy.is_ordered => {
                    let results = Vec::from_iter(results);
                    // If an earlier batch has stopped the run, this gets no replies.
                    self.is_stopped |= self.post.wait_for_turn().is_break();
                    self.zip(records, results, &mut answer);
                }
                Ok(results) => self.zip(records, results, &mut answer),
                Err(why) => self.visit(records, |reply| reply.unreadable(&why.to_string(), None)),
            }
        }
    }

    /// Calls `answer` for each puzzle among `records`, with the result that belongs to it.
    #[inline]
    pub fn zip<T>(
        &mut self,
        records: impl Iterator<Item = Record<'a>>,
        results: impl IntoIterator<Item = T>,
        mut answer: impl FnMut(&mut Reply, T),
    ) {
        let mut results = results.into_iter();
        self.visit(records, |reply| match results.next() {
            Some(result) => answer(reply, result),
            // Only an operation that was cancelled has too few.
            None => reply.stop(),
        });
    }

    #[inline(always)]
    fn visit(
        &mut self,
        records: impl Iterator<Item = Record<'a>>,
        mut answer: impl FnMut(&mut Reply),
    ) {
        let has_paragraphs = self.policy.has_paragraphs && self.format == Format::Line;
        for record in records {
            if self.is_stopped {
                break;
            }
            self.piece.totals.records += 1;
            if has_paragraphs && self.ordinal > 0 {
                self.piece.rows[0].push(b'\n');
            }
            let advised = self.policy.advised;
            let reply = &mut Reply { work: self, record };
            match record.puzzle() {
                Ok(_) => answer(reply),
                Err(fault) => reply.unreadable(&advised(fault, fault.advice()), Some(fault)),
            }
            self.ordinal += 1;
        }
    }

    /// The stored answer of each readable record, if the work has a use for them.
    fn answers(&self, records: impl Iterator<Item = Record<'a>> + Clone) -> Vec<Answer> {
        let readable = records.filter(|record| record.puzzle().is_ok());
        let has_any = self.policy.uses_answers && readable.clone().any(Record::has_answer_column);
        if has_any { readable.map(Answer::of).collect() } else { Vec::new() }
    }
}

/// It takes what it would [print](Reply::print), and fails once the run is over.
impl Write for Reply<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.work.piece.rows[0].extend_from_slice(bytes);
        self.work.wrote(0);
        Ok(if self.work.is_stopped { 0 } else { bytes.len() })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<'a> Reply<'_, 'a> {
    /// The puzzle.
    #[inline]
    pub fn puzzle(&self) -> GridRef<'a> {
        self.record.puzzle().expect("only a readable record gets a reply")
    }

    /// The record as it came, to build on and [write](Reply::write).
    #[inline]
    pub fn row(&self) -> Row<'a> {
        Row::of(self.record)
    }

    /// Writes `row` to the first output.
    #[inline]
    pub fn write(&mut self, row: Row) {
        self.write_to(0, row);
    }

    /// Writes the record's fields, and then those of `outcome`.
    #[inline]
    pub fn write_fields(&mut self, outcome: &impl Outcome) {
        self.write(Row { values: outcome.values(self.record.line()).as_ref(), ..self.row() });
    }

    /// Writes `row` to the output with this index.
    #[inline]
    pub fn write_to(&mut self, output: usize, row: Row) {
        self.encode(output, &row);
        self.work.wrote(output);
    }

    /// Gives `keep` the bytes of `row`, for the first output's writer to append after the run.
    pub fn hold<T>(&mut self, row: Row, keep: impl FnOnce(&[u8]) -> T) -> T {
        let start = self.encode(0, &row);
        let kept = keep(&self.work.piece.rows[0][start..]);
        self.work.piece.rows[0].truncate(start);
        self.counts_as_result();
        kept
    }

    /// Appends `row` to the rows for an output, and says where it starts.
    #[inline]
    fn encode(&mut self, output: usize, row: &Row) -> usize {
        let (encoder, rows) = (&mut self.work.encoders[output], &mut self.work.piece.rows[output]);
        let start = rows.len();
        if let Err(loss) = encoder.write(rows, row) {
            rows.truncate(start);
            self.lose(&loss);
        }
        start
    }

    /// Ends the run, since this record cannot be written as it is.
    #[cold]
    pub(super) fn lose(&mut self, loss: &Loss) {
        let place = place(self.work.source, self.record);
        self.work.piece.loss = Some(lost(loss, &place, &self.work.policy));
        self.stop();
    }

    /// Writes `text` as it is, to a first output that has no fields.
    pub fn print(&mut self, text: impl Display) {
        write!(self.work.piece.rows[0], "{text}").expect("writing to memory cannot fail");
        self.work.wrote(0);
    }

    /// Counts the record under `label` in the [totals](super::Totals).
    #[inline]
    pub fn tally(&mut self, label: &'static str) {
        self.work.piece.totals.tally(label, 1);
    }

    /// Says why the record gets no answer, and counts that as a failure.
    #[cold]
    pub fn fail(&mut self, reason: impl Display) {
        self.fail_silently();
        self.remark(Severity::Error, &reason, None);
    }

    /// What `result` holds. An error is a [failure](Reply::fail), and is tallied as `refused`.
    pub fn accept<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|reason| self.fail(reason)).inspect_err(|()| self.tally("refused")).ok()
    }

    /// Counts a failure, where the output itself says why.
    pub fn fail_silently(&mut self) {
        self.work.piece.totals.has_failure = true;
    }

    /// Remarks on a record that does get its answer.
    pub fn warn(&mut self, remark: impl Display) {
        self.remark(Severity::Warning, &remark, None);
    }

    /// Says that the record has been dealt with, even if nothing is written for it.
    pub fn counts_as_result(&mut self) {
        self.work.piece.totals.has_results = true;
    }

    /// Makes this the last record of the run. Nothing that comes after it is written or counted.
    pub fn stop(&mut self) {
        self.work.is_stopped = true;
    }

    fn remark(&mut self, severity: Severity, text: &dyn Display, fault: Option<&Fault>) {
        let (line, source) =
            (Some(fault.map_or(self.record.line(), |it| it.line)), self.work.source);
        let Work { piece, policy, .. } = &mut *self.work;
        piece.totals.remarks[severity as usize] += 1;
        if piece.totals.remarks(severity) <= policy.remarks {
            let (source, text, fault) = (Arc::clone(source), text.to_string(), fault.cloned());
            piece.remarks.push(Remark { severity, source, line, text, fault });
        }
    }

    /// Answers a record that has a `fault`, or else a size that the work does not take.
    #[cold]
    fn unreadable(&mut self, cause: &str, fault: Option<&Fault>) {
        self.tally(Field::UNREADABLE);
        self.fail_silently();
        let mut note = Field::UNREADABLE.to_owned();
        if self.work.policy.unreadable == Unreadable::Listed {
            let column = fault.filter(|fault| !fault.excerpt.is_empty()).map(|it| it.column);
            note += &column.map_or(format!(": {cause}"), |at| format!(": {cause} (column {at})"));
            if !self.work.format.has_fields() {
                let line = fault.map_or(self.record.line(), |fault| fault.line);
                note = format!("{}:{line}: {note}", self.work.source);
            }
        } else {
            self.remark(Severity::Error, &cause, fault);
        }
        match (self.work.policy.unreadable, self.work.format) {
            (Unreadable::Reported, _) => {}
            (Unreadable::Listed, Format::Line) => self.print(format_args!("{note}\n")),
            _ => {
                let fields = self.work.encoders[0].results.iter();
                let values =
                    Vec::from_iter(fields.map(|it| it.if_unreadable(self.record.line(), &note)));
                self.write(Row { note: &note, values: &values, ..self.row() });
            }
        }
    }
}
