//! What an unused observer costs.
//!
//! Each search runs `unheard`, as `solve` and `compare` run it, and `heard` by an observer that takes
//! every event. `backtrack` also runs as `no-observer`: the same search, written with no events at
//! all. That and `unheard` should take the same time.

use std::hint::black_box;
use std::ops::ControlFlow::{self, Break, Continue};

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, criterion_group, criterion_main};
use ninefold_backtrack::Backtrack;
use ninefold_core::search::{Event, Search, run};
use ninefold_core::{Candidates, Cell, Digit, Grid, Limits, Solver};
use ninefold_dlx::Dlx;
use ninefold_propagate::Propagate;

/// `ninefold-backtrack` without its observer.
struct Bare {
    grid: Grid,
    used: [Candidates; 27],
    nodes: u64,
}

impl Bare {
    /// The nodes to the first solution.
    fn nodes(puzzle: &Grid) -> u64 {
        let mut bare = Bare { grid: Grid::EMPTY, used: [Candidates::NONE; 27], nodes: 0 };
        puzzle.clues().for_each(|(cell, digit)| bare.write(cell, digit));
        let blanks: Vec<Cell> =
            Cell::ALL.into_iter().filter(|&cell| puzzle.get(cell).is_none()).collect();
        let _ = bare.fill(&blanks);
        black_box(bare.grid);
        bare.nodes
    }

    fn fill(&mut self, blanks: &[Cell]) -> ControlFlow<()> {
        let Some((&cell, later)) = blanks.split_first() else { return Break(()) };
        let [row, column, square] = cell.units().map(|unit| self.used[unit.index()]);
        for digit in !(row | column | square) {
            self.nodes += 1;
            self.write(cell, digit);
            self.fill(later)?;
            self.grid.clear(cell);
            for unit in cell.units() {
                self.used[unit.index()].remove(digit);
            }
        }
        Continue(())
    }

    fn write(&mut self, cell: Cell, digit: Digit) {
        self.grid.set(cell, digit);
        for unit in cell.units() {
            self.used[unit.index()].insert(digit);
        }
    }
}

fn unheard_nodes(solver: &mut impl Solver, puzzles: &[Grid]) -> u64 {
    puzzles.iter().map(|puzzle| solver.solve(puzzle, Limits::FIRST).nodes()).sum()
}

fn with_and_without<S: Search + Send>(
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
    let bare_nodes = || puzzles.iter().map(Bare::nodes).sum::<u64>();
    assert_eq!(bare_nodes(), unheard_nodes(&mut Backtrack::new(), puzzles), "the searches differ");

    let mut group = criterion.benchmark_group("observer");
    group.bench_function("backtrack/no-observer", |bencher| bencher.iter(bare_nodes));
    with_and_without(&mut group, "backtrack", Backtrack::new(), puzzles);
    with_and_without(&mut group, "propagate", Propagate::new(), puzzles);
    with_and_without(&mut group, "propagate-hidden", Propagate::with_hidden_singles(), puzzles);
    with_and_without(&mut group, "dlx", Dlx::new(), puzzles);
    group.finish();
}

criterion_group!(benches, observers);
criterion_main!(benches);
