//! From bytes to batches of records.

use std::fmt;
use std::io::{BufRead, BufReader, Read};

use ninefold_core::{Grid, GridError};

use crate::fault::Cause;
use crate::{Batch, Fault, Options, ReadError};

/// Cuts a source into chunks of whole records.
pub struct Reader<R> {
    source: BufReader<encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>>,
    options: Options,
    line: u64,
    position: u64,
    rows: String,
    has_content: bool,
    has_record: bool,
}

/// A piece of a source. Reuse one to reuse its memory.
#[derive(Debug, Default)]
pub struct Chunk {
    batch: Batch,
}

impl Chunk {
    /// A chunk with no record.
    pub fn new() -> Chunk {
        Chunk::default()
    }

    /// The records.
    pub fn parse(&mut self) -> &Batch {
        &self.batch
    }
}

impl<R: Read> Reader<R> {
    /// A reader of `source`, which need not be buffered.
    pub fn new(source: R, options: Options) -> Reader<R> {
        let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
        let source = decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(source);
        let (source, rows) = (BufReader::new(source), String::new());
        Reader {
            source,
            options,
            line: 0,
            position: 0,
            rows,
            has_content: false,
            has_record: false,
        }
    }

    /// How many bytes of text have been handed out.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Fills `chunk` from about `bytes` of input, and returns false at the end.
    ///
    /// # Errors
    ///
    /// The source cannot be read any further.
    pub fn read(&mut self, chunk: &mut Chunk, bytes: usize) -> Result<bool, ReadError> {
        chunk.batch.clear();
        let end = self.position + bytes as u64;
        let mut text = String::new();
        while chunk.batch.is_empty() || (self.position < end && !self.source.buffer().is_empty()) {
            text.clear();
            if self.source.read_line(&mut text)? == 0 {
                self.abandon_rows(&mut chunk.batch);
                break;
            }
            self.position += text.len() as u64;
            self.line += 1;
            self.parse_line(text.trim(), &mut chunk.batch);
        }
        self.has_record |= !chunk.batch.is_empty();
        if self.has_content && !self.has_record {
            self.has_content = false;
            return Err(ReadError::NoPuzzle);
        }
        Ok(!chunk.batch.is_empty())
    }

    fn parse_line(&mut self, text: &str, batch: &mut Batch) {
        if text.is_empty() || text.starts_with(['#', '%']) {
            return self.abandon_rows(batch);
        }
        self.has_content = true;
        let cells = text.replace([' ', '|'], "");
        if let Some(field) = text.split([' ', '\t', ':', ',', ';']).find(|field| field.len() >= 40)
        {
            batch.push(self.line, self.parse_cells(field));
        } else if cells.len() == 9 && cells.chars().all(|c| c == '.' || c.is_ascii_digit()) {
            self.rows += &cells;
            if self.rows.len() == 81 {
                batch.push(self.line - 8, self.parse_cells(&self.rows));
                self.rows.clear();
            }
        }
    }

    fn parse_cells(&self, text: &str) -> Result<Grid, Fault> {
        Grid::parse_with_blank(text, self.options.blank.unwrap_or('.')).map_err(|error| {
            let cause = match error {
                GridError::Character { found, .. } => Cause::Character(found),
                _ => Cause::Length(text.chars().count()),
            };
            Fault::new(cause, self.line, text, 0..text.len())
        })
    }

    fn abandon_rows(&mut self, batch: &mut Batch) {
        if !self.rows.is_empty() {
            let cause = Cause::Rows(self.rows.len() / 9);
            batch.push(self.line, Err(Fault::new(cause, self.line, "", 0..0)));
            self.rows.clear();
        }
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("line", &self.line).finish_non_exhaustive()
    }
}
