//! Whole records, cut out by the reader for another thread to parse.

use std::io::Read;
use std::ops::Range;

use super::buffer::{Buffer, CHUNK_RECORDS, Lines};
use super::frame::{Frame, frames};
use super::json::Keys;
use super::table::Table;
use super::text;
use crate::batch::Batch;

/// A piece of a source. Reuse one to reuse its memory.
#[derive(Debug, Default)]
pub struct Chunk {
    /// The records that the reader had to parse itself. They come before those in `text`.
    pub(super) batch: Batch,
    pub(super) parser: Option<Parser>,
    text: Text,
    first_line: u64,
    /// Where the records are, unless each is a line.
    spans: Vec<Frame<Range<usize>>>,
}

/// What waits to be parsed: records that were added one by one, or else whole lines.
#[derive(Debug, Default)]
struct Text {
    records: Vec<u8>,
    /// Memory that the reader's buffer has handed over, and where in it the lines are.
    block: Vec<u8>,
    lines: Range<usize>,
}

impl Text {
    fn bytes(&self) -> &[u8] {
        if self.lines.is_empty() { &self.records } else { &self.block[self.lines.clone()] }
    }
}

/// What turns a chunk's text into records.
#[derive(Clone, Debug)]
pub(super) enum Parser {
    Text(Box<text::Parser>),
    Table(Table),
    Json(Keys),
}

impl Chunk {
    /// The most input that a chunk of short records holds: about 6,000 lines of 9×9.
    ///
    /// With fewer the engine's lanes drain too often, and more would fall out of the caches.
    pub const MAX_BYTES: usize = 1 << 19;

    /// A chunk with no record.
    pub fn new() -> Chunk {
        Chunk::default()
    }

    /// The records, of which there may be none. Only the first call does any work.
    pub fn parse(&mut self) -> &Batch {
        self.parse_mut()
    }

    pub(crate) fn parse_mut(&mut self) -> &mut Batch {
        if let Some(parser) = self.parser.take() {
            let text = simdutf8::basic::from_utf8(self.text.bytes())
                .expect("decoded text is cut between characters");
            let frames = || frames(text, self.first_line, &self.spans);
            match parser {
                Parser::Text(mut parser) => parser.parse(text, self.first_line, &mut self.batch),
                Parser::Table(table) => table.parse(frames(), &mut self.batch),
                Parser::Json(keys) => keys.parse(frames(), &mut self.batch),
            }
            self.clear_text();
        }
        &mut self.batch
    }

    /// Whether it is lines that have just room for their cells, which shows without parsing them.
    pub fn has_only_bare_lines(&self) -> bool {
        let (text, cells) = (self.unparsed(), self.batch.notation.cells());
        let are_bare =
            |end: &[u8]| text.chunks(cells + end.len()).all(|it| it.get(cells..) == Some(end));
        let is_text = matches!(self.parser, Some(Parser::Text(_))) && self.batch.is_empty();
        is_text && (are_bare(b"\n") || are_bare(b"\r\n"))
    }

    pub(super) fn clear(&mut self) {
        self.batch.clear();
        self.parser = None;
        self.clear_text();
    }

    fn clear_text(&mut self) {
        self.text.records.clear();
        self.spans.clear();
        self.text.lines = 0..0;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.batch.is_empty() && self.unparsed().is_empty()
    }

    /// Whether another record may be added within `budget` bytes.
    pub(super) fn has_room(&self, budget: usize) -> bool {
        self.text.records.len() < budget && self.spans.len() < CHUNK_RECORDS
    }

    /// The text that waits to be parsed.
    pub(super) fn unparsed(&self) -> &[u8] {
        self.text.bytes()
    }

    /// Fills the chunk with whole lines.
    pub(super) fn take_lines<R: Read>(&mut self, buffer: &mut Buffer<R>, lines: Lines) {
        self.first_line = buffer.line;
        self.text.lines = buffer.hand_over(lines, &mut self.text.block);
    }

    /// Adds one record, and returns its copy.
    pub(super) fn push(&mut self, bytes: &[u8], line: u64, indent: usize) -> &mut [u8] {
        let (start, inner) = (self.text.records.len(), &bytes[..bytes.len().saturating_sub(1)]);
        let last = line + memchr::memchr_iter(b'\n', inner).count() as u64;
        self.spans.push(Frame { text: start..start + bytes.len(), lines: line..=last, indent });
        self.text.records.extend_from_slice(bytes);
        &mut self.text.records[start..]
    }
}

impl From<Batch> for Chunk {
    fn from(batch: Batch) -> Chunk {
        Chunk { batch, ..Chunk::default() }
    }
}
