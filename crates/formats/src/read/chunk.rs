//! Whole records, cut out by the reader for another thread to parse.

use std::ops::Range;

use super::buffer::CHUNK_RECORDS;
use super::json::Keys;
use super::table::Table;
use super::text;
use crate::Batch;

/// A piece of a source. Reuse one to reuse its memory.
#[derive(Debug, Default)]
pub struct Chunk {
    /// The records that the reader had to parse itself. They come before those in `bytes`.
    pub(super) batch: Batch,
    pub(super) parser: Option<Parser>,
    bytes: Vec<u8>,
    first_line: u64,
    /// Where the records are, unless each is a line.
    spans: Vec<Span>,
}

/// What turns a chunk's text into records.
#[derive(Clone, Debug)]
pub(super) enum Parser {
    Text(text::Parser),
    Table(Table),
    Json(Keys),
}

#[derive(Debug)]
struct Span {
    bytes: Range<usize>,
    line: u64,
    indent: usize,
}

/// The text of one record, and where it starts.
pub(super) struct Frame<'a> {
    pub(super) text: &'a str,
    pub(super) line: u64,
    /// How many characters come before it on that line.
    pub(super) indent: usize,
}

impl Chunk {
    /// A chunk with no record.
    pub fn new() -> Chunk {
        Chunk::default()
    }

    /// The records, of which there may be none. Only the first call does any work.
    pub fn parse(&mut self) -> &Batch {
        if let Some(parser) = self.parser.take() {
            let text = simdutf8::basic::from_utf8(&self.bytes)
                .expect("decoded text is cut between characters");
            let frames = || frames(text, self.first_line, &self.spans);
            match parser {
                Parser::Text(mut parser) => parser.parse(text, self.first_line, &mut self.batch),
                Parser::Table(table) => table.parse(frames(), &mut self.batch),
                Parser::Json(keys) => keys.parse(frames(), &mut self.batch),
            }
            self.bytes.clear();
            self.spans.clear();
        }
        &self.batch
    }

    pub(super) fn clear(&mut self) {
        self.batch.clear();
        self.parser = None;
        self.bytes.clear();
        self.spans.clear();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.batch.is_empty() && self.bytes.is_empty()
    }

    /// Whether another record may be added within `budget` bytes.
    pub(super) fn has_room(&self, budget: usize) -> bool {
        self.bytes.len() < budget && self.spans.len() < CHUNK_RECORDS
    }

    /// The text that waits to be parsed.
    pub(super) fn unparsed(&self) -> &[u8] {
        &self.bytes
    }

    /// Fills the chunk with whole lines.
    pub(super) fn set_lines(&mut self, bytes: &[u8], first_line: u64) {
        self.bytes.extend_from_slice(bytes);
        self.first_line = first_line;
    }

    /// Adds one record.
    pub(super) fn push(&mut self, bytes: &[u8], line: u64, indent: usize) {
        self.spans.push(Span {
            bytes: self.bytes.len()..self.bytes.len() + bytes.len(),
            line,
            indent,
        });
        self.bytes.extend_from_slice(bytes);
    }
}

fn frames<'a>(
    text: &'a str,
    first_line: u64,
    spans: &'a [Span],
) -> impl Iterator<Item = Frame<'a>> {
    let (mut rest, mut line) = (if spans.is_empty() { text } else { "" }, first_line);
    let mut spans = spans.iter();
    std::iter::from_fn(move || {
        if rest.is_empty() {
            let span = spans.next()?;
            return Some(Frame {
                text: &text[span.bytes.clone()],
                line: span.line,
                indent: span.indent,
            });
        }
        let text;
        (text, rest) = rest.split_at(text::line_length(rest.as_bytes()));
        line += 1;
        Some(Frame { text, line: line - 1, indent: 0 })
    })
}
