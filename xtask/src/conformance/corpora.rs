//! Solves the collections in `corpora/`, and checks every answer with the plain validator.

use std::fs;
use std::ops::ControlFlow::Continue;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use ninefold_core::{End, Grid, Limits, Report, Solver, Status};
use ninefold_operations::Strategy;
use ninefold_runner::{solve_all, solve_with};
use ninefold_simd::{Level, Simd};

const COLLECTIONS: [(&str, Status); 6] = [
    ("easy.txt", Status::Unique),
    ("minimal.txt", Status::Unique),
    ("17-clue.txt", Status::Unique),
    ("top1465.txt", Status::Unique),
    ("hardest.txt", Status::Unique),
    ("multiple.txt", Status::Multiple),
];

/// The default strategy solves everything. The other strategies and levels take one in so many.
const STRIDE: usize = 200;
/// What a teaching solver may spend on a puzzle before it is excused.
const BUDGET: u64 = 200_000;

pub(super) fn check(data: &Path) -> Result<()> {
    let each = |name: &str, check: &dyn Fn(&[Line]) -> Result<String>| {
        let outcome = read(&data.join("corpora").join(name)).and_then(|lines| check(&lines));
        outcome.map(|summary| println!("{name}: {summary}")).context(name.to_owned())
    };
    for (name, status) in COLLECTIONS {
        each(name, &|lines| check_collection(lines, status))?;
    }
    each("counts.txt", &check_counts)?;
    each("traps.txt", &check_traps)
}

/// A puzzle and the fields that follow it.
struct Line {
    puzzle: Grid,
    fields: Vec<String>,
}

/// Reads without our own reader, so that a fault in it cannot hide one here.
fn read(path: &Path) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    for line in fs::read_to_string(path)?.lines().filter(|line| !line.starts_with('#')) {
        let mut fields = line.split([' ', ':']).filter(|field| !field.is_empty());
        if let Some(puzzle) = fields.next() {
            let puzzle = puzzle.parse().with_context(|| format!("reading {line}"))?;
            lines.push(Line { puzzle, fields: fields.map(str::to_owned).collect() });
        }
    }
    ensure!(!lines.is_empty(), "it has no puzzles");
    Ok(lines)
}

fn check_collection(lines: &[Line], status: Status) -> Result<String> {
    let puzzles: Vec<Grid> = lines.iter().map(|line| line.puzzle).collect();
    let reports = solve_all(&puzzles);
    for (puzzle, report) in puzzles.iter().zip(&reports) {
        check_report(puzzle, report, status.name())?;
        if status == Status::Multiple {
            check_second_solution(puzzle)?;
        }
    }
    let some: Vec<Grid> = puzzles.iter().step_by(STRIDE).copied().collect();
    for level in Level::available() {
        let mut again = Vec::new();
        Simd::with_level(level).solve_batch(&some, Limits::UNIQUE, &mut again);
        ensure!(again.iter().eq(reports.iter().step_by(STRIDE)), "{level} gives other reports");
    }
    for strategy in Strategy::ALL {
        let reports = solve_with(*strategy, &some, Limits::UNIQUE.with_max_nodes(BUDGET), 0);
        for (puzzle, report) in some.iter().zip(&reports) {
            if report.status() != Status::GaveUp {
                check_report(puzzle, report, status.name()).context(strategy.name())?;
            }
        }
    }
    Ok(format!("all {} are {status}; every strategy and level tried {}", puzzles.len(), some.len()))
}

fn check_report(puzzle: &Grid, report: &Report, status: &str) -> Result<()> {
    ensure!(report.status().name() == status, "{puzzle} is {status}, not {}", report.status());
    let solves = report.solution().map(|solution| puzzle.is_solved_by(solution.grid()));
    ensure!(solves == (report.count() > 0).then_some(true), "{puzzle} got a false solution");
    Ok(())
}

/// The validator cannot confirm `unique`, but it can confirm `multiple`.
fn check_second_solution(puzzle: &Grid) -> Result<()> {
    let mut found = Vec::new();
    Simd::new().list(puzzle, Limits::UNIQUE, &mut |solution| {
        found.push(*solution.grid());
        Continue(())
    });
    found.retain(|solution| puzzle.is_solved_by(solution));
    found.dedup();
    ensure!(found.len() == 2, "{puzzle} did not get two true solutions");
    Ok(())
}

/// Each line is `puzzle:count`, with `:solution` if there is only one.
fn check_counts(lines: &[Line]) -> Result<String> {
    let mut solver = Strategy::default().solver();
    for Line { puzzle, fields } in lines {
        let count: u64 = fields.first().context("a line has no count")?.parse()?;
        let mut reports = vec![solver.solve(puzzle, Limits::ALL)];
        solver.count_batch(&[*puzzle], Limits::ALL, &mut reports);
        for report in &reports {
            let exact = report.count() == count && report.end() != End::GaveUp;
            ensure!(exact, "{puzzle} has {count} solutions, not {}", report.count());
        }
        if let Some(expected) = fields.get(1) {
            let found = reports[0].solution().map(ToString::to_string);
            ensure!(found.as_ref() == Some(expected), "{puzzle} got another solution");
        }
    }
    Ok(format!("all {} counts are right", lines.len()))
}

/// Each line is `puzzle status`.
fn check_traps(lines: &[Line]) -> Result<String> {
    const DISGUISES: u64 = 50;
    let mut most_nodes = 0;
    for Line { puzzle, fields } in lines {
        let status = fields.first().context("a line has no status")?;
        let disguises = (0..DISGUISES).map(|seed| ninefold_symmetry::shuffle(puzzle, seed));
        let puzzles: Vec<Grid> = disguises.chain([*puzzle]).collect();
        let limits = Limits::UNIQUE.with_max_nodes(BUDGET);
        for (puzzle, report) in
            puzzles.iter().zip(solve_with(Strategy::default(), &puzzles, limits, 0))
        {
            check_report(puzzle, &report, status)?;
            most_nodes = most_nodes.max(report.nodes());
        }
    }
    let traps = lines.len();
    Ok(format!("all {traps} are right in {DISGUISES} disguises, in at most {most_nodes} nodes"))
}
