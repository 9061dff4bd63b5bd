//! Generating, minimizing, shuffling, canonical forms and worksheets.

use std::hint::black_box;
use std::sync::atomic::AtomicBool;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold_benches::puzzles;
use ninefold_core::Grid;
use ninefold_generate::{Generator, Symmetry, minimize_batch};
use ninefold_render::worksheet::{Exercise, Worksheet};
use ninefold_symmetry::{canonical, shuffle};

const GENERATED: u64 = 2048;

fn generating(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("generate");
    group.sample_size(10).throughput(Throughput::Elements(GENERATED));
    for symmetry in [Symmetry::None, Symmetry::HalfTurn] {
        let generator = Generator::new(1).with_symmetry(symmetry);
        group.bench_function(symmetry.name(), |bench| bench.iter(|| generator.batch(0..GENERATED)));
    }
}

fn minimizing(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("minimize");
    for name in ["easy", "minimal"] {
        let (grids, never) = (puzzles(name), AtomicBool::new(false));
        group.sample_size(10).throughput(Throughput::Elements(grids.len() as u64));
        group.bench_function(name, |bench| {
            bench.iter(|| minimize_batch((&grids).into(), None, &never))
        });
    }
}

fn each_grid(
    criterion: &mut Criterion,
    group: &str,
    name: &str,
    grids: &[Grid],
    work: fn(&Grid) -> Grid,
) {
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements(grids.len() as u64));
    group.bench_function(name, |bench| {
        bench.iter(|| grids.iter().for_each(|grid| _ = black_box(work(grid))));
    });
}

/// `dedupe` spends nearly all its time on these forms too.
fn symmetries(criterion: &mut Criterion) {
    let full: Vec<Grid> = Generator::new(1)
        .batch(0..200)
        .iter()
        .flat_map(|puzzle| puzzle.solution().classic())
        .collect();
    let cyclic = Grid::from_rows(std::array::from_fn(|row| {
        std::array::from_fn(|column| {
            ((row + column / 3) % 3 * 3 + (row / 3 + column) % 3 + 1) as u8
        })
    }));
    each_grid(criterion, "canon", "minimal", &puzzles("minimal"), canonical);
    each_grid(criterion, "canon", "full", &full, canonical);
    each_grid(criterion, "canon", "empty", &[Grid::EMPTY], canonical);
    each_grid(criterion, "canon", "symmetric", &[cyclic.unwrap()], canonical);
    each_grid(criterion, "shuffle", "minimal", &puzzles("minimal"), |grid| shuffle(grid, 1));
}

fn printing(criterion: &mut Criterion) {
    let mut sheet = Worksheet::new("Sudoku", None);
    for puzzle in Generator::new(1).batch(0..120) {
        sheet.push(Exercise::new(puzzle.grid(), puzzle.solution()));
    }
    criterion.bench_function("print/120", |bench| bench.iter(|| sheet.html()));
}

criterion_group!(benches, generating, minimizing, symmetries, printing);
criterion_main!(benches);
