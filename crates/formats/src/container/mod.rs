//! What a source comes wrapped in: gzip, zstd, xz, a zip of one file, a workbook or a folder.
//! The content decides.

mod compress;
mod decompress;
mod folder;
mod whole;
mod workbook;
mod zip;

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use self::compress::Compression;
pub use self::folder::files_in;
pub use self::whole::Whole;
use crate::source::Source;
use crate::{Chunk, Options, ReadError, Reader};

/// How many containers may be one inside another. A file can hold itself.
const MOST_LAYERS: usize = 3;

/// The most that is copied to a temporary file, for a format that cannot be read in one pass.
const SPOOLED_BYTES: u64 = 16 << 30;

type Bytes = Box<dyn Read + Send>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Container {
    Gzip,
    Zstd,
    Xz,
    Zip,
    Parquet,
}

const SIGNATURES: &[(&[u8], Container)] = &[
    (b"\x1f\x8b", Container::Gzip),
    (b"\x28\xb5\x2f\xfd", Container::Zstd),
    // A frame that a decoder skips, as `pzstd` writes. The low half of its first byte is free.
    (b"\x50\x2a\x4d\x18", Container::Zstd),
    (b"\xfd7zXZ\0", Container::Xz),
    (b"PK\x03\x04", Container::Zip),
    // An empty archive.
    (b"PK\x05\x06", Container::Zip),
    (b"PAR1", Container::Parquet),
];

/// Opens what `file` holds.
///
/// # Errors
///
/// It cannot be read, or is an archive that does not hold just one file.
pub fn open_file(file: File, options: Options) -> io::Result<Box<dyn Source>> {
    let seekable = file.metadata()?.is_file().then(|| file.try_clone()).transpose()?;
    unwrap(Box::new(Whole::new(file.try_clone()?, &file)?), seekable, options)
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

fn unwrap(
    mut bytes: Bytes,
    mut file: Option<File>,
    options: Options,
) -> io::Result<Box<dyn Source>> {
    let stored = Meter::default();
    for layer in 0..=MOST_LAYERS {
        let (container, whole) = sniff(bytes)?;
        // Progress follows the outermost layer.
        let meter = if layer == 0 { stored.clone() } else { Meter::default() };
        let seekable = file.take();
        bytes = match container {
            None if layer == 0 => return Ok(Box::new(Reader::new(whole, options))),
            None => {
                let reader = Reader::new(whole, options);
                return Ok(Box::new(Unpacked { reader, stored }));
            }
            #[cfg(feature = "parquet")]
            Some(Container::Parquet) => {
                return crate::parquet::open(seekable.map_or_else(|| spool(whole), Ok)?, options);
            }
            #[cfg(not(feature = "parquet"))]
            Some(Container::Parquet) => {
                let cause = "this build leaves Parquet out; install it with the feature `parquet`";
                return Err(io::Error::other(cause));
            }
            Some(Container::Zip) => {
                let file = seekable.map_or_else(|| spool(whole), Ok)?;
                if let Some(kind) = zip::workbook_kind(&file)? {
                    return workbook::open(file, kind, &options);
                }
                zip::only_file(file, meter)?
            }
            Some(Container::Gzip) => decompress::gzip(meter.on(whole)),
            Some(Container::Zstd) => decompress::zstd(meter.on(whole))?,
            Some(Container::Xz) => decompress::xz(meter.on(whole))?,
        };
    }
    Err(io::Error::other(format!("this is packed more than {MOST_LAYERS} times over; unpack it")))
}

/// Tells the container, and gives all the bytes back. It waits for no more than it needs, since
/// whoever wrote one puzzle may be waiting for its answer.
fn sniff(mut bytes: Bytes) -> io::Result<(Option<Container>, Bytes)> {
    let (mut start, mut length) = (vec![0; 1 << 16], 0);
    // The first signature that agrees with `start` as far as both go, and whether it is complete.
    let candidate = |start: &[u8]| {
        let mut start = start[..start.len().min(8)].to_vec();
        if let [first @ 0x50..=0x5f] | [first @ 0x50..=0x5f, 0x2a, ..] = &mut start[..] {
            *first = 0x50;
        }
        let agrees =
            |signature: &[u8]| signature.iter().zip(&start).all(|(one, other)| one == other);
        let &(signature, container) = SIGNATURES.iter().find(|(signature, _)| agrees(signature))?;
        Some((container, signature.len() <= start.len()))
    };
    while let Some((_, false)) = candidate(&start[..length]) {
        match bytes.read(&mut start[length..]) {
            // It is not read again, because a terminal would wait for a second Ctrl-D.
            Ok(0) => {
                bytes = Box::new(io::empty());
                break;
            }
            Ok(more) => length += more,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    start.truncate(length);
    let known = candidate(&start).filter(|&(_, is_complete)| is_complete);
    Ok((known.map(|(container, _)| container), Box::new(Cursor::new(start).chain(bytes))))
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

/// Counts the bytes that a decoder has taken, for whoever has a clone.
#[derive(Clone, Default)]
struct Meter(Arc<AtomicU64>);

struct Metered<R>(R, Meter);

impl Meter {
    fn on<R>(self, bytes: R) -> Metered<R> {
        Metered(bytes, self)
    }
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&length| _ = self.1.0.fetch_add(length as u64, Relaxed))
    }
}

/// The text in a container.
struct Unpacked {
    reader: Reader<Bytes>,
    stored: Meter,
}

impl Source for Unpacked {
    fn read(&mut self, chunk: &mut Chunk, bytes: usize) -> Result<bool, ReadError> {
        self.reader.read(chunk, bytes)
    }

    fn position(&self) -> u64 {
        self.reader.position()
    }

    fn stored_position(&self) -> u64 {
        self.stored.0.load(Relaxed)
    }
}
