//! Cuts the next chunk off the buffer, in each layout.
//!
//! A cutter waits for input only while its chunk is empty, so a lone record is answered at once.

use std::io::Read;

use super::buffer::{Buffer, Lines};
use super::chunk::{Chunk, Parser};
use super::json::{Step, Walk};
use super::table::Table;
use super::text;
use crate::cause::Cause;
use crate::fault::ReadError;
use crate::limits::RECORD_BYTES;
use crate::options::Options;

/// How many lines back from the end of a block a place to cut free text is sought.
const LINES_SEARCHED: usize = 16;

/// Whether the source goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    More,
    End,
}

pub(super) struct Cutter<'a, R> {
    pub(super) buffer: &'a mut Buffer<R>,
    pub(super) chunk: &'a mut Chunk,
    /// About how many bytes the chunk should have.
    pub(super) budget: usize,
}

impl<R: Read> Cutter<'_, R> {
    /// Hands free text on if it can be cut where no grid is open, and otherwise parses it here.
    pub(super) fn text(&mut self, parser: &mut text::Parser) -> Result<Flow, ReadError> {
        let Some(first @ 1..) = self.buffer.next_line()? else {
            parser.finish(&mut self.chunk.batch);
            return if self.chunk.is_empty() { self.no_line() } else { Ok(Flow::More) };
        };
        let block = self.buffer.lines_within(self.budget, first);
        if let Some(lines) = self.resting_place(parser, block) {
            self.chunk.parser = Some(Parser::Text(Box::new(parser.clone())));
            self.chunk.take_lines(self.buffer, lines);
        } else {
            parser.parse(&self.buffer.text(block.length), self.buffer.line, &mut self.chunk.batch);
            self.buffer.consume_lines(block);
        }
        Ok(Flow::More)
    }

    fn resting_place(&self, parser: &text::Parser, block: Lines) -> Option<Lines> {
        let mut lines = Some(block).filter(|_| parser.is_at_rest())?;
        for _ in 0..LINES_SEARCHED {
            let bytes = &self.buffer.unread()[..lines.length];
            let start = memchr::memrchr(b'\n', bytes.split_last()?.1).map_or(0, |index| index + 1);
            if parser.rests_after(&String::from_utf8_lossy(&bytes[start..]), bytes) {
                return Some(lines);
            }
            lines = Lines { length: start, ends: lines.ends.checked_sub(1)? };
        }
        None
    }

    /// Cuts where every line is a record.
    pub(super) fn lines(&mut self) -> Result<Flow, ReadError> {
        let Some(first @ 1..) = self.buffer.next_line()? else { return self.no_line() };
        self.chunk.take_lines(self.buffer, self.buffer.lines_within(self.budget, first));
        Ok(Flow::More)
    }

    pub(super) fn rows(&mut self, table: &mut Table) -> Result<Flow, ReadError> {
        let Some(first @ 1..) = self.buffer.next_line()? else { return self.no_line() };
        let mut block = self.buffer.lines_within(self.budget, first);
        match table.next_header(&self.buffer.unread()[..block.length]) {
            Some((0, below)) => {
                *table = below;
                self.buffer.consume(first);
                return Ok(Flow::More);
            }
            Some((start, _)) => block = self.buffer.lines_within(start, first),
            None => {}
        }
        self.budget = block.length;
        if memchr::memchr(b'"', &self.buffer.unread()[..block.length]).is_none() {
            self.chunk.take_lines(self.buffer, block);
            return Ok(Flow::More);
        }
        let notation = self.chunk.batch.notation;
        let extent = |bytes: &[u8], is_last| table.extent(bytes, is_last, &notation);
        match self.buffer.scan(0, extent)? {
            Some(Ok(length)) => self.take_row(length),
            // Only the first line of a row that has no end is given up, so that the later rows are read.
            open => {
                let quote = memchr::memrchr(b'"', &self.buffer.unread()[..first]).unwrap_or(0);
                let flaw = open.and_then(Result::err).filter(|flaw| flaw.span.start < first);
                let fault =
                    self.buffer.locate(flaw.unwrap_or(Cause::OpenQuote.at(quote..quote + 1)));
                self.chunk.batch.refuse(fault);
                self.buffer.consume(first);
                return Ok(Flow::More);
            }
        }
        while let Some(Ok(length)) = self.at_hand(extent) {
            self.take_row(length);
        }
        Ok(Flow::More)
    }

    /// Cuts JSON values that may span lines or share one.
    pub(super) fn values(&mut self, walk: &mut Walk, options: &Options) -> Result<Flow, ReadError> {
        let notation = self.chunk.batch.notation;
        loop {
            for row in &mut walk.rows {
                self.chunk.push(row.as_bytes(), self.buffer.line, 0);
                if !self.chunk.has_room(self.budget) {
                    return Ok(Flow::More);
                }
            }
            let next = |bytes: &[u8], is_last| walk.next(bytes, is_last, options, &notation);
            let step = if self.chunk.is_empty() {
                self.buffer.scan(0, next)?.unwrap_or(Step::Stop(Cause::TooLong.at(0..1)))
            } else {
                match self.at_hand(next) {
                    // Trouble comes after the records so far.
                    None | Some(Step::Stop(_) | Step::Stray(..)) => return Ok(Flow::More),
                    Some(step) => step,
                }
            };
            let mut length = walk.follow(&step, self.buffer.unread());
            match step {
                Step::End => return Ok(Flow::End),
                Step::Stop(flaw) => return Err(ReadError::Stopped(self.buffer.locate(flaw))),
                Step::Stray(start, end) => {
                    self.chunk.batch.refuse(self.buffer.locate(Cause::Stray.at(start..end)))
                }
                Step::Rows(_, rows) => walk.rows = rows.into_iter(),
                Step::Take(start, end) => {
                    self.buffer.consume(start);
                    length = end - start;
                    self.chunk.push(
                        &self.buffer.unread()[..length],
                        self.buffer.line,
                        self.buffer.indent,
                    );
                }
                Step::Skip(_) | Step::Enter(..) | Step::Leave => {}
            }
            self.buffer.consume(length);
        }
    }

    /// Deals with there being no next line to take: the source has ended, or the line is too long.
    fn no_line(&mut self) -> Result<Flow, ReadError> {
        if self.buffer.unread().is_empty() {
            return Ok(Flow::End);
        }
        let fault = self.buffer.skip_long_line()?;
        self.chunk.batch.refuse(fault);
        Ok(Flow::More)
    }

    /// What `scan` finds without reading more, if the chunk has room.
    fn at_hand<T>(&self, scan: impl Fn(&[u8], bool) -> Option<T>) -> Option<T> {
        let bytes = Some(self.buffer.unread()).filter(|_| self.chunk.has_room(self.budget))?;
        scan(&bytes[..bytes.len().min(RECORD_BYTES)], false)
    }

    /// Takes a row of a table. A lone CR inside its quotes is data, and is put back.
    fn take_row(&mut self, length: usize) {
        let row = self.chunk.push(&self.buffer.unread()[..length], self.buffer.line, 0);
        self.buffer.returns_before(length).for_each(|index| row[index] = b'\r');
        self.buffer.consume(length);
    }
}
