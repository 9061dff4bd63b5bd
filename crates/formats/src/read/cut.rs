//! What each layout needs to cut the next chunk off the buffer.
//!
//! A cutter waits for input only while its chunk is empty, so a lone record is answered at once.

use std::io::Read;

use super::Layout;
use super::buffer::{Buffer, CHUNK_RECORDS, Lines, line_length};
use super::chunk::Chunk;
use crate::{LINE_BYTES, RECORD_BYTES, ReadError};

/// How the source goes on.
pub(super) enum Flow {
    More,
    /// In another layout.
    Turn(Layout),
    End,
}

pub(super) struct Cutter<'a, R> {
    pub(super) buffer: &'a mut Buffer<R>,
    pub(super) chunk: &'a mut Chunk,
    /// About how many bytes the chunk should have.
    pub(super) budget: usize,
}

impl<R: Read> Cutter<'_, R> {
    /// Cuts where every line is a record.
    pub(super) fn lines(&mut self) -> Result<Flow, ReadError> {
        let (first, buffer) = (self.buffer.next_line()?, &mut *self.buffer);
        let longer = || buffer.look((0, LINE_BYTES), line_length);
        let Some(first @ 1..) = first.or_else(longer) else { return self.no_line() };
        let lines = self.rows(first);
        self.take_lines(lines);
        Ok(Flow::More)
    }

    /// The lines within the budget, but at least the `first` bytes. If they end in comments, they go
    /// on to the record that those are above.
    pub(super) fn rows(&mut self, first: usize) -> Lines {
        let mut lines = self.buffer.lines_within(self.budget, first);
        let is_open = |text: &[u8]| {
            let text = text.trim_ascii_end();
            matches!(text[memchr::memrchr(b'\n', text).map_or(0, |it| it + 1)..], [b'#' | b'%', ..])
        };
        // Every row may start as a comment does.
        let most = lines.length + Chunk::MAX_BYTES / 8;
        while lines.length < most
            && is_open(&self.buffer.unread()[..lines.length])
            && let Some(more @ 1..) = self.buffer.look((lines.length, RECORD_BYTES), line_length)
        {
            lines = Lines { length: lines.length + more, ends: lines.ends + 1 };
        }
        lines
    }

    /// Fills the chunk with whole lines.
    pub(super) fn take_lines(&mut self, lines: Lines) {
        self.chunk.first_line = self.buffer.line;
        self.chunk.text = self.buffer.hand_over(lines, &mut self.chunk.block);
    }

    /// Deals with there being no next line to take: the source has ended, or the line is too long.
    pub(super) fn no_line(&mut self) -> Result<Flow, ReadError> {
        if self.buffer.unread().is_empty() {
            return Ok(Flow::End);
        }
        let fault = self.buffer.skip_long_line()?;
        self.chunk.batch.refuse(fault);
        Ok(Flow::More)
    }

    pub(super) fn has_room(&self) -> bool {
        self.chunk.text.len() < self.budget && self.chunk.frames.len() < CHUNK_RECORDS
    }

    /// What `scan` finds within a record's length. It reads more only for an empty chunk.
    pub(super) fn look<T>(&mut self, scan: impl Fn(&[u8], bool) -> Option<T>) -> Option<T> {
        if self.chunk.is_empty() {
            return self.buffer.look((0, RECORD_BYTES), scan);
        }
        let bytes = self.buffer.unread();
        scan(&bytes[..bytes.len().min(RECORD_BYTES)], false)
    }
}
