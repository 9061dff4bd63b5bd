//! Every strategy on each collection, proving uniqueness on one thread.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold_core::Limits;
use ninefold_operations::Strategy;

/// The teaching solvers take far longer, so they get fewer puzzles.
const PUZZLES_FOR_TEACHING_SOLVERS: usize = 20;

fn strategies(criterion: &mut Criterion) {
    for collection in ["easy", "minimal", "hard", "multiple"] {
        let all = ninefold_benches::puzzles(collection);
        let mut group = criterion.benchmark_group(format!("strategies/{collection}"));
        group.sample_size(10);
        // On classic grids, the default is `simd` by another name.
        for &strategy in Strategy::ALL.iter().filter(|&&each| each != Strategy::default()) {
            let most =
                if strategy.name() == "simd" { all.len() } else { PUZZLES_FOR_TEACHING_SOLVERS };
            let puzzles = &all[..most.min(all.len())];
            let (mut solver, mut reports) = (strategy.solver(), Vec::new());
            group.throughput(Throughput::Elements(puzzles.len() as u64));
            group.bench_function(strategy.name(), |bencher| {
                bencher.iter(|| {
                    reports.clear();
                    solver.solve_batch(black_box(puzzles), Limits::UNIQUE, &mut reports);
                    black_box(&reports);
                });
            });
        }
        group.finish();
    }
}

criterion_group!(benches, strategies);
criterion_main!(benches);
