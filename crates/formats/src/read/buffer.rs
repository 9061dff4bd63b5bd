//! Decoded text that has not been handed out yet, and where in the source it is.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, Read};
use std::ops::Range;

use super::decode::{Decoder, end_lines_at_lone_returns};
use crate::{Cause, Encoding, Fault, Flaw, LINE_BYTES, RECORD_BYTES, ReadError};

/// The most lines or records in a chunk, since a short one costs far more memory than its text.
pub(super) const CHUNK_RECORDS: usize = 1 << 13;

/// A read of this much stays in the cache. It is more than a pipe holds, so a source that fills it is a file.
pub(super) const BLOCK_BYTES: usize = 80 << 10;

pub(super) struct Buffer<R> {
    pub(super) source: Decoder<R>,
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    /// How many CRs after `end` are held back until it is known whether LF follows.
    held: usize,
    /// The position of each unread LF that was a lone CR.
    returns: VecDeque<u64>,
    /// An error that was met in looking ahead, and waits for the reading to get that far.
    error: Option<io::Error>,
    /// Whether some bytes could not be decoded.
    pub(super) has_replacements: bool,
    /// The line on which the unread text starts.
    pub(super) line: u64,
    /// How many characters of that line have been consumed.
    pub(super) indent: usize,
    /// How many bytes have been consumed.
    pub(super) position: u64,
}

/// Whole lines at the start of the unread text.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    pub(super) length: usize,
    /// How many line ends they have.
    pub(super) ends: usize,
}

impl<R: Read> Buffer<R> {
    /// A buffer that reads up to `block` bytes at once.
    pub(super) fn new(source: R, encoding: Encoding, block: usize) -> Buffer<R> {
        Buffer {
            source: Decoder::new(source, encoding, block),
            // Zeroed pages cost nothing until they are used, and most of these never are.
            bytes: vec![0; 12 * block],
            start: 0,
            end: 0,
            held: 0,
            returns: VecDeque::new(),
            error: None,
            has_replacements: false,
            line: 1,
            indent: 0,
            position: 0,
        }
    }

    pub(super) fn unread(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    /// The first `length` unread bytes, or as many as there are.
    pub(super) fn text(&self, length: usize) -> Cow<'_, str> {
        let bytes = &self.unread()[..length.min(self.end - self.start)];
        str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
    }

    pub(super) fn consume(&mut self, length: usize) {
        let bytes = &self.bytes[self.start..self.start + length];
        let last_line = memchr::memrchr(b'\n', bytes).map_or(bytes, |index| {
            self.line += bytecount::count(bytes, b'\n') as u64;
            self.indent = 0;
            &bytes[index + 1..]
        });
        self.indent += last_line.iter().filter(|&&byte| !(0x80..0xc0).contains(&byte)).count();
        self.advance(length);
    }

    /// Consumes lines that have been counted already.
    pub(super) fn consume_lines(&mut self, lines: Lines) {
        (self.line, self.indent) = (self.line + lines.ends as u64, 0);
        self.advance(lines.length);
    }

    /// Consumes `lines`, and says where in `block` they now are. Whichever is shorter is copied:
    /// they, or the rest, which then carries on in the memory that `block` had.
    pub(super) fn hand_over(&mut self, lines: Lines, block: &mut Vec<u8>) -> Range<usize> {
        let taken = self.start..self.start + lines.length;
        let rest = taken.end..self.end + self.held;
        self.consume_lines(lines);
        let mut copy = |part: Range<usize>| {
            block.resize(block.len().max(part.len()), 0);
            block[..part.len()].copy_from_slice(&self.bytes[part]);
        };
        if taken.len() <= rest.len() {
            copy(taken);
            return 0..lines.length;
        }
        copy(rest);
        std::mem::swap(&mut self.bytes, block);
        (self.start, self.end) = (0, self.end - self.start);
        taken
    }

    fn advance(&mut self, length: usize) {
        self.start += length;
        self.position += length as u64;
        while self.returns.front().is_some_and(|&position| position < self.position) {
            self.returns.pop_front();
        }
    }

    /// Where the unread text had a lone CR, before `length`.
    pub(super) fn returns_before(&self, length: usize) -> impl Iterator<Item = usize> {
        let offsets = self.returns.iter().map(|position| (position - self.position) as usize);
        offsets.take_while(move |&offset| offset < length)
    }

    /// Why reading stops at `flaw`: an error that has cut the text short, or else the flaw itself.
    pub(super) fn stop(&mut self, flaw: Flaw) -> ReadError {
        self.error.take().map_or_else(|| ReadError::Stopped(self.locate(flaw)), ReadError::Io)
    }

    /// The fault, given that `flaw` is in the unread text.
    pub(super) fn locate(&self, flaw: Flaw) -> Fault {
        let text = self.text(flaw.span.start + 400);
        flaw.locate(self.line, &text).indented(self.line, self.indent)
    }

    /// Reads until `scan` finds something in the text after `from`, or that is longer than `most`,
    /// or there is an error, which then waits.
    ///
    /// `scan` gives none if it needs more, and is told whether its text is the last. It never sees
    /// more than `most` and a byte, so the outcome does not depend on how the source was cut into reads.
    pub(super) fn look<T>(
        &mut self,
        (from, most): (usize, usize),
        mut scan: impl FnMut(&[u8], bool) -> Option<T>,
    ) -> Option<T> {
        let mut wanted = 0;
        loop {
            let rest = &self.unread()[from..];
            let (length, is_last) = (rest.len(), self.source.is_exhausted());
            let is_over = length > most || is_last || self.error.is_some();
            if is_over || length >= wanted {
                let found = scan(&rest[..length.min(most + 1)], is_last && length <= most);
                if found.is_some() || is_over {
                    return found;
                }
                // To scan a long text again after every read would take quadratic time.
                wanted = if length > RECORD_BYTES { length + length / 2 } else { length + 1 };
            }
            self.error = self.fill().err();
        }
    }

    /// The same within a record's length, and with the error.
    pub(super) fn scan<T>(
        &mut self,
        from: usize,
        scan: impl FnMut(&[u8], bool) -> Option<T>,
    ) -> io::Result<Option<T>> {
        let found = self.look((from, RECORD_BYTES), scan);
        let is_cut = found.is_none() && self.unread().len() - from <= RECORD_BYTES;
        self.error.take_if(|_| is_cut).map_or(Ok(found), Err)
    }

    /// The length of the next line with its line end, unless it is too long. It is 0 at the end.
    pub(super) fn next_line(&mut self) -> io::Result<Option<usize>> {
        self.scan(0, line_length)
    }

    /// The whole lines that are at hand within `budget`, but at least the `first` bytes.
    pub(super) fn lines_within(&self, budget: usize, first: usize) -> Lines {
        let block = &self.unread()[..budget.max(first).min(self.end - self.start)];
        let mut ends = memchr::memchr_iter(b'\n', block);
        let count = bytecount::count(block, b'\n');
        let last =
            if count > CHUNK_RECORDS { ends.nth(CHUNK_RECORDS - 1) } else { ends.next_back() };
        Lines { length: last.map_or(first, |index| index + 1), ends: count.min(CHUNK_RECORDS) }
    }

    /// Skips a line that is too long, and returns its fault.
    pub(super) fn skip_long_line(&mut self) -> Result<Fault, ReadError> {
        let fault = self.locate(Cause::TooLong.at(0..1));
        let limit = self.position + LINE_BYTES as u64;
        while self.position < limit {
            if let Some(length) = self.next_line()? {
                self.consume(length);
                return Ok(fault);
            }
            self.consume(RECORD_BYTES);
        }
        Err(ReadError::Stopped(fault))
    }

    /// Reads on for as long as the source has whole blocks ready, and they fit in `budget`.
    pub(super) fn top_up(&mut self, budget: usize) {
        let most = budget.checked_sub(BLOCK_BYTES);
        while self.source.has_more && self.error.is_none() && Some(self.unread().len()) <= most {
            self.error = self.fill().err();
        }
    }

    fn fill(&mut self) -> io::Result<()> {
        if self.start > 0 {
            self.bytes.copy_within(self.start..self.end + self.held, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        let filled = self.end + self.held;
        if self.bytes.len() < filled + self.source.room() {
            // Resizing would write its zeros, and so use every page.
            let old =
                std::mem::replace(&mut self.bytes, vec![0; 2 * filled + 4 * self.source.room()]);
            self.bytes[..filled].copy_from_slice(&old[..filled]);
        }
        let (length, has_replacements) = match self.source.read(&mut self.bytes[filled..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            decoded => decoded?,
        };
        let (old, new) = self.bytes[..filled + length].split_at_mut(self.end);
        let position = self.position + old.len() as u64;
        let turned = |index| self.returns.push_back(position + index as u64);
        let held = end_lines_at_lone_returns(new, turned);
        self.has_replacements |= has_replacements;
        self.held = if self.source.is_exhausted() { 0 } else { held };
        self.end += new.len() - self.held;
        Ok(())
    }
}

pub(super) fn line_length(bytes: &[u8], is_last: bool) -> Option<usize> {
    memchr::memchr(b'\n', bytes).map(|index| index + 1).or(is_last.then_some(bytes.len()))
}
