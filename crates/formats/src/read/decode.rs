//! From bytes in any encoding to UTF-8 whose lines end in LF.

use std::io::{self, Read};

use crate::Encoding;

const PAGE_BYTES: usize = 4096;

pub(super) struct Decoder<R> {
    /// It is dropped at its end, since a terminal would wait for a second Ctrl-D.
    source: Option<R>,
    decoder: encoding_rs::Decoder,
    /// It has a page to spare.
    block: Vec<u8>,
    /// Whether the last read filled it, so that the next will not have to wait.
    pub(super) has_more: bool,
}

impl<R: Read> Decoder<R> {
    /// A decoder that reads up to `block` bytes at once. A byte order mark overrides `encoding`.
    pub(super) fn new(source: R, encoding: Encoding, block: usize) -> Decoder<R> {
        let block = vec![0; block + PAGE_BYTES];
        Decoder { source: Some(source), decoder: encoding.0.new_decoder(), block, has_more: false }
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.source.is_none()
    }

    /// The most that one read can give.
    pub(super) fn room(&self) -> usize {
        self.decoder
            .max_utf8_buffer_length(self.block.len() - PAGE_BYTES)
            .expect("a block is small")
    }

    /// Reads once, so that it never waits for more than the source has to give. Returns the length
    /// of the text, and whether some bytes could not be decoded.
    pub(super) fn read(&mut self, text: &mut [u8]) -> io::Result<(usize, bool)> {
        // A large allocation starts 16 bytes into a page, and AMD's Zen 3 copies a file's pages to
        // such an address four times more slowly than to the middle of one.
        let start = (PAGE_BYTES / 2).wrapping_sub(self.block.as_ptr().addr()) % PAGE_BYTES;
        let end = start + self.block.len() - PAGE_BYTES;
        let block = &mut self.block[start..end];
        let read = self.source.as_mut().map_or(Ok(0), |source| source.read(block))?;
        self.source.take_if(|_| read == 0);
        self.has_more = read == block.len();
        let (_, _, length, has_replacements) =
            self.decoder.decode_to_utf8(&block[..read], text, read == 0);
        Ok((length, has_replacements))
    }
}

/// Turns a CR that ends a line by itself, as in Excel's "CSV (Macintosh)", into LF, and tells
/// `turned` where.
///
/// Returns how many CRs at the end are undecided. Python on Windows can write two before LF.
pub(super) fn end_lines_at_lone_returns(bytes: &mut [u8], mut turned: impl FnMut(usize)) -> usize {
    let mut from = 0;
    while let Some(found) = memchr::memchr(b'\r', &bytes[from..]) {
        from += found + 1;
        match bytes[from..] {
            [] | [b'\r'] => return bytes.len() - from + 1,
            [b'\n', ..] | [b'\r', b'\n', ..] => {}
            _ => {
                bytes[from - 1] = b'\n';
                turned(from - 1);
            }
        }
    }
    0
}
