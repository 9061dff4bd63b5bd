//! What the tests share.

use std::io::{self, Read};

use ninefold_core::Grid;
use ninefold_formats::{
    Advice, Chunk, Encoder, Field, Format, Options, Reader, Record, Row, Writer,
};

/// The puzzles that every file in `tests/samples` holds.
pub(crate) const A: &str =
    "....1..756..2.4.9..54.893..3.78....24..97.538.9.......5..6.71.373..9......15437..";
pub(crate) const B: &str =
    "2.5...3.8.3.8541..9.4.32.7.35672.48.....8..13...4..5...4.31......3...8....15.69.4";
pub(crate) const A_SOLVED: &str =
    "928316475673254891154789326317865942462971538895432617549627183736198254281543769";

/// A source that gives only so many bytes at a time.
pub(crate) struct Trickle<'a>(pub(crate) &'a [u8], pub(crate) usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

/// What `describe` makes of each record, and then any error that ended the source.
pub(crate) fn visit(
    source: impl Read,
    options: Options,
    chunk_bytes: usize,
    mut describe: impl FnMut(Record) -> String,
) -> Vec<String> {
    let (mut reader, mut chunk, mut found) =
        (Reader::new(source, options), Chunk::default(), Vec::new());
    loop {
        match reader.read(&mut chunk, chunk_bytes) {
            Ok(true) => found.extend(chunk.parse().records().map(&mut describe)),
            Ok(false) => return found,
            Err(error) => found.push(advised(format!("error: {error}"), error.advice())),
        }
    }
}

/// How many lines of `source` are skipped.
pub(crate) fn skipped_lines(source: impl Read) -> u64 {
    let (mut reader, mut chunk, mut count) =
        (Reader::new(source, Options::default()), Chunk::default(), 0);
    while let Ok(true) = reader.read(&mut chunk, 300) {
        count += chunk.parse().skipped_lines;
    }
    count
}

fn advised(text: String, advice: Option<Advice>) -> String {
    text + &advice.map_or_else(String::new, |advice| format!(" [{advice:?}]"))
}

/// A record's puzzle, or its fault as `LINE:COLUMN: cause`.
pub(crate) fn puzzle_or_fault(record: Record) -> String {
    match record.puzzle() {
        Ok(grid) => grid.to_string(),
        Err(fault) => advised(format!("{}:{}: {fault}", fault.line, fault.column), fault.advice()),
    }
}

/// Reads `input` whole and byte by byte, which must agree.
#[track_caller]
pub(crate) fn read_with(input: impl AsRef<[u8]>, options: Options) -> Vec<String> {
    let input = input.as_ref();
    let whole = visit(input, options.clone(), usize::MAX, puzzle_or_fault);
    let step = 1 + input.len() / 64;
    let step = if input.len() < 4000 { 1 } else { step };
    assert_eq!(visit(Trickle(input, step), options, 1, puzzle_or_fault), whole, "in small pieces");
    whole
}

#[track_caller]
pub(crate) fn read(input: impl AsRef<[u8]>) -> Vec<String> {
    read_with(input, Options::default())
}

/// Asserts that `input` gives one result for each of `expected`, which starts with it.
#[track_caller]
pub(crate) fn assert_reads(input: impl AsRef<[u8]>, expected: &[&str]) {
    let found = read(input);
    let matches = found.iter().zip(expected).all(|(found, expected)| found.starts_with(expected));
    assert!(matches && found.len() == expected.len(), "found {found:#?}\nexpected {expected:#?}");
}

/// Each record's stored answer: a grid, a cause, or `none`.
pub(crate) fn answers(input: &str, options: Options) -> Vec<String> {
    visit(input.as_bytes(), options, usize::MAX, |record| match record.answer() {
        Some(answer) => answer.map_or_else(|fault| fault.to_string(), |grid| grid.to_string()),
        None => "none".to_owned(),
    })
}

/// `input` in `format`, with a result called `line`, and a line for each column that was left out.
pub(crate) fn rewrite(input: &str, format: Format) -> String {
    let mut writer = Writer::new(Vec::new(), Encoder::new(format, &[Field::LINE]));
    let rows = visit(input.as_bytes(), Options::default(), usize::MAX, |record| {
        let outcome = writer.write(&Row { values: &[record.line().into()], ..Row::of(record) });
        String::from_utf8(std::mem::take(&mut writer.stream)).unwrap()
            + &outcome.map_or_else(|error| format!("{error}\n"), |()| String::new())
    });
    rows.concat()
}

/// What `encoder` makes of `rows`.
pub(crate) fn written(encoder: Encoder, rows: &[Row]) -> String {
    let mut writer = Writer::new(Vec::new(), encoder);
    rows.iter().for_each(|row| writer.write(row).unwrap());
    String::from_utf8(writer.stream).unwrap()
}

/// A row for a puzzle that comes from no input.
pub(crate) fn row(puzzle: &Grid) -> Row<'_> {
    Row { puzzle: Some(puzzle.into()), ..Row::default() }
}

pub(crate) fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

/// The nine rows of a puzzle.
pub(crate) fn rows(puzzle: &str) -> Vec<&str> {
    (0..9).map(|row| &puzzle[row * 9..][..9]).collect()
}
