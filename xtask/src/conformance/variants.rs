//! Reads and solves the collections in `variants/`. Each is in `expected/NAME.csv` again, in the
//! notation of Interactive Sudoku Solver and with that program's answers.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use ninefold_core::Board;
use ninefold_formats::{Options, read_puzzle};

use super::formats::files;
use super::sizes::{check_searches, expected, read};

pub(super) fn check(data: &Path) -> Result<()> {
    let folder = data.join("variants");
    for answers in files(&folder.join("expected"))? {
        let name = answers.file_stem().context("a file has a name")?.display().to_string();
        let source = folder.join(&name).with_extension("txt");
        println!("{name}: {}", check_collection(&source, &answers).context(name.clone())?);
    }
    let refused = fs::read_to_string(folder.join("refused.txt"))?;
    for (line, number) in refused.lines().zip(1..) {
        let (puzzle, rule) = line.rsplit_once(' ').context("a line ends with a rule's name")?;
        match read_puzzle(puzzle, &Options::default()) {
            Ok(_) => bail!("refused.txt:{number}: {rule} is ignored"),
            Err(fault) => {
                ensure!(fault.to_string().contains(rule), "refused.txt:{number}: {fault}")
            }
        }
    }
    println!("refused: {} puzzles, each by the name of its rule", refused.lines().count());
    Ok(())
}

fn check_collection(source: &Path, answers: &Path) -> Result<String> {
    let (expected, boards) = (expected(answers)?, read(source)?);
    ensure!(!expected.is_empty() && boards.len() == expected.len(), "it has other puzzles");
    for ((board, each), number) in boards.iter().zip(&expected).zip(1..) {
        ensure!(*board == each.puzzle, "line {number} is misread as {board:#}");
        ensure!(Board::from_iss(&format!("{board:#}"))? == *board, "line {number} is miswritten");
    }
    check_searches(&expected)
}
