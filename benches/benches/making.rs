//! Generating, minimizing, shuffling, canonical forms and worksheets.

use std::hint::black_box;
use std::sync::atomic::AtomicBool;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use ninefold_benches::{puzzles, scaled};
use ninefold_core::{Board, Cell, Grid, Shape};
use ninefold_generate::{Difficulty, Generator, Move, Symmetry, minimize_batch, neighbours};
use ninefold_logic::{Score, Technique};
use ninefold_render::book::{Book, Chapter, Exercise, Format};
use ninefold_symmetry::{Transform, canonical, shuffle};

const GENERATED: u64 = scaled(2048) as u64;

fn generating(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("generate");
    group.sample_size(10).throughput(Throughput::Elements(GENERATED));
    for symmetry in [Symmetry::None, Symmetry::HalfTurn] {
        let generator = Generator { symmetry, ..Generator::new(1) };
        group.bench_function(symmetry.name(), |bench| bench.iter(|| generator.batch(0..GENERATED)));
    }
}

/// The first families of each search, and each move on sparse seeds.
fn searching(criterion: &mut Criterion) {
    let (series, never) = (Generator::new(1), AtomicBool::new(false));
    let sparse = Generator { clues: Some(18..=19), ..series.clone() };
    let seeds = Vec::from_iter(sparse.puzzles().take(64));
    let pattern = Generator { clues: Some(22..=22), ..series.clone() }.batch(0..2000);
    let pattern = pattern[0].to_string().parse().expect("a puzzle is a pattern");
    let pattern = Generator { pattern: Some(pattern), ..series.clone() };
    let wanting = |rating, technique| {
        let difficulty = Difficulty::new(None, rating, technique).expect("there is one wish");
        Generator { difficulty, ..series.clone() }
    };
    let mut group = criterion.benchmark_group("search");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for (name, generator, families) in [
        ("clues-18-19", sparse, 8),
        ("pattern", pattern, 8),
        ("rating-9.5", wanting(Some(Score::from_tenths(95)..=Score::MAX), None), 2),
        ("hidden-quad", wanting(None, Some(Technique::HiddenQuad)), 8),
    ] {
        group.bench_function(name, |bench| {
            bench.iter(|| generator.batch(0..scaled(families) as u64))
        });
    }
    let moving = |remove, add| Move::of(Some(remove), Some(add), false).expect("any will do");
    for (name, step, count) in
        [("1-1", Move::ONE, 64), ("2-1", moving(2, 1), 8), ("2-2", moving(2, 2), 1)]
    {
        let stems =
            Vec::from_iter(seeds[..scaled(count)].iter().flat_map(|it| step.stems(it.givens(), 0)));
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(format!("vary-{name}"), |bench| {
            bench.iter(|| {
                stems.chunks(1024).map(|it| neighbours(it, None, &never).len()).sum::<usize>()
            })
        });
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

fn forms_of_boards(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("canon");
    let mut bench = |name: String, boards: &[Board]| {
        group.sample_size(10).throughput(Throughput::Elements(boards.len() as u64));
        group.bench_function(name, |bench| {
            bench.iter(|| boards.iter().for_each(|it| _ = black_box(Transform::to_canonical(it))));
        });
    };
    for name in ["4x4", "6x6", "8x8", "12x12", "16x16", "25x25", "pencil-marks"] {
        bench(name.to_owned(), &ninefold_benches::boards(name));
    }
    for shape in [8, 16, 25].into_iter().flat_map(Shape::of_size) {
        let (size, height, width) = (shape.size(), shape.box_rows(), shape.box_columns());
        let full =
            Generator { shape, clues: Some(shape.cells()..=shape.cells()), ..Generator::new(1) };
        let full = full.batch(0..scaled(10) as u64);
        let full = Vec::from_iter(full.iter().map(|it| it.solution().to_board().into_owned()));
        let shifted =
            |at: Cell| (at.row() % height * width + at.row() / height + at.column()) % size;
        let pattern = Vec::from_iter(shape.all_cells().map(|cell| shifted(cell) as u8 + 1));
        bench(format!("{size}x{size}-full"), &full);
        bench(format!("{size}x{size}-empty"), &[Board::empty(shape)]);
        bench(format!("{size}x{size}-pattern"), &[Board::from_values(shape, &pattern).unwrap()]);
    }
}

fn printing(criterion: &mut Criterion) {
    let exercises = Generator::new(1).batch(0..120).into_iter().map(|new| Exercise {
        solution: Some(new.solution().to_board().into_owned()),
        ..Exercise::new(new.grid().into(), ninefold_core::Symbols::USUAL)
    });
    let chapters = vec![Chapter { title: "Sudoku".into(), exercises: exercises.collect() }];
    let book = Book { chapters, ..Book::default() };
    criterion.bench_function("print/120", |bench| bench.iter(|| book.print(Format::Html)));
}

criterion_group!(benches, generating, searching, minimizing, symmetries, forms_of_boards, printing);
criterion_main!(benches);
