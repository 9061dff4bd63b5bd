//! The one file in a zip archive.
//!
//! The library reads the directory at the end. Its own reader of a file borrows the archive and
//! needs that directory, which is the first thing that a broken download loses.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use flate2::CrcReader;
use zip::ZipArchive;

use super::decompress::{buffered, guarded};
use super::workbook::Kind;
use super::{Bytes, Meter};

/// How many names a message lists.
const LISTED: usize = 12;

/// The most that a workbook may unpack to, since its cells are held in memory.
const WORKBOOK_BYTES: u64 = 1 << 30;

/// What the directory says of a file.
struct Entry {
    name: String,
    header_start: u64,
    stored_bytes: u64,
    bytes: u64,
    checksum: u32,
}

/// What kind of workbook `file` is, if it is one.
pub(super) fn workbook_kind(file: &File) -> io::Result<Option<Kind>> {
    let entries = directory(file).unwrap_or_default();
    let has = |name: &str| entries.iter().any(|entry| entry.name == name);
    let kind = match () {
        () if has("xl/workbook.xml") => Kind::Xlsx,
        () if has("mimetype") && has("content.xml") => Kind::Ods,
        () => return Ok(None),
    };
    if entries.iter().map(|entry| u128::from(entry.bytes)).sum::<u128>() > WORKBOOK_BYTES.into() {
        let limit = WORKBOOK_BYTES >> 30;
        return Err(io::Error::other(format!(
            "this workbook unpacks to more than the limit of {limit} GiB; save each sheet as CSV"
        )));
    }
    Ok(Some(kind))
}

pub(super) fn only_file(mut file: File, meter: Meter) -> io::Result<Bytes> {
    let entry = directory(&file).map(only_entry).transpose()?;
    file.seek(SeekFrom::Start(entry.as_ref().map_or(0, |entry| entry.header_start)))?;
    let method = read_header(&mut file).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => io::Error::other("the zip data is truncated"),
        _ => error,
    })?;
    let stored_bytes = entry.as_ref().map_or(u64::MAX, |entry| entry.stored_bytes);
    let stored = buffered(meter.on(file.take(stored_bytes)));
    let content: Bytes = match method {
        0 => Box::new(stored),
        8 => Box::new(flate2::bufread::DeflateDecoder::new(stored)),
        // Windows uses it for large files.
        9 => Box::new(deflate64::Deflate64Decoder::with_buffer(stored)),
        _ => return Err(io::Error::other("this zip is not compressed with Deflate; unzip it")),
    };
    let checksum = entry.map(|entry| entry.checksum);
    Ok(guarded("zip", Checked { content: CrcReader::new(content), checksum }))
}

/// The files in the archive, but for folders and what macOS adds, unless the directory is lost.
fn directory(file: &File) -> Option<Vec<Entry>> {
    let archive = ZipArchive::new(BufReader::new(file)).ok()?;
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).ok()?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        if !entry.is_dir() && !name.starts_with("__MACOSX/") && !name.ends_with(".DS_Store") {
            let (header_start, stored_bytes) = (entry.header_start(), entry.compressed_size());
            entries.push(Entry {
                name,
                header_start,
                stored_bytes,
                bytes: entry.size(),
                checksum: entry.crc32(),
            });
        }
    }
    Some(entries)
}

fn only_entry(mut entries: Vec<Entry>) -> io::Result<Entry> {
    Err(io::Error::other(match entries.len() {
        0 => "this zip holds no file".to_owned(),
        1 => return Ok(entries.remove(0)),
        _ if entries.iter().any(|entry| entry.name == "[Content_Types].xml") => {
            "this Office file is no .xlsx workbook; save it as one, or as CSV".to_owned()
        }
        count => {
            let names: Vec<_> =
                entries.iter().take(LISTED).map(|entry| format!("{:.100?}", entry.name)).collect();
            let more = if count > LISTED { ", ..." } else { "" };
            format!(
                "this zip holds {count} files: {}{more}; unzip it, or pipe one in with `unzip -p`",
                names.join(", ")
            )
        }
    }))
}

/// Reads past the header that stands before a file's data, and returns the compression method.
fn read_header(file: &mut File) -> io::Result<u16> {
    let mut header = [0; 30];
    file.read_exact(&mut header)?;
    // The offsets are those of section 4.3.7 of the zip specification.
    let [flags, method, name_bytes, extra_bytes] =
        [6, 8, 26, 28].map(|offset| u16::from_le_bytes([header[offset], header[offset + 1]]));
    if flags & 1 != 0 {
        return Err(io::Error::other("this zip has a password; unzip it"));
    }
    file.seek_relative(i64::from(name_bytes) + i64::from(extra_bytes))?;
    Ok(method)
}

/// A file that fails at its end, unless it has the checksum that the directory gave.
struct Checked {
    content: CrcReader<Bytes>,
    checksum: Option<u32>,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match (self.content.read(buffer)?, self.checksum) {
            (0, None) => Err(io::ErrorKind::UnexpectedEof.into()),
            (0, Some(sum)) if sum != self.content.crc().sum() => {
                Err(io::Error::other("its checksum does not match"))
            }
            (length, _) => Ok(length),
        }
    }
}
