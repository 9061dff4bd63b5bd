//! What must hold for any input at all.

use std::io::{self, Read};

use anyhow::{Error, Result, ensure};
use ninefold_core::{Shape, Symbols};
use ninefold_formats::{Chunk, Encoder, Format, Options, Reader, Record, Row, Writer};
use rand::RngExt;
use rand_pcg::Pcg64;

use super::ledger;

/// The most records of one case that are kept to compare.
const KEPT: usize = 20_000;

/// A source that gives only so many bytes at a time.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

#[derive(Default, PartialEq)]
struct Reading {
    puzzles: Vec<String>,
    /// Everything else that a record tells.
    details: Vec<String>,
    written: Vec<u8>,
    /// The shape and symbols that it is written in.
    notation: Option<(Shape, Symbols)>,
    is_mixed: bool,
    /// The error that cut it short, and how many lines were skipped.
    end: (String, u64),
}

/// Checks that no line is lost in silence, that where the input is cut changes nothing, and that
/// what is written of it reads back.
pub(super) fn check(input: &[u8], rng: &mut Pcg64) -> Result<()> {
    let options = match rng.random_range(0..12) {
        0 => Options { blank: Some('é'), ..Options::default() },
        1 => Options { puzzle_column: Some("2".into()), ..Options::default() },
        2 => Options {
            puzzle_column: Some("question".into()),
            solution_column: Some("meta.level".into()),
            ..Options::default()
        },
        3 => Options { is_marking: true, ..Options::default() },
        _ => Options::default(),
    };
    ledger::audit(input, options.clone()).map_err(Error::msg)?;
    // Any text may be given as one puzzle.
    let _ = ninefold_formats::read_puzzle(&String::from_utf8_lossy(input), &options);

    let format = [Format::Line, Format::Grid, Format::Csv, Format::Jsonl][rng.random_range(0..4)];
    let whole = read(input, &options, usize::MAX, format);
    let source = Trickle(input, rng.random_range(1..200).max(input.len() / 50));
    let pieces = read(source, &options, rng.random_range(1..600), format);
    ensure!(whole == pieces, "it reads differently in pieces");

    let text = str::from_utf8(&whole.written)?;
    match format {
        Format::Jsonl => {
            text.replace("NaN", "0").replace("Infinity", "0").lines().try_for_each(|line| {
                serde_json::from_str::<serde::de::IgnoredAny>(line).map(drop)
            })?
        }
        Format::Csv => {}
        _ => {
            let Some((shape, symbols)) = whole.notation.filter(|_| !whole.is_mixed) else {
                return Ok(());
            };
            let options = Options {
                shape: Some(shape),
                symbols: Some(symbols),
                marks_as_givens: true,
                ..Options::default()
            };
            let again = read(text.as_bytes(), &options, usize::MAX, format);
            ensure!(again.puzzles == whole.puzzles, "its {format:?} output does not read back");
        }
    }
    Ok(())
}

fn read(source: impl Read, options: &Options, chunk_bytes: usize, format: Format) -> Reading {
    let (mut reader, mut chunk) = (Reader::new(source, options.clone()), Chunk::default());
    let mut writer = Writer::new(Vec::new(), Encoder::new(format, &[]));
    let mut reading = Reading::default();
    while reader.read(&mut chunk, chunk_bytes).unwrap_or_else(|error| {
        reading.end.0 = error.to_string();
        false
    }) {
        reading.end.1 += chunk.parse().skipped_lines;
        for record in chunk.parse().records().take(KEPT - reading.details.len()) {
            reading.details.push(details(record));
            if let Ok(puzzle) = record.puzzle() {
                // A grid draws spare marks too, and they are read back as givens.
                let drawn = record.marked().filter(|_| format == Format::Grid);
                reading.puzzles.push(drawn.as_ref().map_or(puzzle, Into::into).to_string());
                let own = (puzzle.shape(), *record.symbols());
                reading.is_mixed |= *reading.notation.get_or_insert(own) != own;
                let _ = writer.write(&Row::of(record));
            }
        }
    }
    reading.written = writer.stream;
    if !reading.end.0.is_empty() {
        reading.end.1 = 0;
    }
    reading
}

fn details(record: Record) -> String {
    // Slicing panics if the span is not in the excerpt.
    let fault = record.puzzle().err().map(|fault| (fault, &fault.excerpt[fault.span.clone()]));
    format!(
        "{:?}",
        (record.lines(), fault, record.answer(), record.marks().is_some(), record.note())
    )
}
