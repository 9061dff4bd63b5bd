//! Reads the start of a source on trial, to settle what its first record cannot show.

use std::io::{self, Read};

use super::answers::Candidates;
use super::buffer::Buffer;
use super::chunk::Chunk;
use super::layout::Scanner;
use crate::batch::Record;
use crate::fault::ReadError;
use crate::limits::{RECORD_BYTES, START_LINES};
use crate::options::{Encoding, Options};
use crate::parse::notation::Notation;
use crate::parse::survey;

/// Most trials end within a few lines.
const BLOCK_BYTES: usize = 1 << 14;

/// A scanner with the source's notation, and its column of answers if the options want one.
pub(super) fn settle<R: Read>(
    buffer: &mut Buffer<R>,
    mut options: Options,
) -> Result<Scanner, ReadError> {
    let asked = Notation::of(&options).map_err(|cause| ReadError::Options(cause.to_string()))?;
    let notation = survey::settle(&asked, |notation, tally| {
        let end = trial(&mut Start::of(buffer), &options, notation, &mut |record| {
            // A record that states its shape says nothing of the records before it.
            let is_stated = record.notation().is_stated;
            if is_stated && !tally.is_empty() {
                return false;
            }
            tally.add(record.puzzle().map_err(|fault| &fault.cause), notation) && !is_stated
        });
        tally.has_grids |= matches!(end, Err(ReadError::Column(..)));
    });
    if options.is_marking && options.solution_column.is_none() {
        let mut candidates = Candidates::default();
        // The reading proper meets any error again, in its place.
        let _ = trial(&mut Start::of(buffer), &options, &notation, &mut |it| candidates.add(it));
        options.solution_column = candidates.choose()?;
    }
    Ok(Scanner::new(options, notation))
}

/// Shows `visit` each record until it returns false.
fn trial(
    start: &mut dyn Read,
    options: &Options,
    notation: &Notation,
    visit: &mut dyn FnMut(Record<'_>) -> bool,
) -> Result<(), ReadError> {
    let mut buffer = Buffer::new(start, Encoding::default(), BLOCK_BYTES);
    let (mut scanner, mut chunk) = (Scanner::new(options.clone(), *notation), Chunk::new());
    while scanner.read(&mut buffer, &mut chunk, 1)? && chunk.parse().records().all(&mut *visit) {}
    Ok(())
}

/// The start of a source, which stays unread.
///
/// If the source goes on, it ends in an error, so that no record is read as if it were cut short.
struct Start<'a, R> {
    buffer: &'a mut Buffer<R>,
    offset: usize,
    lines: usize,
}

impl<'a, R> Start<'a, R> {
    fn of(buffer: &'a mut Buffer<R>) -> Start<'a, R> {
        Start { buffer, offset: 0, lines: 0 }
    }
}

impl<R: Read> Read for Start<'_, R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let end = || io::Error::from(io::ErrorKind::UnexpectedEof);
        if self.offset == RECORD_BYTES || self.lines == START_LINES {
            return Err(end());
        }
        let text = self.buffer.peek(self.offset).ok_or_else(end)?;
        let mut text = &text[..text.len().min(out.len()).min(RECORD_BYTES - self.offset)];
        if let Some(last) = memchr::memchr_iter(b'\n', text).nth(START_LINES - self.lines - 1) {
            text = &text[..=last];
        }
        self.lines += memchr::memchr_iter(b'\n', text).count();
        self.offset += text.len();
        text.read(out)
    }
}
