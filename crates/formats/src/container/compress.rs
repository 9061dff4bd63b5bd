//! Writing gzip and zstd.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::{iter, mem};

use flate2::Crc;
use flate2::write::DeflateEncoder;

use crate::Stream;
use crate::crew::Crew;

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
        let coder = if self == Compression::Gzip {
            stream.write_all(&GZIP_HEADER)?;
            Coder::Gzip(stream, Crew::new(), Crc::new())
        } else {
            let mut encoder = zstd::Encoder::new(stream, ZSTD_LEVEL)?;
            encoder.include_checksum(true)?;
            Coder::Zstd(encoder)
        };
        Ok(Box::new(Packer { coder, block: Vec::with_capacity(BLOCK_BYTES) }))
    }
}

struct Packer {
    coder: Coder,
    block: Vec<u8>,
}

enum Coder {
    /// Each block is deflated by itself, and padded to a whole byte so that the next can follow it.
    /// The idea is from Mark Adler's pigz.
    Gzip(Box<dyn Stream>, Crew<io::Result<Vec<u8>>>, Crc),
    Zstd(zstd::Encoder<'static, Box<dyn Stream>>),
}

impl Packer {
    fn end_block(&mut self) -> io::Result<()> {
        let (stream, crew, checksum) = match &mut self.coder {
            Coder::Gzip(stream, crew, checksum) => (stream, crew, checksum),
            Coder::Zstd(encoder) => return encoder.write_all(self.block.drain(..).as_slice()),
        };
        checksum.update(&self.block);
        let block = mem::replace(&mut self.block, Vec::with_capacity(BLOCK_BYTES));
        let deflated = crew.start(move || {
            let mut encoder = DeflateEncoder::new(Vec::new(), flate2::Compression::new(GZIP_LEVEL));
            encoder.write_all(&block)?;
            encoder.flush_finish()
        })?;
        deflated.map_or(Ok(()), |deflated| stream.write_all(&deflated?))
    }
}

impl Write for Packer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.block.len() == BLOCK_BYTES {
            self.end_block()?;
        }
        self.block.write(&bytes[..bytes.len().min(BLOCK_BYTES - self.block.len())])
    }

    /// Does nothing: the places of flushes depend on the threads, and would show in the file.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Packer {
    fn finish(&mut self) -> io::Result<()> {
        self.end_block()?;
        match &mut self.coder {
            Coder::Zstd(encoder) => encoder.do_finish().and_then(|()| encoder.get_mut().finish()),
            Coder::Gzip(stream, crew, checksum) => {
                iter::from_fn(|| crew.oldest()).try_for_each(|it| stream.write_all(&it?))?;
                let trailer = [checksum.sum(), checksum.amount()].map(u32::to_le_bytes);
                stream.write_all(&[&LAST_DEFLATE_BLOCK, trailer.as_flattened()].concat())?;
                stream.finish()
            }
        }
    }

    fn spread(&mut self, threads: NonZeroUsize) {
        if let Coder::Gzip(_, crew, _) = &mut self.coder {
            crew.threads = threads;
        }
    }
}
