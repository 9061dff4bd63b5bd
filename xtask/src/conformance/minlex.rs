//! Finds the canonical forms in `corpora/minlex.txt`, whose lines are `PUZZLE MINLEX`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use ninefold_core::Grid;
use ninefold_symmetry::{Transform, canonical};

/// How many random equivalents of each puzzle must have its form too.
const DISGUISES: usize = 20;

pub(super) fn check(data: &Path) -> Result<()> {
    let path = data.join("corpora/minlex.txt");
    let text = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
    let (mut total, mut wrong) = (0, 0);
    for (line, number) in text.lines().zip(1..) {
        let (puzzle, expected) = parse(line).with_context(|| format!("line {number}"))?;
        let copies = Transform::random(&puzzle, 1).take(DISGUISES).map(|copy| copy.apply(&puzzle));
        if let Some(grid) =
            [puzzle].into_iter().chain(copies).find(|grid| canonical(grid) != expected)
        {
            println!("line {number}: {grid} gives {}, not {expected}", canonical(&grid));
            wrong += 1;
        }
        total += 1;
    }
    println!("minlex.txt: {} of {total} right, each in {DISGUISES} disguises too", total - wrong);
    ensure!(total > 0, "{} is empty", path.display());
    ensure!(wrong == 0, "{wrong} forms are wrong");
    Ok(())
}

fn parse(line: &str) -> Result<(Grid, Grid)> {
    let (puzzle, form) = line.split_once(' ').context("two grids are expected")?;
    Ok((puzzle.parse()?, form.trim().parse()?))
}
