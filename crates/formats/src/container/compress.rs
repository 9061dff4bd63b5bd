//! Writing gzip and zstd.

use std::io::{self, Write};
use std::mem;
use std::num::NonZeroUsize;

use flate2::Crc;
use flate2::write::DeflateEncoder;

use crate::crew::Crew;
use crate::write::Stream;

/// An encoder always gets this much at a time, so that the same text gives the same file.
const BLOCK_BYTES: usize = 1 << 19;

/// Deflated data, with no name, no time and no known system (RFC 1952).
const GZIP_HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
/// An empty block that says it is the last (RFC 1951).
const LAST_DEFLATE_BLOCK: [u8; 2] = [3, 0];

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
    /// There is no memory for the encoder, or the stream fails.
    pub fn onto(self, mut stream: Box<dyn Stream>) -> io::Result<Box<dyn Stream>> {
        let encoder: Box<dyn Stream> = match self {
            Compression::Gzip => {
                stream.write_all(&GZIP_HEADER)?;
                Box::new(Gzip { stream, crew: Crew::new(), checksum: Crc::new() })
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

/// Each write is deflated by itself, and padded to a whole byte so that the next can follow it. The
/// idea is from Mark Adler's pigz.
struct Gzip {
    stream: Box<dyn Stream>,
    crew: Crew<io::Result<Vec<u8>>>,
    checksum: Crc,
}

impl Write for Gzip {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.checksum.update(bytes);
        let block = bytes.to_vec();
        let deflated = self.crew.start(move || {
            let mut encoder = DeflateEncoder::new(Vec::new(), flate2::Compression::new(GZIP_LEVEL));
            encoder.write_all(&block)?;
            encoder.flush_finish()
        })?;
        deflated.map_or(Ok(()), |deflated| self.stream.write_all(&deflated?))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        while let Some(deflated) = self.crew.oldest() {
            self.stream.write_all(&deflated?)?;
        }
        Ok(())
    }
}

impl Stream for Gzip {
    fn finish(&mut self) -> io::Result<()> {
        self.flush()?;
        let trailer = [self.checksum.sum(), self.checksum.amount()].map(u32::to_le_bytes);
        self.stream.write_all(&[&LAST_DEFLATE_BLOCK, trailer.as_flattened()].concat())?;
        self.stream.finish()
    }

    fn spread(&mut self, threads: NonZeroUsize) {
        self.crew.threads = threads;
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
        self.encoder.write_all(&mem::take(&mut self.block))?;
        self.encoder.finish()
    }

    fn spread(&mut self, threads: NonZeroUsize) {
        self.encoder.spread(threads);
    }
}
