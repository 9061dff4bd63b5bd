//! The one file in a zip archive.
//!
//! The library reads the directory at the end. Its own reader of a file borrows the archive and
//! needs that directory, which is the first thing that a broken download loses.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use flate2::CrcReader;
use zip::read::{ZipArchive, ZipFileEntry};

use super::Bytes;
use super::decompress::{buffered, guarded};
use super::folder::is_bookkeeping;
use crate::parse::field::drop_unless_all;
use crate::read::choice;

type Archive<'a> = ZipArchive<BufReader<&'a File>>;

pub(super) fn only_file(mut file: File) -> io::Result<Bytes> {
    let (start, stored_bytes, checksum) = match ZipArchive::new(BufReader::new(&file)) {
        Ok(archive) => {
            let entry = only_entry(&archive)?;
            (entry.header_start(), entry.compressed_size(), Some(entry.crc32()))
        }
        // The directory is lost, so the first file is read as far as it goes.
        Err(_) => (0, u64::MAX, None),
    };
    file.seek(SeekFrom::Start(start))?;
    let method = read_header(&mut file).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => io::Error::other("the zip data is truncated"),
        _ => error,
    })?;
    let stored = buffered(file.take(stored_bytes));
    let content: Bytes = match method {
        0 => Box::new(stored),
        8 => Box::new(flate2::bufread::DeflateDecoder::new(stored)),
        // Windows uses it for large files.
        9 => Box::new(deflate64::Deflate64Decoder::with_buffer(stored)),
        _ => return Err(io::Error::other("this zip is not compressed with Deflate; unzip it")),
    };
    Ok(guarded("zip", Checked { content: CrcReader::new(content), checksum }))
}

/// What would not count in a folder does so here only if there is nothing else.
fn only_entry<'a>(archive: &'a Archive) -> io::Result<ZipFileEntry<'a>> {
    let is_data = |entry: &ZipFileEntry| {
        let mut names = entry.name_raw().split(|&byte| byte == b'/');
        !names.any(|name| name != b"." && is_bookkeeping(name))
    };
    let mut entries = Vec::from_iter((0..archive.len()).flat_map(|it| archive.by_index_data(it)));
    entries.retain(|entry| !entry.is_dir() && !entry.name_raw().starts_with(b"__MACOSX/"));
    drop_unless_all(&mut entries, |entry| !is_data(entry));
    Err(io::Error::other(match entries.len() {
        0 => "this zip holds no file".to_owned(),
        1 => return Ok(entries.remove(0)),
        _ if archive.index_for_name("[Content_Types].xml").is_some() => {
            "this Office file is no .xlsx workbook; save it as one, or as CSV".to_owned()
        }
        count => {
            let name = |it: &ZipFileEntry| String::from_utf8_lossy(it.name_raw()).into_owned();
            let names = choice::list(Vec::from_iter(entries.iter().map(name)).iter());
            format!(
                "this zip holds {count} files: {names}; unzip it, or pipe one in with `unzip -p`"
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
