//! Cuts the next chunk off the buffer, in each layout.
//!
//! A cutter waits for input only while its chunk is empty, so a lone record is answered at once.

use std::io::Read;

use super::buffer::{Buffer, Lines};
use super::chunk::{Chunk, Parser};
use super::json::{self, Framing};
use super::table::Table;
use super::text;
use crate::cause::Cause;
use crate::fault::ReadError;
use crate::limits::RECORD_BYTES;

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
            if parser.rests_after(&String::from_utf8_lossy(&bytes[start..])) {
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

    pub(super) fn rows(&mut self, table: &Table) -> Result<Flow, ReadError> {
        let Some(first @ 1..) = self.buffer.next_line()? else { return self.no_line() };
        let block = self.buffer.lines_within(self.budget, first);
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
            }
        }
        while let Some(Ok(length)) = self.at_hand(extent) {
            self.take_row(length);
        }
        Ok(Flow::More)
    }

    /// Cuts JSON values that may span lines or share one.
    pub(super) fn values(&mut self, framing: &mut Framing) -> Result<Flow, ReadError> {
        let has_more = |bytes: &[u8], _| (!bytes.is_empty()).then_some(());
        while !self.skip_to_value(framing) {
            if self.buffer.scan(0, has_more)?.is_none() {
                return self.end_of_values(*framing);
            }
        }
        if *framing == (Framing::Array { is_open: false }) {
            return Err(self.stop(Cause::Json("there is more after the end of the array".into())));
        }
        match self.buffer.scan(0, json::value_length)? {
            Some(Ok(length)) => self.take_record(length),
            Some(Err(flaw)) => return Err(ReadError::Stopped(self.buffer.locate(flaw))),
            None => return Err(self.stop(Cause::TooLong)),
        }
        while self.skip_to_value(framing)
            && *framing != (Framing::Array { is_open: false })
            && let Some(Ok(length)) = self.at_hand(json::value_length)
        {
            self.take_record(length);
        }
        Ok(Flow::More)
    }

    /// Consumes what stands between values, and returns whether something else is at hand.
    fn skip_to_value(&mut self, framing: &mut Framing) -> bool {
        let is_between = |byte: &&u8| match (**byte, &mut *framing) {
            (b'[', Framing::Array { is_open: is_open @ false })
            | (b']', Framing::Array { is_open: is_open @ true }) => {
                *is_open = !*is_open;
                true
            }
            (byte, _) => matches!(byte, b',' | b';' | b'`' | 0x1a) || byte.is_ascii_whitespace(),
        };
        self.buffer.consume(self.buffer.unread().iter().take_while(is_between).count());
        !self.buffer.unread().is_empty()
    }

    fn end_of_values(&self, framing: Framing) -> Result<Flow, ReadError> {
        if framing == (Framing::Array { is_open: true }) {
            return Err(self.stop(Cause::Json("the input ends before the array does".into())));
        }
        Ok(Flow::End)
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

    fn take_record(&mut self, length: usize) {
        self.chunk.push(&self.buffer.unread()[..length], self.buffer.line, self.buffer.indent);
        self.buffer.consume(length);
    }

    fn stop(&self, cause: Cause) -> ReadError {
        ReadError::Stopped(self.buffer.locate(cause.at(0..1)))
    }
}
