//! Reads and solves the collections in `sizes/`. Each has its answers in `expected/NAME.csv`.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use ninefold_core::{Board, Limits, Status, Symbols};
use ninefold_formats::{Chunk, Options, Reader};
use ninefold_operations::Strategy;

use super::formats::files;

/// The default strategy takes every puzzle, and the others one in so many.
const STRIDE: usize = 25;
/// The nodes that any strategy may spend on a puzzle before it is excused.
const BUDGET: u64 = 3_000;
/// The default strategy must decide, within so many nodes, whatever the reference did.
const FULL_BUDGET: u64 = 300_000;

/// A puzzle, with the reference's status and solution.
pub(super) struct Expected {
    pub(super) puzzle: Board,
    pub(super) status: String,
    pub(super) solution: String,
}

pub(super) fn check(data: &Path) -> Result<()> {
    let folder = data.join("sizes");
    let mut pairs = vec![(folder.join("sukaku.csv"), folder.join("sukaku.csv"))];
    for answers in files(&folder.join("expected"))? {
        let name = answers.file_name().context("a file has a name")?;
        pairs.push((folder.join(name).with_extension("txt"), answers));
    }
    pairs.sort();
    for (source, answers) in pairs {
        let name = source.file_name().unwrap_or_default().display().to_string();
        println!("{name}: {}", check_collection(&source, &answers).context(name.clone())?);
    }
    Ok(())
}

fn check_collection(source: &Path, answers: &Path) -> Result<String> {
    let expected = expected(answers)?;
    ensure!(!expected.is_empty(), "it has no puzzles");
    ensure!(read(source)?.iter().eq(expected.iter().map(|each| &each.puzzle)), "it is misread");
    check_searches(&expected)
}

pub(super) fn check_searches(expected: &[Expected]) -> Result<String> {
    let (mut decided, mut excused) = (0, 0);
    for &strategy in Strategy::ALL {
        let Some(mut solver) = strategy.search() else { continue };
        let is_default = strategy == Strategy::default();
        for each in expected.iter().step_by(if is_default { 1 } else { STRIDE }) {
            let Expected { puzzle, status, solution } = each;
            let must_decide = is_default && status != "unknown";
            let budget = if must_decide { FULL_BUDGET } else { BUDGET };
            let report = solver.solve_board(puzzle, Limits::UNIQUE.with_max_nodes(budget));
            let is_true = report.solution().is_none_or(|found| {
                let is_same = found.line(&Symbols::USUAL, '.') == *solution;
                puzzle.is_solved_by(found) && (status != "unique" || is_same)
            });
            ensure!(is_true, "{strategy} gives a wrong solution of {puzzle}");
            match report.status() {
                Status::GaveUp if !must_decide => excused += 1,
                // Not every reference has a word for givens that clash.
                Status::Invalid if status == "unsolvable" => decided += 1,
                found if found.name() == status || status == "unknown" => decided += 1,
                found => bail!("{strategy} finds {found}, not {status}, for {puzzle}"),
            }
        }
    }
    Ok(format!("{} puzzles read; {decided} searches right, {excused} given up", expected.len()))
}

/// Reads without our own reader, so that a fault in it cannot hide one here.
pub(super) fn expected(path: &Path) -> Result<Vec<Expected>> {
    let row = |line: &str| match line.split(',').collect::<Vec<_>>()[..] {
        [puzzle, status, solution] => Ok(Expected {
            puzzle: puzzle.parse()?,
            status: status.into(),
            solution: solution.into(),
        }),
        _ => bail!("{line} does not have three fields"),
    };
    fs::read_to_string(path)?.lines().skip(1).map(row).collect()
}

/// Reads as the command does with no flag.
pub(super) fn read(path: &Path) -> Result<Vec<Board>> {
    let mut reader = Reader::new(File::open(path)?, Options::default());
    let (mut chunk, mut boards) = (Chunk::default(), Vec::new());
    while reader.read(&mut chunk, usize::MAX)? {
        for record in chunk.parse().records() {
            match record.puzzle() {
                Ok(puzzle) => boards.push(puzzle.to_board().into_owned()),
                Err(fault) => bail!("line {}: {fault}", fault.line),
            }
        }
    }
    Ok(boards)
}
