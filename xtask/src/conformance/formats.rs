//! Reads the files in `formats/`. Each has its puzzles in `NAME.expected`, or is in `refused/`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ninefold_formats::{Chunk, Options, Reader};

/// How the name of a file in `refused/` starts, what any messages say, and how many puzzles it has.
const REFUSALS: &[(&str, &str, usize)] = &[
    ("size4_empty", "", 1),
    ("size4_semicolon", "", 20),
    ("size16", "", 1),
    ("sukaku", "", 1),
    ("excel_scientific", "import the column as text", 0),
    ("leading_zeros", "LeadingZeros", 1),
];

pub(super) fn check(data: &Path) -> Result<()> {
    let folder = data.join("formats");
    let mut samples = files(&folder)?;
    samples.retain(|path| path.extension().is_some_and(|extension| extension == "expected"));
    let refused = files(&folder.join("refused"))?;
    let right = passing(&samples, check_sample);
    let rightly_refused = passing(&refused, check_refusal);
    println!(
        "formats: {right} of {} samples read, {rightly_refused} of {} others read or refused with their cause",
        samples.len(),
        refused.len(),
    );
    ensure!(!samples.is_empty() && !refused.is_empty(), "{} has no samples", folder.display());
    ensure!(right == samples.len() && rightly_refused == refused.len(), "some files are misread");
    Ok(())
}

fn passing(paths: &[PathBuf], check: fn(&Path) -> Result<()>) -> usize {
    let passes = |path: &&PathBuf| {
        check(path).inspect_err(|error| println!("{}: {error:#}", path.display())).is_ok()
    };
    paths.iter().filter(passes).count()
}

fn check_sample(expected: &Path) -> Result<()> {
    let (puzzles, messages) = read(&expected.with_extension(""))?;
    ensure!(messages.is_empty(), "{}", messages[0]);
    ensure!(fs::read_to_string(expected)?.lines().eq(&puzzles), "the puzzles differ");
    Ok(())
}

fn check_refusal(path: &Path) -> Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let refusal = REFUSALS.iter().find(|refusal| name.starts_with(refusal.0));
    let &(_, cause, whole) = refusal.context("its cause is not listed")?;
    let (puzzles, messages) = read(path)?;
    ensure!(puzzles.len() == whole, "{} puzzles were read, not {whole}", puzzles.len());
    let names_cause = messages.is_empty() == cause.is_empty()
        && messages.iter().all(|message| message.contains(cause));
    ensure!(names_cause, "the messages are {messages:?}");
    Ok(())
}

/// The puzzles of a file, and the messages about the rest.
fn read(path: &Path) -> Result<(Vec<String>, Vec<String>)> {
    let (mut reader, mut chunk) =
        (Reader::new(File::open(path)?, Options::default()), Chunk::default());
    let (mut puzzles, mut messages) = (Vec::new(), Vec::new());
    while reader.read(&mut chunk, usize::MAX)? {
        for record in chunk.parse().records() {
            match record.puzzle() {
                Ok(puzzle) => puzzles.push(puzzle.to_string()),
                Err(fault) => {
                    messages.push(format!("line {}: {fault} {:?}", fault.line, fault.advice()))
                }
            }
        }
    }
    Ok((puzzles, messages))
}

pub(super) fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
    entries.map(|entry| Ok(entry?.path())).collect()
}
