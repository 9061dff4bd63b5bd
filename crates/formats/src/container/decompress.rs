//! Decoders that give all the text before any damage, and then say where it is.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;
use liblzma::stream::{CONCATENATED, Stream};

use super::Bytes;

/// The largest window that a file may ask for is 2 to this power: 128 MiB. `xz -9` needs half of
/// that, and `zstd --ultra -22` or `--long` all of it.
const WINDOW_BITS: u32 = 27;

/// What xz needs beside its window.
const XZ_STATE_BYTES: u64 = 1 << 20;

/// A decoder that fails drops the text of that call, so each call asks for little.
const STEP_BYTES: usize = 1 << 13;

pub(super) fn gzip(bytes: Bytes) -> Bytes {
    guarded("gzip", Members(Some(GzDecoder::new(buffered(bytes)))))
}

/// Files of gzip, one after another. Tapes and some archivers pad them with zeros.
struct Members<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            if let length @ 1.. = member.read(buffer)? {
                return Ok(length);
            }
            let rest = member.get_mut();
            match rest.fill_buf()? {
                [] => self.0 = None,
                next @ [0, ..] => {
                    let zeros = next.iter().take_while(|&&byte| byte == 0).count();
                    rest.consume(zeros);
                }
                _ => self.0 = self.0.take().map(|member| GzDecoder::new(member.into_inner())),
            }
        }
        Ok(0)
    }
}

pub(super) fn zstd(bytes: Bytes) -> io::Result<Bytes> {
    let mut decoder = zstd::Decoder::with_buffer(buffered(bytes))?;
    decoder.window_log_max(WINDOW_BITS)?;
    Ok(guarded("zstd", decoder))
}

pub(super) fn xz(bytes: Bytes) -> io::Result<Bytes> {
    let stream = Stream::new_stream_decoder((1 << WINDOW_BITS) + XZ_STATE_BYTES, CONCATENATED)?;
    Ok(guarded("xz", liblzma::bufread::XzDecoder::new_stream(buffered(bytes), stream)))
}

pub(super) fn buffered<R: Read>(bytes: R) -> BufReader<R> {
    BufReader::with_capacity(1 << 16, bytes)
}

/// `decoder`, whose errors name the `format` and the line.
pub(super) fn guarded(format: &'static str, decoder: impl Read + Send + 'static) -> Bytes {
    Box::new(Guarded { decoder, format, lines: 0, damage: None })
}

struct Guarded<R> {
    decoder: R,
    format: &'static str,
    /// How many whole lines it has given.
    lines: u64,
    /// It waits until the text before it has been taken.
    damage: Option<io::Error>,
}

impl<R: Read> Read for Guarded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut filled = 0;
        while filled < buffer.len() && self.damage.is_none() {
            let end = buffer.len().min(filled + STEP_BYTES);
            match self.decoder.read(&mut buffer[filled..end]) {
                Ok(0) => break,
                Ok(length) => filled += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.damage = Some(error),
            }
        }
        self.lines += bytecount::count(&buffer[..filled], b'\n') as u64;
        let Guarded { format, lines, damage, .. } = self;
        let Some(error) = damage.as_ref().filter(|_| filled == 0) else { return Ok(filled) };
        let place = match lines {
            0 => "in the first line".to_owned(),
            _ => format!("after line {lines}"),
        };
        // Neither library has a kind of error for this, but both name it.
        let cause = if error.to_string().contains("memory") {
            let limit = 1 << (WINDOW_BITS - 20);
            format!("needs a window over the limit of {limit} MiB; pipe it through `{format} -dc`")
        } else if error.kind() == io::ErrorKind::UnexpectedEof {
            "is truncated".to_owned()
        } else {
            format!("is corrupt ({error}), perhaps from an earlier line on")
        };
        Err(io::Error::other(format!("reading stopped {place}: the {format} data {cause}")))
    }
}
