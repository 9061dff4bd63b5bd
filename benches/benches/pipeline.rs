//! Reading, solving and writing through the pipeline, beside the engine alone.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold_core::Limits;
use ninefold_formats::{Chunk, Format, Options, Reader, Row, Writer};
use ninefold_operations::Strategy;
use ninefold_runner::pipeline::{self, Outlet};

/// Enough chunks for the threads to share.
const REPEATS: usize = 24;

/// Solves every puzzle in `text`, and returns the length of the output.
fn solve(text: &str, threads: NonZeroUsize) -> usize {
    let mut reader = Reader::new(text.as_bytes(), Options::new());
    let chunks = std::iter::from_fn(|| {
        let mut chunk = Chunk::new();
        reader.read(&mut chunk, 1 << 17).expect("our collections are readable").then_some(chunk)
    });
    let new_worker = || {
        let (mut solver, mut reports) = (Strategy::default().solver(), Vec::new());
        let mut writer = Writer::new(Format::Line, &[]);
        move |mut chunk: Chunk, outlet: &Outlet<Vec<u8>>| {
            let (batch, mut out) = (chunk.parse(), Vec::new());
            reports.clear();
            solver.solve_batch(batch.puzzles(), Limits::UNIQUE, &mut reports);
            for (record, report) in batch.records().zip(&reports) {
                let row = Row::of(record).showing(report.solution());
                writer.write(&mut out, &row).expect("lines have no columns");
            }
            let bytes = out.len();
            outlet.send(out, bytes)
        }
    };
    let mut length = 0;
    let consume = |out: Vec<u8>| {
        length += out.len();
        ControlFlow::Continue(())
    };
    pipeline::run(threads, chunks, new_worker, consume).expect("the threads start");
    length
}

fn pipeline(criterion: &mut Criterion) {
    let text = ninefold_benches::text("easy").repeat(REPEATS);
    let puzzles = ninefold_benches::puzzles("easy").repeat(REPEATS);
    let mut group = criterion.benchmark_group("pipeline");
    group.sample_size(20).throughput(Throughput::Elements(puzzles.len() as u64));

    let (mut solver, mut reports) = (Strategy::default().solver(), Vec::new());
    group.bench_function("engine alone", |bencher| {
        bencher.iter(|| {
            reports.clear();
            solver.solve_batch(black_box(&puzzles), Limits::UNIQUE, &mut reports);
        });
    });
    for threads in [1, 2].into_iter().filter_map(NonZeroUsize::new) {
        group.bench_function(format!("threads/{threads}"), |bencher| {
            bencher.iter(|| assert_eq!(solve(black_box(&text), threads), 82 * puzzles.len()));
        });
    }
    group.finish();
}

criterion_group!(benches, pipeline);
criterion_main!(benches);
