//! Where records come from: text in some container, or a file with typed columns.

use std::io::Read;

use crate::{Chunk, ReadError, Reader};

/// Anything that can be cut into chunks of whole records.
pub trait Source: Send {
    /// As [`Reader::read`].
    fn read(&mut self, chunk: &mut Chunk, bytes: usize) -> Result<bool, ReadError>;

    /// How much text the chunks so far have held.
    fn position(&self) -> u64;

    /// How many bytes of the file they account for, which is fewer if it is compressed.
    fn stored_position(&self) -> u64 {
        self.position()
    }
}

impl<R: Read + Send> Source for Reader<R> {
    fn read(&mut self, chunk: &mut Chunk, bytes: usize) -> Result<bool, ReadError> {
        Reader::read(self, chunk, bytes)
    }

    fn position(&self) -> u64 {
        Reader::position(self)
    }
}
