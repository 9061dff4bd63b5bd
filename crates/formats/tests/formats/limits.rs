//! Input that is too large, or not text.

use std::io::{self, Read};

use ninefold_formats::{Chunk, Options, Reader};

use crate::common::{A, B, assert_reads, puzzle_or_fault, visit};

const MIB: usize = 1 << 20;

#[test]
fn a_record_over_the_limit_is_skipped_and_one_under_it_is_read() {
    let too_long = "this record is longer than the limit of 1 MiB";
    type Line = fn(&str, &str) -> String;
    let layouts: [(&str, Line); _] = [
        ("# lines\n", |puzzle, text| format!("{puzzle} {text}\n")),
        ("puzzle,text\n", |puzzle, text| format!("{puzzle},{text}\n")),
    ];
    for (header, line) in layouts {
        let lines = [line(A, "a"), line(A, &"é".repeat(MIB)), line(B, &"a".repeat(MIB - 200))];
        assert_reads(header.to_owned() + &lines.concat(), &[A, &format!("3:1: {too_long}"), B]);
    }
}

#[test]
fn a_record_of_json_lines_may_be_longer() {
    let line = |puzzle, length| {
        format!("{{\"text\":\"{}\",\"puzzle\":\"{puzzle}\"}}\n", "é".repeat(length))
    };
    let lines = line(A, MIB) + &line(B, 1) + &line(A, MIB);
    assert_eq!(visit(lines.as_bytes(), Options::default(), MIB, puzzle_or_fault), [A, B, A]);
}

#[test]
fn the_middle_of_a_long_file_comes_in_large_batches() {
    let text = format!("{A}\n{B}\n").repeat(20_000);
    let (mut reader, mut chunk) =
        (Reader::new(text.as_bytes(), Options::default()), Chunk::default());
    let (mut sizes, mut puzzles) = (Vec::new(), String::new());
    while reader.read(&mut chunk, Chunk::MAX_BYTES).unwrap() {
        sizes.push(chunk.parse().classic().unwrap().len());
        puzzles.extend(chunk.parse().classic().unwrap().iter().map(|puzzle| format!("{puzzle}\n")));
    }
    assert!(puzzles == text);
    assert!(sizes[1..sizes.len() - 1].iter().all(|&size| size > 2000), "{sizes:?}");
}

#[test]
fn an_endless_line_ends_the_source() {
    let found = visit(
        A.as_bytes().chain(&b"\n"[..]).chain(io::repeat(b'1')),
        Options::default(),
        MIB,
        puzzle_or_fault,
    );
    assert!(
        found.len() == 2
            && found[1].starts_with("error: reading stopped here: this record is longer")
    );
}

#[test]
fn a_source_is_not_read_past_its_end() {
    struct Typed(Vec<String>);
    impl Read for Typed {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.pop().expect("a terminal would wait here").as_bytes().read(buffer)
        }
    }
    let keys = vec![String::new(), format!("{}\n", &A[3..]), A[..3].to_owned()];
    assert_eq!(visit(Typed(keys), Options::default(), MIB, puzzle_or_fault), [A]);
}

#[test]
fn an_array_on_one_line_may_be_longer_than_a_record() {
    let array = format!("[{}\"{B}\"]", format!("\"{A}\",").repeat(15_000));
    let found = visit(array.as_bytes(), Options::default(), MIB, puzzle_or_fault);
    assert_eq!((found.len(), found[15_000].as_str()), (15_001, B));
}

#[test]
fn columns_and_nesting_are_limited() {
    let row = |columns: usize| format!("{A}{}\n", ",a".repeat(columns - 1));
    assert_reads(
        row(4096) + &row(4097) + &row(2),
        &[A, "2:1: this record has more than the limit of 4096", A],
    );

    let nested = |levels: usize| {
        format!(
            "{{\"puzzle\":\"{A}\",\"a\":{}{}}}\n",
            "[".repeat(levels - 1),
            "]".repeat(levels - 1)
        )
    };
    assert_reads(nested(64) + &nested(65), &[A, "2:1: this record is nested deeper"]);
    assert_reads("[".repeat(100_000), &["error: reading stopped here"]);
}

#[test]
fn other_kinds_of_file_are_named() {
    let files: [(&[u8], &str); _] = [
        (b"\x1f\x8b\x08\0", "compressed with gzip"),
        (b"BZh41AY&SY", "compressed with bzip2"),
        (b"\xfd7zXZ\0", "compressed with xz"),
        (b"\x28\xb5\x2f\xfd\x04", "compressed with zstd"),
        (b"PK\x03\x04\x14\0", "a zip archive or an Excel workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "an Excel workbook"),
        (b"PAR1\x15\x04", "a Parquet file"),
        (b"5\x003\x00.\x00.\x007\x00", "a binary file, or UTF-16"),
    ];
    for (start, kind) in files {
        assert_reads([start, b"\n", A.as_bytes()].concat(), &[&format!("error: this is {kind}")]);
    }
    assert_reads(format!("{A}\n\0\0\0\0\n{B}"), &[A, "2:1: this is binary data", B]);
    assert!(
        visit(io::repeat(0), Options::default(), MIB, puzzle_or_fault)[0].contains("binary file")
    );
}
