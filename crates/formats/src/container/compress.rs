//! Writing gzip and zstd.

use std::io::{self, Write};

use flate2::write::GzEncoder;

use crate::write::Stream;

/// An encoder always gets this much at a time, so that the same text gives the same file.
const BLOCK_BYTES: usize = 1 << 17;

/// Digits have few long repeats, so a higher level takes far longer and gains little.
const GZIP_LEVEL: u32 = 2;
const ZSTD_LEVEL: i32 = 1;

/// A way to compress output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compression {
    /// One gzip member.
    Gzip,
    /// One zstd frame, with a checksum.
    Zstd,
}

impl Compression {
    /// A stream that compresses into `stream`.
    ///
    /// # Errors
    ///
    /// There is no memory for the encoder.
    pub fn onto(self, stream: Box<dyn Stream>) -> io::Result<Box<dyn Stream>> {
        let encoder: Box<dyn Stream> = match self {
            Compression::Gzip => {
                Box::new(GzEncoder::new(stream, flate2::Compression::new(GZIP_LEVEL)))
            }
            Compression::Zstd => {
                let mut encoder = zstd::Encoder::new(stream, ZSTD_LEVEL)?;
                encoder.include_checksum(true)?;
                Box::new(encoder)
            }
        };
        Ok(Box::new(Blocks { encoder, block: Vec::with_capacity(BLOCK_BYTES) }))
    }
}

impl Stream for GzEncoder<Box<dyn Stream>> {
    fn finish(&mut self) -> io::Result<()> {
        self.try_finish()?;
        self.get_mut().finish()
    }
}

impl Stream for zstd::Encoder<'static, Box<dyn Stream>> {
    fn finish(&mut self) -> io::Result<()> {
        self.do_finish()?;
        self.get_mut().finish()
    }
}

struct Blocks {
    encoder: Box<dyn Stream>,
    block: Vec<u8>,
}

impl Write for Blocks {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.block.len() == BLOCK_BYTES {
            self.encoder.write_all(&self.block)?;
            self.block.clear();
        }
        let length = bytes.len().min(BLOCK_BYTES - self.block.len());
        self.block.extend_from_slice(&bytes[..length]);
        Ok(length)
    }

    /// Does nothing: the places of flushes depend on the threads, and would show in the file.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Blocks {
    fn finish(&mut self) -> io::Result<()> {
        self.encoder.write_all(&std::mem::take(&mut self.block))?;
        self.encoder.finish()
    }
}
