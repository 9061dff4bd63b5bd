//! Rating and explaining, on one thread.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold_benches::{boards, puzzles};
use ninefold_logic::{Level, Position};

/// Enough to hold a few of the slow puzzles, which take most of the time.
const SAMPLE: usize = ninefold_benches::scaled(300);

fn rating(criterion: &mut Criterion) {
    for name in ["easy", "minimal"] {
        let sample = &puzzles(name)[..SAMPLE];
        let positions =
            || sample.iter().map(|grid| Position::new(black_box(grid)).expect("it is unique"));
        let mut group = criterion.benchmark_group(format!("logic/{name}"));
        group.throughput(Throughput::Elements(SAMPLE as u64)).sample_size(10);
        group.bench_function("rate", |bencher| {
            bencher.iter(|| positions().map(|position| position.rate().er()).max());
        });
        group.bench_function("rate-up-to-hard", |bencher| {
            let limit = *Level::Hard.scores().end();
            bencher.iter(|| positions().map(|position| position.rate_up_to(limit).er()).max());
        });
        group.bench_function("explain", |bencher| {
            bencher.iter(|| positions().flat_map(|position| position.explain()).count());
        });
        group.finish();
    }
}

/// Puzzles that are known to be unique, so that the sizes compare without their solvers.
fn sizes(criterion: &mut Criterion) {
    for name in ["6x6", "9x9", "12x12", "16x16"] {
        let sample = boards(name);
        let positions = || sample.iter().map(|board| Position::assume_unique(black_box(board)));
        let mut group = criterion.benchmark_group(format!("logic/{name}"));
        group.throughput(Throughput::Elements(sample.len() as u64)).sample_size(10);
        group.bench_function("rate", |bencher| {
            bencher.iter(|| positions().map(|position| position.rate().level()).max());
        });
        group.finish();
    }
}

criterion_group!(benches, rating, sizes);
criterion_main!(benches);
