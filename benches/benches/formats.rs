//! Parsing and writing each format, on one thread and in memory.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold_core::{Grid, GridRef};
use ninefold_formats::{Chunk, Encoder, Field, Format, Kind, Options, Reader, Row, Writer};

const FORMATS: [(&str, Format); 4] = [
    ("line", Format::Line),
    ("grid", Format::Grid),
    ("csv", Format::Csv),
    ("jsonl", Format::Jsonl),
];

/// The collection is repeated, so that starting a reader does not count.
const REPEATS: usize = 10;

/// Writes rows like those of `solve`.
fn write(format: Format, puzzles: &[Grid], out: &mut Vec<u8>) {
    let fields = ["status", "solution", "line"].map(|name| Field::new(name, Kind::Text));
    out.clear();
    let mut writer = Writer::new(std::mem::take(out), Encoder::new(format, &fields));
    for (puzzle, line) in puzzles.iter().zip(1_u64..) {
        let puzzle = Some(GridRef::from(puzzle));
        let values = &["unique".into(), puzzle.into(), line.into()];
        writer.write(&Row { puzzle, values, ..Row::default() }).expect("the columns never change");
    }
    *out = writer.stream;
}

fn parse(bytes: &[u8], chunk: &mut Chunk) -> usize {
    let (mut reader, mut puzzles) = (Reader::new(bytes, Options::default()), 0);
    while reader.read(chunk, usize::MAX).expect("our own output is readable") {
        puzzles += chunk.parse().records().len();
    }
    puzzles
}

fn formats(criterion: &mut Criterion) {
    let puzzles = ninefold_benches::puzzles("easy").repeat(REPEATS);
    let mut group = criterion.benchmark_group("formats");
    group.sample_size(20).throughput(Throughput::Elements(puzzles.len() as u64));
    for (name, format) in FORMATS {
        let (mut bytes, mut chunk) = (Vec::new(), Chunk::default());
        group.bench_function(format!("write/{name}"), |bencher| {
            bencher.iter(|| write(format, black_box(&puzzles), &mut bytes));
        });
        write(format, &puzzles, &mut bytes);
        group.bench_function(format!("parse/{name}"), |bencher| {
            bencher.iter(|| assert_eq!(parse(black_box(&bytes), &mut chunk), puzzles.len()));
        });
    }
    group.finish();
}

criterion_group!(benches, formats);
criterion_main!(benches);
