//! What an observer costs.
//!
//! Each search runs `unheard`, as `solve` and `compare` run it, and `heard` by an observer that takes
//! every event.

use std::hint::black_box;
use std::ops::ControlFlow::Continue;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, criterion_group, criterion_main};
use ninefold_backtrack::Backtrack;
use ninefold_core::search::{Event, Search, run};
use ninefold_core::{Grid, Limits, Solver};
use ninefold_dlx::Dlx;
use ninefold_propagate::Propagate;

fn unheard_nodes(solver: &mut impl Solver, puzzles: &[Grid]) -> u64 {
    puzzles.iter().map(|puzzle| solver.solve(puzzle, Limits::FIRST).nodes()).sum()
}

fn with_and_without<S: Search>(
    group: &mut BenchmarkGroup<WallTime>,
    name: &str,
    mut search: S,
    puzzles: &[Grid],
) {
    group.bench_function(format!("{name}/unheard"), |bencher| {
        bencher.iter(|| unheard_nodes(&mut search, puzzles));
    });
    let mut listen = |event: Event| {
        black_box(&event);
        black_box(Continue(()))
    };
    group.bench_function(format!("{name}/heard"), |bencher| {
        let mut nodes = |puzzle| run(&mut search, puzzle, Limits::FIRST, &mut listen).nodes();
        bencher.iter(|| puzzles.iter().map(&mut nodes).sum::<u64>());
    });
}

fn observers(criterion: &mut Criterion) {
    let puzzles = &ninefold_benches::puzzles("minimal")[..20];
    let mut group = criterion.benchmark_group("observer");
    with_and_without(&mut group, "backtrack", Backtrack::new(), puzzles);
    with_and_without(&mut group, "propagate", Propagate::new(), puzzles);
    with_and_without(&mut group, "propagate-hidden", Propagate::with_hidden_singles(), puzzles);
    with_and_without(&mut group, "dlx", Dlx::new(), puzzles);
    group.finish();
}

criterion_group!(benches, observers);
criterion_main!(benches);
