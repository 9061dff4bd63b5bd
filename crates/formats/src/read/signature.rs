//! Names a source that is not text.

use crate::ReadError;
use crate::parse::punctuation::is_binary;

/// How files begin, as decoded text: a byte that is not UTF-8 has become U+FFFD.
const SIGNATURES: &[(&str, &str)] = &[
    ("\x1f\u{fffd}", "compressed with gzip; decompress it, or pipe it in, as with `gzip -dc`"),
    ("BZh", "compressed with bzip2; decompress it, or pipe it in, as with `bzip2 -dc`"),
    ("\u{fffd}7zXZ", "compressed with xz; decompress it, or pipe it in, as with `xz -dc`"),
    ("(\u{fffd}/", "compressed with zstd; decompress it, or pipe it in, as with `zstd -dc`"),
    ("PK\x03\x04", "a zip archive or an Excel workbook; unzip it, or save the sheet as CSV"),
    ("\u{fffd}\u{fffd}\x11", "an Excel workbook or another Office file; save the sheet as CSV"),
    ("PAR1", "a Parquet file; export it as CSV or JSON Lines, as with DuckDB or pandas"),
    ("ARROW1", "an Arrow file; export it as CSV or JSON Lines"),
    ("\u{fffd}NUMPY", "a NumPy array; write it as text, as with numpy.savetxt"),
    ("%PDF-", "a PDF; copy the puzzles into a text file"),
    ("\u{fffd}PNG", "a picture; type the puzzle into a text file"),
];

/// Refuses a source that is not text, going by a line from before its first record.
pub(super) fn check_text(line: &str, is_first: bool) -> Result<(), ReadError> {
    let known = SIGNATURES.iter().find(|(start, _)| is_first && line.starts_with(start));
    let binary = "a binary file, or UTF-16 with no byte order mark; save it as UTF-8 text";
    let what = known.map(|(_, what)| *what).or(is_binary(line).then_some(binary));
    what.map_or(Ok(()), |what| Err(ReadError::Refused(format!("this is {what}"))))
}
