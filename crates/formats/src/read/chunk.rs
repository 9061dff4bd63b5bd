//! Whole records, cut out by the reader for another thread to parse.

use std::ops::{Range, RangeInclusive};

use super::choice::Keys;
use super::table::Table;
use super::text;
use crate::parse::punctuation::{has_byte, line_length};
use crate::{Batch, Labels};

/// A piece of a source. Reuse one to reuse its memory.
#[derive(Debug, Default)]
pub struct Chunk {
    /// How much text it and the chunks before it have held.
    pub position: u64,
    /// How many bytes of the file they account for, which is fewer if that is compressed.
    pub stored_position: u64,
    /// The records that the reader had to parse itself. They come before those in `text`.
    pub(crate) batch: Batch,
    pub(crate) labels: Labels,
    pub(super) parser: Option<Parser>,
    /// Its memory, and the part of that which waits to be parsed.
    pub(super) block: Vec<u8>,
    pub(super) text: Range<usize>,
    pub(super) first_line: u64,
    /// Where the records are, unless each is a line.
    pub(super) frames: Vec<Frame>,
}

/// Where a record is in a chunk, and in the source.
#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub(super) bytes: Range<usize>,
    pub(super) lines: RangeInclusive<u64>,
    /// How many characters come before it on its first line.
    pub(super) indent: usize,
}

/// What turns a chunk's text into records.
#[derive(Clone, Debug)]
pub(super) enum Parser {
    Text(Box<text::Parser>),
    Table(Table),
    /// With the other keys of the wrappers around the records.
    Json(Keys, Labels),
}

impl Chunk {
    /// The most input that a chunk of short records holds: about 6,000 lines of 9×9.
    ///
    /// With fewer the engine's lanes drain too often, and more would fall out of the caches.
    pub const MAX_BYTES: usize = 1 << 19;

    /// The same where its lines become records and rows, which need room in the caches too.
    pub const RECORDS_BYTES: usize = Chunk::MAX_BYTES / 2;

    /// The records, of which there may be none. Only the first call does any work.
    pub fn parse(&mut self) -> &Batch {
        let Chunk { batch, block, first_line, frames, .. } = self;
        let text = simdutf8::basic::from_utf8(&block[std::mem::take(&mut self.text)])
            .expect("decoded text is cut between characters");
        let lines = lines(if frames.is_empty() { text } else { "" }, *first_line);
        let records = lines.chain(frames.drain(..)).map(|it| (&text[it.bytes.clone()], it));
        match self.parser.take() {
            Some(Parser::Text(mut parser)) => {
                parser.parse(text, *first_line, batch);
                parser.finish(batch);
            }
            Some(Parser::Table(table)) => table.parse(records, batch),
            Some(Parser::Json(keys, labels)) => keys.parse(records, &labels, batch),
            None => {}
        }
        batch.give_comments();
        batch.label(&self.labels);
        batch
    }

    /// The same, but for any that would bring a table no column. With `has_types`, it counts what the
    /// values are too.
    pub fn skim(&mut self, has_types: bool) -> &Batch {
        let is_odd = |byte: u8| !(matches!(byte, b'.'..=b'9') | matches!(byte, b'\n' | b'\r'));
        let is_all = |text: &[u8]| text.len() == self.text.len() && !has_byte(text, is_odd);
        if self.bare_lines().is_some_and(|(text, _)| is_all(text)) {
            self.text = 0..0;
        }
        self.batch.skips_repeats = !has_types && self.batch.notation.is_classic;
        self.parse()
    }

    /// Its first lines that have just room for their cells, if digits there would be classic puzzles,
    /// and the length of each with its line end.
    pub fn bare_grids(&self) -> Option<(&[u8], usize)> {
        let are_grids = matches!(&self.parser, Some(Parser::Text(it)) if it.takes_bare_grids());
        are_grids.then(|| self.bare_lines())?
    }

    fn bare_lines(&self) -> Option<(&[u8], usize)> {
        let (text, cells) = (self.unparsed(), self.batch.notation.cells());
        let is_text = matches!(self.parser, Some(Parser::Text(_))) && self.batch.is_empty();
        let first = *text.get(cells).filter(|_| is_text)?;
        let width = cells + 1 + usize::from(first == b'\r');
        let is_bare = |line: &&[u8]| line[cells] == first && line[width - 1] == b'\n';
        let lines = text.chunks_exact(width).take_while(is_bare).count();
        (lines > 0).then_some((&text[..lines * width], width))
    }

    /// Drops the first `lines` of its [bare grids](Chunk::bare_grids), which have been dealt with.
    pub fn skip_lines(&mut self, lines: usize, width: usize) {
        self.text.start += lines * width;
        self.first_line += lines as u64;
    }

    pub(crate) fn clear(&mut self) {
        self.batch.clear();
        self.frames.clear();
        (self.parser, self.text) = (None, 0..0);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.batch.is_empty() && self.text.is_empty()
    }

    /// The text that waits to be parsed.
    pub(super) fn unparsed(&self) -> &[u8] {
        &self.block[self.text.clone()]
    }

    /// Adds one record, and returns its copy.
    pub(super) fn push(&mut self, bytes: &[u8], line: u64, indent: usize) -> &mut [u8] {
        let (start, inner) = (self.text.end, &bytes[..bytes.len().saturating_sub(1)]);
        let last = line + bytecount::count(inner, b'\n') as u64;
        self.text.end += bytes.len();
        self.frames.push(Frame { bytes: start..self.text.end, lines: line..=last, indent });
        self.block.truncate(start);
        self.block.extend_from_slice(bytes);
        &mut self.block[start..]
    }
}

/// A frame for each line of `text`.
fn lines(text: &str, first: u64) -> impl Iterator<Item = Frame> {
    let mut end = 0;
    (first..).map_while(move |line| {
        let start = end;
        end += line_length(&text.as_bytes()[start..]);
        (start < end).then_some(Frame { bytes: start..end, lines: line..=line, indent: 0 })
    })
}
