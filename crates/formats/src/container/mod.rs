//! What a source comes wrapped in: gzip, zstd, xz, a zip of one file, a workbook or a folder.
//! The content decides.

mod compress;
mod decompress;
mod folder;
mod workbook;
mod zip;

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};

pub use self::compress::Compression;
pub use self::folder::files_in;
use crate::{Chunk, Options, ReadError, Reader, Source};

/// The longest signature. Any puzzle is longer, so whoever wrote one never waits for its answer.
const SIGNATURE_BYTES: usize = 6;

/// How many containers may be one inside another. A file can hold itself.
const MOST_LAYERS: usize = 3;

/// The most that is copied to a temporary file, for a format that cannot be read in one pass.
const SPOOLED_BYTES: u64 = 16 << 30;

type Bytes = Box<dyn Read + Send>;

/// Opens what `file` holds, from where it stands.
///
/// # Errors
///
/// It cannot be read, or is an archive that does not hold just one file.
pub fn open_file(file: File, options: Options) -> io::Result<Box<dyn Source>> {
    match file.metadata()? {
        about if about.is_file() => {
            unwrap(Box::new(Whole(file.try_clone()?, about.len())), Some(file), options)
        }
        _ => open_stream(file, options),
    }
}

/// The same for a stream. A zip or a Parquet file is first copied to a temporary file.
///
/// # Errors
///
/// As for [`open_file`].
pub fn open_stream(
    stream: impl Read + Send + 'static,
    options: Options,
) -> io::Result<Box<dyn Source>> {
    unwrap(Box::new(stream), None, options)
}

/// If the `bytes` come from a `file`, it moves on as they are read.
fn unwrap(mut bytes: Bytes, file: Option<File>, options: Options) -> io::Result<Box<dyn Source>> {
    for layer in 0..=MOST_LAYERS {
        let is_fresh = |mut file: &File| layer == 0 && file.stream_position().ok() == Some(0);
        let (own, mut start) = (file.as_ref().filter(|it| is_fresh(it)), Vec::new());
        let seekable = |bytes| own.map_or_else(|| spool(bytes), File::try_clone);
        // Once it has ended it is not read again, because a terminal would wait for a second Ctrl-D.
        if (&mut bytes).take(SIGNATURE_BYTES as u64).read_to_end(&mut start)? < SIGNATURE_BYTES {
            bytes = Box::new(io::empty());
        }
        let whole: Bytes = Box::new(Cursor::new(start.clone()).chain(bytes));
        bytes = match start[..] {
            [0x1f, 0x8b, ..] => decompress::gzip(whole),
            // The second is a frame that a decoder skips, as `pzstd` writes.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                decompress::zstd(whole)?
            }
            [0xfd, b'7', b'z', b'X', b'Z', 0] => decompress::xz(whole)?,
            // The second is an empty archive.
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => {
                let archive = seekable(whole)?;
                match workbook::open(&archive, &options)? {
                    Some(workbook) => return Ok(workbook),
                    None => zip::only_file(archive)?,
                }
            }
            #[cfg(feature = "parquet")]
            [b'P', b'A', b'R', b'1', ..] => return crate::parquet::open(seekable(whole)?, options),
            #[cfg(not(feature = "parquet"))]
            [b'P', b'A', b'R', b'1', ..] => {
                let cause = "this build leaves Parquet out; install it with the feature `parquet`";
                return Err(io::Error::other(cause));
            }
            _ => {
                let reader = Reader::new(whole, options);
                let Some(file) = file.filter(|_| layer > 0) else { return Ok(Box::new(reader)) };
                return Ok(Box::new(Unpacked { reader, file }));
            }
        };
    }
    Err(io::Error::other(format!("this is packed more than {MOST_LAYERS} times over; unpack it")))
}

fn spool(bytes: Bytes) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    if io::copy(&mut bytes.take(SPOOLED_BYTES + 1), &mut file)? > SPOOLED_BYTES {
        let limit = SPOOLED_BYTES >> 30;
        return Err(io::Error::other(format!(
            "this needs a temporary copy, and is over the limit of {limit} GiB; save it as a file"
        )));
    }
    file.rewind()?;
    Ok(file)
}

/// A file and its length at the start. Its end is an error if it has shrunk, and would pass for complete.
struct Whole(File, u64);

impl Read for Whole {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        if length == 0 && self.0.metadata()?.len() < self.1 {
            return Err(io::Error::other("this file got shorter while it was being read"));
        }
        Ok(length)
    }
}

/// The text in a file that is packed.
struct Unpacked {
    reader: Reader<Bytes>,
    file: File,
}

impl Source for Unpacked {
    fn read(&mut self, chunk: &mut Chunk, bytes: usize) -> Result<bool, ReadError> {
        let has_more = self.reader.read(chunk, bytes)?;
        chunk.stored_position = self.file.stream_position()?;
        Ok(has_more)
    }
}
