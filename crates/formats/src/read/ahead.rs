//! Reads the start of a source on trial, to settle what its first record cannot show.

use std::io::{self, Read};

use super::answers::Candidates;
use super::buffer::Buffer;
use super::{Chunk, Reader};
use crate::parse::survey;
use crate::{Notation, Options, RECORD_BYTES, ReadError, Record, START_LINES};

/// Most trials end within a few lines.
const BLOCK_BYTES: usize = 1 << 12;

impl<R: Read> Reader<R> {
    /// Finds the source's notation, and its column of answers and its habit if the options want them.
    pub(super) fn settle(&mut self) -> Result<Notation, ReadError> {
        let asked = Notation::of(&self.options).map_err(|it| ReadError::Refused(it.to_string()))?;
        let notation = survey::settle(&asked, |notation, tally| {
            let end = self.trial(&[], notation, &mut |record| {
                // A record that states its shape says nothing of the records before it.
                let is_stated = record.notation().is_stated;
                if is_stated && tally.records > 0 {
                    return false;
                }
                tally.add(record.puzzle().map_err(|fault| &fault.cause), notation) && !is_stated
            });
            tally.has_grids |= matches!(end, Err(ReadError::Column(..)));
        });
        if self.options.is_marking && self.options.solution_column.is_none() {
            let mut candidates = Candidates::default();
            // The reading proper meets any error again, in its place.
            let _ = self.trial(&[], &notation, &mut |record| candidates.add(record));
            self.options.solution_column = candidates.choose()?;
        }
        if self.options.keeps_comments {
            self.find_habit(&notation);
        }
        self.read_in(notation);
        Ok(notation)
    }

    /// Shows `visit` each record of `before` and of the unread text, until it returns false.
    pub(super) fn trial(
        &mut self,
        before: &[u8],
        notation: &Notation,
        visit: &mut dyn FnMut(Record<'_>) -> bool,
    ) -> Result<(), ReadError> {
        let start = Start { buffer: &mut self.buffer, offset: 0, lines: 0 };
        let start: &mut dyn Read = &mut before.chain(start);
        // The column to mark is yet to be chosen.
        let (options, layout, mut chunk) = (
            Options { is_marking: false, ..self.options.decoded() },
            self.layout.clone(),
            Chunk::default(),
        );
        let mut reader = Reader::start(start, options, layout, BLOCK_BYTES);
        reader.read_in(*notation);
        while reader.read(&mut chunk, 1)? && chunk.parse().records().all(&mut *visit) {}
        Ok(())
    }
}

/// The start of a source, which stays unread.
///
/// If the source goes on, it ends in an error, so that no record is read as if it were cut short.
struct Start<'a, R> {
    buffer: &'a mut Buffer<R>,
    offset: usize,
    lines: usize,
}

impl<R: Read> Read for Start<'_, R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let end = || io::Error::from(io::ErrorKind::UnexpectedEof);
        if self.offset == RECORD_BYTES || self.lines == START_LINES {
            return Err(end());
        }
        let more = |text: &[u8], is_last| (is_last || !text.is_empty()).then_some(());
        self.buffer.look((self.offset, RECORD_BYTES), more).ok_or_else(end)?;
        let text = &self.buffer.unread()[self.offset..];
        let mut text = &text[..text.len().min(out.len()).min(RECORD_BYTES - self.offset)];
        if let Some(last) = memchr::memchr_iter(b'\n', text).nth(START_LINES - self.lines - 1) {
            text = &text[..=last];
        }
        self.lines += bytecount::count(text, b'\n');
        self.offset += text.len();
        text.read(out)
    }
}
