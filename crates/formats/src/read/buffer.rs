//! Decoded text that has not been handed out yet, and where in the source it is.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::fault::{Cause, Flaw};
use crate::limits::{RECORD_BYTES, SKIPPED_BYTES};
use crate::{Fault, ReadError};

/// The most that one read asks for, and so the most that a chunk of short records has.
pub(super) const BLOCK_BYTES: usize = 1 << 19;

/// The most lines or records in a chunk, since a short one costs far more memory than its text.
pub(super) const CHUNK_RECORDS: usize = 1 << 13;

const PAGE_BYTES: usize = 4096;

pub(super) struct Buffer<R> {
    source: DecodeReaderBytes<Fused<R>, MidPage>,
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    /// How many CRs after `end` are held back until it is known whether LF follows.
    held: usize,
    is_exhausted: bool,
    /// The line on which the unread text starts.
    pub(super) line: u64,
    /// How many characters of that line have been consumed.
    pub(super) indent: usize,
    /// How many bytes have been consumed.
    pub(super) position: u64,
}

/// A source that is not read again once it has ended. A terminal would wait for a second Ctrl-D.
struct Fused<R>(Option<R>);

impl<R: Read> Read for Fused<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.as_mut().map_or(Ok(0), |source| source.read(buffer))?;
        self.0.take_if(|_| length == 0 && !buffer.is_empty());
        Ok(length)
    }
}

/// A block that starts in the middle of a page.
///
/// A large allocation starts 16 bytes into one, and AMD's Zen 3 copies a file's pages to such an
/// address four times more slowly.
struct MidPage(Vec<u8>);

impl AsMut<[u8]> for MidPage {
    fn as_mut(&mut self) -> &mut [u8] {
        let start = (PAGE_BYTES / 2).wrapping_sub(self.0.as_ptr().addr()) % PAGE_BYTES;
        &mut self.0[start..][..BLOCK_BYTES]
    }
}

/// What a scanner makes of the text so far.
pub(super) enum Scan<T> {
    Found(T),
    NeedsMore,
}

impl<R: Read> Buffer<R> {
    pub(super) fn new(source: R) -> Buffer<R> {
        let source = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build_with_buffer(Fused(Some(source)), MidPage(vec![0; BLOCK_BYTES + PAGE_BYTES]))
            .expect("the buffer holds more than one character");
        let bytes = vec![0; 2 * BLOCK_BYTES];
        Buffer {
            source,
            bytes,
            start: 0,
            end: 0,
            held: 0,
            is_exhausted: false,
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
            self.line += memchr::memchr_iter(b'\n', bytes).count() as u64;
            self.indent = 0;
            &bytes[index + 1..]
        });
        self.indent += last_line.iter().filter(|&&byte| !(0x80..0xc0).contains(&byte)).count();
        self.start += length;
        self.position += length as u64;
    }

    /// The fault, given that `flaw` is in the unread text.
    pub(super) fn locate(&self, flaw: Flaw) -> Fault {
        let text = self.text(flaw.span.start + 400);
        flaw.locate(self.line, &text).indented(self.line, self.indent)
    }

    /// Reads until `scan` finds something in the text after `from`, or that is longer than a record.
    ///
    /// `scan` is told whether its text is the last, and must then decide. It never sees more than
    /// a record's worth, so the outcome does not depend on how the source was cut into reads.
    pub(super) fn scan<T>(
        &mut self,
        from: usize,
        mut scan: impl FnMut(&[u8], bool) -> Scan<T>,
    ) -> io::Result<Option<T>> {
        loop {
            let rest = &self.unread()[from..];
            let is_overlong = rest.len() > RECORD_BYTES;
            let visible = if is_overlong { &rest[..=RECORD_BYTES] } else { rest };
            match scan(visible, self.is_exhausted && !is_overlong) {
                Scan::Found(found) => return Ok(Some(found)),
                Scan::NeedsMore if is_overlong || self.is_exhausted => return Ok(None),
                Scan::NeedsMore => self.fill()?,
            }
        }
    }

    /// The length of the next line with its line end, unless it is too long. It is 0 at the end.
    pub(super) fn next_line(&mut self) -> io::Result<Option<usize>> {
        self.scan(0, line_length)
    }

    /// The length of the whole lines that are at hand within `budget`, but at least `first`.
    pub(super) fn lines_within(&self, budget: usize, first: usize) -> usize {
        let block = &self.unread()[..budget.min(self.end - self.start)];
        let mut ends = memchr::memchr_iter(b'\n', block);
        let last = if ends.clone().count() > CHUNK_RECORDS {
            ends.nth(CHUNK_RECORDS - 1)
        } else {
            ends.next_back()
        };
        last.map_or(first, |index| first.max(index + 1))
    }

    /// Skips a line that is too long, and returns its fault.
    pub(super) fn skip_long_line(&mut self) -> Result<Fault, ReadError> {
        let fault = self.locate(Cause::TooLong.at(0..1));
        let limit = self.position + SKIPPED_BYTES as u64;
        while self.position < limit {
            if let Some(length) = self.next_line()? {
                self.consume(length);
                return Ok(fault);
            }
            self.consume(RECORD_BYTES);
        }
        Err(ReadError::Stopped(fault))
    }

    /// Reads once, so that it never waits for more than the source has to give.
    fn fill(&mut self) -> io::Result<()> {
        if self.bytes.len() - (self.end + self.held) < BLOCK_BYTES {
            self.bytes.copy_within(self.start..self.end + self.held, 0);
            (self.start, self.end) = (0, self.end - self.start);
            self.bytes.resize(self.bytes.len().max(self.end + self.held + BLOCK_BYTES), 0);
        }
        let length = match self.source.read(&mut self.bytes[self.end + self.held..][..BLOCK_BYTES])
        {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            length => length?,
        };
        self.is_exhausted = length == 0;
        let new = &mut self.bytes[self.end..][..self.held + length];
        self.held = if self.is_exhausted { 0 } else { end_lines_at_lone_returns(new) };
        self.end += new.len() - self.held;
        Ok(())
    }
}

pub(super) fn line_length(bytes: &[u8], is_last: bool) -> Scan<usize> {
    match memchr::memchr(b'\n', bytes) {
        Some(index) => Scan::Found(index + 1),
        None if is_last => Scan::Found(bytes.len()),
        None => Scan::NeedsMore,
    }
}

/// Turns a CR that ends a line by itself, as in Excel's "CSV (Macintosh)", into LF.
///
/// Returns how many CRs at the end are undecided. Python on Windows can write two before LF.
fn end_lines_at_lone_returns(bytes: &mut [u8]) -> usize {
    let mut from = 0;
    while let Some(found) = memchr::memchr(b'\r', &bytes[from..]) {
        from += found + 1;
        match bytes[from..] {
            [] | [b'\r'] => return bytes.len() - from + 1,
            [b'\n', ..] | [b'\r', b'\n', ..] => {}
            _ => bytes[from - 1] = b'\n',
        }
    }
    0
}
