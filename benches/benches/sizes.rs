//! Solving, counting and generating boards, on one thread.

use std::hint::black_box;
use std::num::NonZeroU64;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold_core::{Board, Limits, Shape, Status};
use ninefold_generate::Generator;
use ninefold_operations::Strategy;

/// A strategy that needs more nodes than this for any puzzle is left out of that collection.
const LIMITS: Limits = Limits::UNIQUE.with_max_nodes(200_000);
const COUNTED: NonZeroU64 = NonZeroU64::new(ninefold_benches::scaled(100_000) as u64).unwrap();

fn solving(criterion: &mut Criterion) {
    for name in ["4x4", "6x6", "9x9", "12x12", "16x16", "25x25", "pencil-marks"] {
        let boards = ninefold_benches::boards(name);
        let mut group = criterion.benchmark_group(format!("sizes/{name}"));
        group.sample_size(10).throughput(Throughput::Elements(boards.len() as u64));
        for strategy in Strategy::ALL {
            let Some(mut solver) = strategy.search() else { continue };
            let mut proves_all = || {
                boards
                    .iter()
                    .all(|board| solver.solve_board(board, LIMITS).status() == Status::Unique)
            };
            if proves_all() {
                group.bench_function(strategy.name(), |bench| bench.iter(&mut proves_all));
            }
        }
    }
}

fn counting_and_generating(criterion: &mut Criterion) {
    let mut solver = Strategy::default().search().expect("the default takes boards");
    let mut group = criterion.benchmark_group("sizes");
    group.sample_size(10);
    for size in [6, 16, 25] {
        let shape = Shape::of_size(size).expect("it is one of the sizes");
        let empty = Board::empty(shape);
        group.throughput(Throughput::Elements(COUNTED.get()));
        group.bench_function(format!("count/{size}x{size}"), |bench| {
            bench.iter(|| solver.solve_board(black_box(&empty), Limits::up_to(COUNTED)));
        });
        group.throughput(Throughput::Elements(1));
        group.bench_function(format!("generate/{size}x{size}"), |bench| {
            let mut puzzles = Generator { shape, ..Generator::new(1) }.puzzles();
            bench.iter(|| puzzles.next());
        });
    }
}

criterion_group!(benches, solving, counting_and_generating);
criterion_main!(benches);
