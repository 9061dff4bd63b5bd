//! Parsing and writing each format, on one thread and in memory.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold_core::Grid;
use ninefold_formats::{Chunk, Format, Options, Reader, Row, Writer};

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
    let mut writer = Writer::new(format, &["status", "solution", "line"]);
    out.clear();
    for (puzzle, line) in puzzles.iter().zip(1_u64..) {
        let values = ["unique".into(), puzzle.into(), line.into()];
        writer.write(out, &Row::new(puzzle).values(&values)).expect("the columns never change");
    }
}

fn parse(bytes: &[u8], chunk: &mut Chunk) -> usize {
    let (mut reader, mut puzzles) = (Reader::new(bytes, Options::new()), 0);
    while reader.read(chunk, usize::MAX).expect("our own output is readable") {
        puzzles += chunk.parse().puzzles().len();
    }
    puzzles
}

fn formats(criterion: &mut Criterion) {
    let puzzles = ninefold_benches::puzzles("easy").repeat(REPEATS);
    let mut group = criterion.benchmark_group("formats");
    group.sample_size(20).throughput(Throughput::Elements(puzzles.len() as u64));
    for (name, format) in FORMATS {
        let (mut bytes, mut chunk) = (Vec::new(), Chunk::new());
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
