//! Compressed files, archives and Parquet.

use std::fs;
use std::io::{Cursor, Read, Write};

use crate::common::{Folder, PUZZLE, SOLUTION, ninefold};
use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;

fn gzip(text: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

fn zstd(text: &[u8]) -> Vec<u8> {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.include_checksum(true).unwrap();
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

fn xz(text: &[u8]) -> Vec<u8> {
    liblzma::encode_all(text, 0).unwrap()
}

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn zip(text: &[u8]) -> Vec<u8> {
    zip_of(&[("data/", b""), ("data/p.csv", text), ("__MACOSX/data/._p.csv", b"\0")])
}

type Pack = fn(&[u8]) -> Vec<u8>;

/// More than two of zstd's blocks.
fn many() -> String {
    ninefold(&["shuffle", PUZZLE, "-n", "4000", "--seed", "1"], "").success()
}

fn bytes(folder: &Folder, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

#[test]
fn containers_are_told_by_content_in_a_file_and_on_a_pipe() {
    let (folder, table) = (Folder::new(), format!("id,puzzle\n7,{PUZZLE}\n"));
    let twice: Pack = |text| zip(&gzip(text));
    for pack in [gzip, zstd, xz, zip, twice] {
        let packed = pack(table.as_bytes());
        folder.write("in.txt", &packed);
        assert_eq!(folder.run(&["convert", "in.txt", "-f", "csv"], "").success(), table);
        assert_eq!(folder.run(&["convert", "-f", "csv"], &packed).success(), table);
    }
}

#[test]
fn files_that_were_joined_are_read_to_the_end() {
    for pack in [gzip as Pack, zstd, xz] {
        let joined = pack(format!("{PUZZLE}\n").as_bytes()).repeat(3);
        assert_eq!(ninefold(&["solve"], joined).success(), format!("{SOLUTION}\n").repeat(3));
    }
}

#[test]
fn a_truncated_file_keeps_its_whole_lines_and_says_where_it_stopped() {
    let text = many();
    for pack in [gzip as Pack, zstd, xz, |text| zip_of(&[("p", text)])] {
        let packed = pack(text.as_bytes());
        let outcome = ninefold(&["convert"], &packed[..packed.len() * 2 / 3]).fails(2, "truncated");
        let lines = outcome.stdout.lines().count();
        assert!(lines > 1000 && text.starts_with(&outcome.stdout), "{lines}");
        assert_eq!(outcome.stderr.lines().count(), 1, "{}", outcome.stderr);
        outcome.fails(2, &format!("after line {lines}:"));
    }
}

#[test]
fn a_corrupt_file_never_passes() {
    let text = many();
    for pack in [gzip as Pack, zstd, xz, zip] {
        let mut packed = pack(text.as_bytes());
        let place = packed.len() * 3 / 4;
        packed[place] ^= 0x10;
        let outcome = ninefold(&["convert"], packed).fails(2, "reading stopped");
        assert!(outcome.stdout.starts_with(&text[..82 * 1000]));
    }
}

#[test]
fn a_zip_of_several_files_is_refused_with_their_names() {
    let several = zip_of(&[("train.csv", PUZZLE.as_bytes()), ("test.csv", PUZZLE.as_bytes())]);
    assert_eq!(ninefold(&["solve"], several).fails(2, r#""train.csv", "test.csv""#).stdout, "");
    let workbook = zip_of(&[("[Content_Types].xml", b""), ("xl/workbook.xml", b"")]);
    ninefold(&["solve"], workbook).fails(2, "save the sheet as CSV");
    ninefold(&["solve"], zip_of(&[])).fails(2, "holds no file");
}

#[test]
fn a_huge_window_and_endless_layers_are_refused() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.write_all(PUZZLE.as_bytes()).unwrap();
    let mut frame = encoder.finish().unwrap();
    // The window descriptor, which now asks for 1 GiB.
    frame[5] = (30 - 10) << 3;
    ninefold(&["solve"], frame).fails(2, "limit of 128 MiB");
    let layers = (0..4).fold(PUZZLE.as_bytes().to_vec(), |bytes, _| gzip(&bytes));
    ninefold(&["solve"], layers).fails(2, "packed more than 3 times");
}

#[test]
fn the_endings_choose_the_compression_and_the_format() {
    let (folder, text) = (Folder::new(), many());
    let csv = folder.write("in", &text).run(&["solve", "in", "-f", "csv"], "").success();
    folder.run(&["solve", "in", "-o", "out.CSV.gz"], "").success();
    let mut unpacked = String::new();
    let packed = bytes(&folder, "out.CSV.gz");
    flate2::read::GzDecoder::new(&packed[..]).read_to_string(&mut unpacked).unwrap();
    assert!(unpacked == csv);
    folder.run(&["convert", "in", "-o", "out.zst"], "").success();
    assert!(zstd::decode_all(&bytes(&folder, "out.zst")[..]).unwrap() == text.as_bytes());
}

#[test]
fn a_packed_file_is_the_same_on_any_number_of_threads() {
    let folder = Folder::new();
    folder.write("in", many());
    let parquet = cfg!(feature = "parquet").then_some("out.parquet");
    for name in ["out.csv.gz", "out.jsonl.zst"].into_iter().chain(parquet) {
        let [one, three] = ["1", "3"].map(|threads| {
            folder.run(&["count", "in", "-o", name, "-j", threads], "").success();
            bytes(&folder, name)
        });
        assert!(one == three, "{name}");
    }
}

#[test]
fn a_name_that_promises_a_binary_format_is_refused() {
    let folder = Folder::new();
    for name in ["a.npy", "a.xlsx", "a.zip", "a.csv.xz"] {
        for command in ["solve", "explain", "compare", "print"] {
            folder.run(&[command, PUZZLE, "-o", name], "").fails(2, " file");
        }
    }
    for command in ["explain", "trace", "compare", "stats"] {
        folder.run(&[command, PUZZLE, "--html", "a.svg"], "").fails(2, "a page is HTML");
    }
    folder.run(&["learn", "--html", "a.png"], "").fails(2, "a page is HTML");
    folder.run(&["solve", PUZZLE, "-f", "parquet"], "").fails(2, "-o");
    assert_eq!(folder.files(), [""; 0]);
    folder.run(&["solve", PUZZLE, "-o", "a.zip", "-f", "line"], "").success();
}

#[cfg(feature = "parquet")]
mod parquet {
    use super::*;

    #[test]
    fn json_goes_through_parquet_unchanged() {
        let rest = r#""n":-1,"x":0.5,"ok":true,"meta":{"tags":["a",null]},"note":null"#;
        let (folder, json) = (Folder::new(), format!("{{\"puzzle\":\"{PUZZLE}\",{rest}}}\n"));
        folder.run(&["convert", "-o", "a.parquet"], &json).success();
        folder.run(&["solve", "a.parquet", "a.parquet", "-o", "b", "-f", "parquet"], "").success();
        let solved = folder.run(&["solve", "-f", "jsonl"], &json).success();
        folder.write("b.zip", zip(&bytes(&folder, "b")));
        assert_eq!(
            folder.run(&["convert", "b.zip", "-f", "jsonl"], "").success(),
            solved.repeat(2)
        );
    }

    #[test]
    fn a_value_of_another_type_is_reported() {
        let record = |n| format!("{{\"puzzle\":\"{PUZZLE}\",\"n\":{n}}}\n");
        let json = record("1").repeat(1000) + &record("\"many\"");
        ninefold(&["convert", "-o", "a.parquet"], json).fails(1, ":1001: the value of \"n\"");
    }

    #[test]
    fn a_file_without_its_footer_is_named_as_truncated() {
        let folder = Folder::new();
        folder.run(&["generate", "-n", "5", "--seed", "1", "-o", "a.parquet"], "").success();
        folder.run(&["check", "a.parquet"], "").fails(0, "5 unique");
        ninefold(&["solve"], &bytes(&folder, "a.parquet")[..500]).fails(2, "truncated");
    }
}
