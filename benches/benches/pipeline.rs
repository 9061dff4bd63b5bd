//! Reading, solving and writing through the pipeline, beside the engine alone.

use std::hint::black_box;
use std::num::NonZeroUsize;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold_core::Limits;
use ninefold_formats::{Encoder, Format, Options, Reader, Source, Writer};
use ninefold_operations::records::{Ledger, Policy, Work};
use ninefold_operations::{Solve, Strategy, Workspace};
use ninefold_runner::Runner;

/// Enough chunks for the threads to share.
const REPEATS: usize = 24;

/// Solves every puzzle in `text`, and returns the length of the output.
fn solve(text: &'static str, threads: NonZeroUsize) -> usize {
    let reader: Box<dyn Source> = Box::new(Reader::new(text.as_bytes(), Options::default()));
    let writer = Writer::new(Vec::new(), Encoder::new(Format::Line, &[]));
    let policy = Policy { is_quick: true, solves: Some(Limits::UNIQUE), ..Policy::RESULTS };
    let mut ledger = Ledger::new(policy, vec![writer]);
    let work = |work: &mut Work, workspace: &mut Workspace| {
        let Some(grids) = work.batch.classic() else { return };
        work.show_solutions(Solve::default().reports(grids, workspace));
    };
    let (runner, inputs) =
        (Runner::new().with_threads(threads.get()), [("easy".into(), Ok(reader))]);
    runner.stream(inputs.into_iter(), &mut ledger, work, |_| ()).expect("the threads start");
    ledger.writers[0].stream.len()
}

fn pipeline(criterion: &mut Criterion) {
    let puzzles = ninefold_benches::puzzles("easy").repeat(REPEATS);
    let text = String::from_iter(puzzles.iter().map(|puzzle| format!("{puzzle}\n"))).leak();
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
            bencher.iter(|| assert_eq!(solve(black_box(text), threads), 82 * puzzles.len()));
        });
    }
    group.finish();
}

criterion_group!(benches, pipeline);
criterion_main!(benches);
