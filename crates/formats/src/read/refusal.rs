//! Names what some input is, once it has turned out not to be a 9×9 puzzle.

use super::cells::is_bracket;
use crate::ReadError;
use crate::fault::Cause;

const DECOMPRESS: &str = "decompress it, or pipe it in, as with";

/// How files begin, as decoded text: a byte that is not UTF-8 has become U+FFFD.
const SIGNATURES: &[(&str, &str, &str)] = &[
    ("\x1f\u{fffd}", "compressed with gzip", "`gzip -dc`"),
    ("BZh", "compressed with bzip2", "`bzip2 -dc`"),
    ("\u{fffd}7zXZ", "compressed with xz", "`xz -dc`"),
    ("(\u{fffd}/\u{fffd}", "compressed with zstd", "`zstd -dc`"),
];

const OTHER_FILES: &[(&str, &str)] = &[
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
    let refuse = |what: &str| Err(ReadError::NotText(format!("this is {what}")));
    let begins = |signature: &str| is_first && line.starts_with(signature);
    if let Some((_, what, tool)) = SIGNATURES.iter().find(|entry| begins(entry.0)) {
        return refuse(&format!("{what}; {DECOMPRESS} {tool}"));
    }
    if let Some((_, what)) = OTHER_FILES.iter().find(|entry| begins(entry.0)) {
        return refuse(what);
    }
    if is_binary(line) {
        return refuse("a binary file, or UTF-16 with no byte order mark; save it as UTF-8 text");
    }
    Ok(())
}

pub(super) fn is_binary(line: &str) -> bool {
    let is_control = |byte: &u8| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f);
    line.bytes().filter(is_control).nth(3).is_some()
}

/// What a run of characters is, if it is something known.
pub(super) fn explain(run: &str) -> Option<Cause> {
    let is_digits = run.bytes().all(|byte| byte.is_ascii_digit());
    match run.len() {
        16 if fits(run, 4) => Some(Cause::OtherSize(4)),
        36 if fits(run, 6) => Some(Cause::OtherSize(6)),
        256 if fits(run, 16) => Some(Cause::OtherSize(16)),
        625 if fits(run, 25) => Some(Cause::OtherSize(25)),
        729 if fits(run, 9) => Some(Cause::Sukaku),
        length @ 54..=80 if is_digits && run.contains('0') && !run.starts_with('0') => {
            Some(Cause::StrippedZeros(length))
        }
        _ => is_huge_number(run).then_some(Cause::LostDigits),
    }
}

/// What a line is, if it is a row of a grid of another size.
pub(super) fn explain_row(line: &str) -> Option<Cause> {
    let line = line.trim_matches(|symbol| is_bracket(symbol) || symbol == ' ');
    let tokens: Vec<&str> = match [',', ';', '\t'].into_iter().find(|&comma| line.contains(comma)) {
        Some(comma) => line.split(comma).map(str::trim).take(26).collect(),
        None => line.split([' ', '|']).filter(|token| !token.is_empty()).take(26).collect(),
    };
    let size = tokens.len();
    let is_cell = |token: &&str| match token.parse::<usize>() {
        Ok(number) => number <= size,
        Err(_) => token.len() <= 1 && fits(token, size),
    };
    let has_clue = line.contains(|symbol: char| symbol.is_ascii_digit());
    let is_row = matches!(size, 4 | 16 | 25) && has_clue && tokens.iter().all(is_cell);
    is_row.then_some(Cause::OtherSize(size))
}

/// Whether every character is a blank or a symbol of a grid with `size` rows.
fn fits(text: &str, size: usize) -> bool {
    text.chars().all(|symbol| match symbol.to_digit(36) {
        Some(value) => size > 9 || value as usize <= size,
        None => matches!(symbol, '.' | '_' | '-'),
    })
}

/// Such as `4.30021E+78`, or `4,30021E+78` where the comma is the decimal mark.
fn is_huge_number(text: &str) -> bool {
    text.contains(['e', 'E'])
        && text.contains(['.', ',', '+'])
        && text
            .replacen(',', ".", 1)
            .parse()
            .is_ok_and(|number: f64| (1e40..1e82).contains(&number))
}
