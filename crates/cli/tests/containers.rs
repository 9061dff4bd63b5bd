//! Compressed files, archives and Parquet.

use std::fs;
use std::io::{Cursor, Read, Write};
use std::process::Stdio;

use crate::common::{Folder, PUZZLE, SOLUTION, command, ninefold};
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
fn padding_and_skippable_frames_hide_nothing() {
    let (line, twice) = (format!("{PUZZLE}\n"), format!("{SOLUTION}\n").repeat(2));
    let padded = [gzip(line.as_bytes()), vec![0; 70_000]].concat();
    assert_eq!(ninefold(&["solve"], padded.repeat(2)).success(), twice);
    ninefold(&["solve"], [&padded, line.as_bytes()].concat()).fails(2, "corrupt");
    for first in 0x50..=0x5f {
        let skipped = [first, 0x2a, 0x4d, 0x18, 1, 0, 0, 0, 7];
        let frames = [&skipped, &zstd(line.as_bytes())[..]].concat().repeat(2);
        assert_eq!(ninefold(&["solve"], frames).success(), twice);
    }
}

/// A workbook whose sheets have these names and rows, and whose cells are numbers or else text.
fn xlsx(sheets: &[(&str, &[&[&str]])]) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id, kind, to: &str| {
        format!(r#"<Relationship Id="r{id}" Type="{KINDS}/{kind}" Target="{to}"/>"#)
    };
    let cell = |text: &&str| match text.parse::<f64>() {
        Ok(_) => format!("<c><v>{text}</v></c>"),
        Err(_) => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let (mut files, mut names, mut links) = (Vec::new(), String::new(), String::new());
    for (id, (name, rows)) in sheets.iter().enumerate() {
        let rows = rows
            .iter()
            .map(|row| format!("<row>{}</row>", String::from_iter(row.iter().map(cell))));
        let sheet =
            format!("<worksheet><sheetData>{}</sheetData></worksheet>", String::from_iter(rows));
        files.push((format!("xl/worksheets/{id}.xml"), sheet));
        names += &format!(r#"<sheet name="{name}" r:id="r{id}"/>"#);
        links += &link(id, "worksheet", &format!("worksheets/{id}.xml"));
    }
    let root = link(0, "officeDocument", "xl/workbook.xml");
    files.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{KINDS}"><sheets>{names}</sheets></workbook>"#),
        ),
    ]);
    zip_of(&Vec::from_iter(files.iter().map(|(name, text)| (&**name, text.as_bytes()))))
}

#[test]
fn every_sheet_of_a_workbook_is_read() {
    let notes: (&str, &[&[&str]]) = ("About", &[&["Collected by the club"]]);
    let book = xlsx(&[
        notes,
        ("2020", &[&["id", "puzzle"], &["7", PUZZLE]]),
        ("Empty", &[]),
        ("2021", &[&["puzzle", "id"], &[PUZZLE, "'=a, b"]]),
    ]);
    let rows = [
        format!(r#"{{"id":"7","puzzle":"{PUZZLE}","sheet":"2020"}}"#),
        format!(r#"{{"puzzle":"{PUZZLE}","id":"'=a, b","sheet":"2021"}}"#),
    ];
    assert_eq!(ninefold(&["convert", "-f", "jsonl"], book).success(), rows.join("\n") + "\n");
    ninefold(&["solve"], xlsx(&[notes])).fails(2, "no puzzle");
    // Typed as a number, a puzzle has lost its later digits.
    let rounded = xlsx(&[("A", &[&["puzzle"], &[PUZZLE], &[&PUZZLE.replace('.', "0")]])]);
    assert_eq!(
        ninefold(&["solve"], rounded).fails(1, ":3").stdout,
        format!("{SOLUTION}\n- unreadable\n")
    );
}

#[test]
fn a_grid_may_be_typed_into_the_cells_of_a_sheet() {
    let cell = |digit: &u8| match *digit as char {
        '.' => "<table:table-cell/>".to_owned(),
        digit => format!(r#"<table:table-cell office:value-type="float" office:value="{digit}"/>"#),
    };
    let row = |row: &[u8]| {
        format!("<table:table-row>{}</table:table-row>", String::from_iter(row.iter().map(cell)))
    };
    let rows = String::from_iter(PUZZLE.as_bytes().chunks(9).map(row));
    let content = format!(
        r#"<office:spreadsheet><table:table table:name="A">{rows}</table:table></office:spreadsheet>"#
    );
    let ods = zip_of(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content.as_bytes()),
    ]);
    assert_eq!(ninefold(&["solve"], ods).success(), format!("{SOLUTION}\n"));
}

#[test]
fn a_folder_stands_for_its_files_and_the_columns_in_their_paths() {
    let (folder, table) = (Folder::new(), |id| format!("id,puzzle\n{id},{PUZZLE}\n"));
    for name in ["data/split=test", "data/split=tr%61in", "data/.git"] {
        fs::create_dir_all(folder.path().join(name)).unwrap();
    }
    folder.write("data/split=tr%61in/b.csv.gz", gzip(table(3).as_bytes()));
    folder.write("data/split=tr%61in/a.csv", table(2)).write("data/.git/HEAD", "ref");
    folder.write("data/split=test/z.jsonl", format!(r#"{{"id":1,"puzzle":"{PUZZLE}"}}"#));
    folder.write("data/_SUCCESS", "{}");
    let expected =
        format!("id,puzzle,split\n1,{PUZZLE},test\n2,{PUZZLE},train\n3,{PUZZLE},train\n");
    assert_eq!(folder.run(&["convert", "data", "-f", "csv"], "").success(), expected);
    assert_eq!(folder.run(&["convert", "data/split=test", "-f", "csv"], "").success(), table(1));
    folder.run(&["convert", "data", "-o", "data/split=test/z.jsonl"], "").fails(2, "also an input");
}

#[test]
fn an_input_that_shrinks_is_not_complete() {
    let folder = Folder::new();
    let path = folder.write("in", format!("{PUZZLE}\n").repeat(100_000)).path().join("in");
    let mut command = command();
    let command = command.args(["convert", "-j", "1"]).arg(&path);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // It has begun, and cannot get far until more of its output is taken.
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    fs::File::options().write(true).open(&path).unwrap().set_len(82 * 90_000).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("got shorter"));
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn two_outputs_cannot_be_one_file() {
    let folder = Folder::new();
    let dedupe = |report| folder.run(&["dedupe", PUZZLE, "-o", "r.csv", "--report", report], "");
    dedupe("./r.csv").fails(2, "the same file");
    let parts = ["split", PUZZLE, "--into", "a=0.5,b=0.5", "-o", "{}/../r.csv"];
    ["a", "b"].iter().for_each(|name| fs::create_dir(folder.path().join(name)).unwrap());
    folder.run(&parts, "").fails(2, "the same file");
    assert_eq!(folder.files(), ["a", "b"]);
    fs::hard_link(
        folder.write("r.csv", "old").path().join("r.csv"),
        folder.path().join("twin.csv"),
    )
    .unwrap();
    dedupe("twin.csv").fails(2, "the same file");
    assert_eq!(folder.read("r.csv"), "old");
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
    let letter = zip_of(&[("[Content_Types].xml", b""), ("word/document.xml", b"")]);
    ninefold(&["solve"], letter).fails(2, "no .xlsx workbook");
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
    // That is many blocks, and several row groups.
    let puzzles = many().repeat(12);
    folder.write("in", &puzzles);
    let parquet = cfg!(feature = "parquet").then_some("out.parquet");
    for name in ["out.csv.gz", "out.jsonl.zst"].into_iter().chain(parquet) {
        let [one, three] = ["1", "3"].map(|threads| {
            folder.run(&["solve", "in", "-o", name, "-j", threads], "").success();
            bytes(&folder, name)
        });
        assert!(one == three, "{name}");
        assert!(folder.run(&["convert", name, "-f", "line"], "").success() == puzzles, "{name}");
    }
}

#[test]
fn a_file_has_the_format_that_its_name_promises_or_is_refused() {
    let folder = Folder::new();
    for name in ["a.npy", "a.xlsx", "a.csv.xz", "a.tsv.gz", "a.cnf", "a.PNG", "a.arrow"] {
        for command in ["solve", "explain", "compare", "print"] {
            folder.run(&[command, PUZZLE, "-o", name], "").fails(2, " file");
        }
    }
    for command in ["explain", "trace", "compare", "stats"] {
        folder.run(&[command, PUZZLE, "--html", "a.svg"], "").fails(2, "a page is HTML");
    }
    folder.run(&["learn", "--html", "a.png"], "").fails(2, "a page is HTML");
    folder.run(&["solve", PUZZLE, "-f", "parquet"], "").fails(2, "-o");
    for (name, file) in [("solve", "a.json"), ("stats", "a.csv"), ("compare", "a.jsonl")] {
        folder.run(&[name, PUZZLE, "-o", file], "").fails(2, "cannot write a .");
    }
    assert_eq!(folder.files(), [""; 0]);
    for (file, format) in [("a.ndjson", "jsonl"), ("a.cnf", "dimacs"), ("a.sdm", "line")] {
        folder.run(&["convert", PUZZLE, "-o", file], "").success();
        assert_eq!(folder.read(file), ninefold(&["convert", PUZZLE, "-f", format], "").success());
    }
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
            solved.replace("}\n", ",\"file\":\"a.parquet\"}\n").repeat(2)
        );
    }

    #[test]
    fn a_value_of_another_type_is_reported() {
        let record = |n| format!("{{\"puzzle\":\"{PUZZLE}\",\"n\":{n}}}\n");
        let json = record("1").repeat(1000) + &record("\"many\"");
        ninefold(&["convert", "-o", "a.parquet"], json).fails(2, ":1001: the value of \"n\"");
    }

    #[test]
    fn a_file_of_the_first_release_reads_whole() {
        let (folder, json) = (Folder::new(), include_str!("stored/version-1.jsonl"));
        folder.write("old", include_bytes!("stored/version-1.parquet"));
        folder.run(&["select", "old", "-o", "new.parquet"], "").success();
        for name in ["old", "new.parquet"] {
            assert_eq!(folder.run(&["convert", name, "-f", "jsonl"], "").success(), json);
        }
    }

    #[test]
    fn a_file_without_its_footer_is_named_as_truncated() {
        let folder = Folder::new();
        folder.run(&["generate", "-n", "5", "--seed", "1", "-o", "a.parquet"], "").success();
        folder.run(&["check", "a.parquet"], "").fails(0, "5 unique");
        ninefold(&["solve"], &bytes(&folder, "a.parquet")[..500]).fails(2, "truncated");
    }
}
