//! One file of each family, as Windows, spreadsheets and editors save it.
//!
//! The files named `version-1-*` are what the first release wrote. They are never written again.

use std::fs;

use ninefold_formats::Options;

use crate::common::{A, B, read};
use crate::ledger::audit;

fn samples() -> Vec<(String, String)> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples")).unwrap();
    let load =
        |path: std::path::PathBuf| (path.display().to_string(), fs::read_to_string(path).unwrap());
    let samples: Vec<_> = folder.map(|entry| load(entry.unwrap().path())).collect();
    assert!(samples.len() > 20);
    samples
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(bytes).collect()
}

#[test]
fn every_sample_holds_the_same_puzzles_however_it_is_saved() {
    for (name, text) in samples() {
        let variants: [(&str, Vec<u8>); _] = [
            ("as it is", text.clone().into()),
            ("CRLF", text.replace('\n', "\r\n").into()),
            ("CRLF written twice over", text.replace('\n', "\r\r\n").into()),
            ("CR", text.replace('\n', "\r").into()),
            ("a byte order mark", format!("\u{feff}{text}").into()),
            ("UTF-16LE", utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes)),
            ("UTF-16BE", utf16(&text, u16::to_be_bytes)),
            ("blank lines around it", format!("\n \n{text}\n\n").into()),
            ("no last line end", text.trim_end_matches('\n').into()),
            ("a Markdown fence", format!("```text\n{text}```\n").into()),
            ("Ctrl-Z at the end", format!("{text}\x1a").into()),
            ("a Windows-1252 title", [b"Caf\xe9 collection\n", text.as_bytes()].concat()),
        ];
        for (variant, bytes) in variants {
            assert_eq!(read(bytes), [A, B], "{name} with {variant}");
        }
    }
}

#[test]
fn every_sample_accounts_for_its_lines() {
    for (name, text) in samples() {
        assert_eq!(audit(text.as_bytes(), Options::default()), Ok(()), "{name}");
    }
}

#[test]
fn a_file_joined_to_itself_holds_its_puzzles_twice() {
    for (name, text) in samples().into_iter().filter(|(name, _)| !name.ends_with("counted.txt")) {
        assert_eq!(read(format!("{text}\n{text}")), [A, B, A, B], "{name}");
    }
}
