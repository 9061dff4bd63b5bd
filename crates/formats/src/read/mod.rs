//! From bytes to batches of records.
//!
//! The reader looks [`ahead`] for the size of a source's puzzles. Then it reads line by line, until
//! the source has shown its [`layout`]: [`table`], [`json`] or free [`text`]. From then on it only
//! [`cut`]s it into chunks. What a source yields never depends on where those cuts fall.

mod ahead;
mod answers;
mod buffer;
mod choice;
mod chunk;
mod cut;
mod decode;
mod frame;
mod json;
mod layout;
mod schema;
mod signature;
mod table;
mod text;

use std::fmt;
use std::io::Read;

use self::buffer::Buffer;
pub use self::chunk::Chunk;
use self::layout::Scanner;
pub use self::schema::Schema;
use crate::fault::ReadError;
use crate::options::Options;

/// Cuts a source into chunks of whole records, in flat memory.
///
/// Each line is part of a record, part of an unreadable record, or skipped as a comment, a title or
/// the like. A line that holds a puzzle is never skipped.
pub struct Reader<R> {
    buffer: Buffer<R>,
    /// The options, until the start of the source has been looked at.
    options: Option<Options>,
    scanner: Option<Scanner>,
}

impl<R: Read> Reader<R> {
    /// A reader of `source`, which is UTF-8 unless a byte order mark or the options say otherwise.
    ///
    /// It does its own buffering.
    pub fn new(source: R, options: Options) -> Reader<R> {
        // With the half line that the last read left, a block must still fit in one chunk.
        let buffer = Buffer::new(source, options.encoding, Chunk::MAX_BYTES / 16 * 15);
        Reader { buffer, options: Some(options), scanner: None }
    }

    /// How many bytes of decoded text have been dealt with, for showing progress.
    pub fn position(&self) -> u64 {
        self.buffer.position
    }

    /// Fills `chunk` from about `bytes` of input, and returns false at the end.
    ///
    /// Once it has a record it takes only what the source has ready, up to [`Chunk::MAX_BYTES`].
    ///
    /// # Errors
    ///
    /// The source cannot be read any further. Later calls return false.
    pub fn read(&mut self, chunk: &mut Chunk, bytes: usize) -> Result<bool, ReadError> {
        chunk.clear();
        if let Some(options) = self.options.take() {
            self.scanner = Some(ahead::settle(&mut self.buffer, options)?);
        }
        let Some(scanner) = &mut self.scanner else { return Ok(false) };
        scanner.read(&mut self.buffer, chunk, bytes.clamp(1, Chunk::MAX_BYTES))
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("line", &self.buffer.line).finish_non_exhaustive()
    }
}
