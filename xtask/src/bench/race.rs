//! Times an earlier build and ours at whole jobs, taking turns.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use ninefold_operations::scores::Row;

use super::jobs::{ENGINE_ANSWERS, JOBS, Job, Kind, Work};
use super::{Args, baseline, collections};
use crate::workspace;

pub(super) fn run(args: &Args, baseline: &str) -> Result<()> {
    let entries = entries(args)?;
    let binaries = [baseline::binary(baseline)?, args.our_binary()?];
    let folder = tempfile::tempdir()?;
    let input = folder.path().join("input");

    println!(
        "Microseconds a puzzle, on one thread unless it packs a file; the best of {} turns\n",
        args.turns
    );
    println!("| {:<28} |   puzzles |   baseline |       ours | baseline ÷ ours | answers |", "job");
    println!("|{:-<30}|----------:|-----------:|-----------:|----------------:|---------|", "");
    let mut disagreements = Vec::new();
    for (name, job, collection) in entries {
        prepare(&binaries[1], job, &collection, &input)?;
        let difference = first_difference(&binaries, job.work, &input)?;
        let mut best = [f64::INFINITY; 2];
        for _ in 0..args.turns.get() * if job.work.kind == Kind::Start { 40 } else { 1 } {
            for (best, binary) in best.iter_mut().zip(&binaries) {
                *best = best.min(microseconds(binary, job, &input)?);
            }
        }
        let ([theirs, ours], puzzles) = (best, job.puzzles);
        println!(
            "| {name:<28} | {puzzles:>9} | {theirs:>10.3} | {ours:>10.3} | {:>15.2} | {:<7} |",
            theirs / ours,
            if difference.is_none() { "agree" } else { "DIFFER" }
        );
        disagreements.extend(difference.map(|difference| format!("\n{name}: {difference}")));
    }
    ensure!(disagreements.is_empty(), "the answers differ:{}", disagreements.concat());
    Ok(())
}

/// The jobs that are wanted and have a collection, each with its name.
fn entries(args: &Args) -> Result<Vec<(String, &'static Job, PathBuf)>> {
    let default = ["puzzles", "puzzles/sizes"].map(|folder| workspace::root().join(folder));
    let files = collections(if args.paths.is_empty() { &default } else { &args.paths })?;
    let find = |name: &&'static str| {
        let file = files.iter().find(|file| file.file_stem().is_some_and(|stem| stem == *name))?;
        Some((*name, file))
    };
    let mut entries = Vec::new();
    for job in &JOBS {
        let found = job.collections.iter().find_map(find);
        let collection = found.map_or(job.collections[0], |(name, _)| name);
        let name = format!("{} {collection}", job.work.name);
        match found {
            _ if args.only.as_ref().is_some_and(|only| !name.contains(only)) => {}
            Some((_, file)) => entries.push((name, job, file.clone())),
            None => eprintln!("Leaving out \"{name}\": there is no {collection}.txt"),
        }
    }
    ensure!(!entries.is_empty(), "there is no job to race at");
    Ok(entries)
}

/// Writes the job's input: shuffled puzzles, spread evenly over the collection.
fn prepare(ninefold: &Path, job: &Job, collection: &Path, input: &Path) -> Result<()> {
    let shuffled = |copies: usize| {
        output(
            ninefold,
            &["shuffle", "--seed=1", "-fline", "--no-notes", &format!("-n{copies}")],
            collection,
        )
    };
    let originals = shuffled(1)?.lines().count();
    ensure!(originals > 0, "{} has no puzzles", collection.display());
    let copies = job.puzzles.div_ceil(originals);
    let text = shuffled(copies)?;
    let lines: Vec<&str> = text.lines().collect();
    // A puzzle's copies come out together. Dealt into rounds, neighbours differ as in a real file.
    let dealt = |index: usize| lines[index % originals * copies + index / originals];
    let chosen = (0..job.puzzles).map(|index| dealt(index * lines.len() / job.puzzles));
    fs::write(input, chosen.flat_map(|line| [line, "\n"]).collect::<String>())?;
    if job.work.kind == Kind::Answered {
        fs::write(input, output(ninefold, &["solve", "--format=jsonl"], input)?)?;
    }
    Ok(())
}

/// Running both for their answers also warms them up.
fn first_difference(binaries: &[PathBuf; 2], work: &Work, input: &Path) -> Result<Option<String>> {
    let work = if work.kind == Kind::Engine { ENGINE_ANSWERS } else { work };
    let [theirs, ours] = binaries.each_ref().map(|binary| match work.kind {
        Kind::Packed(name) => {
            run_into(Stdio::null(), binary, work.arguments, &flags(work, input), input)?;
            output(&binaries[1], &["convert", "-fline"], &input.with_file_name(name))
        }
        _ => output(binary, work.arguments, input),
    });
    Ok(difference(&theirs?, &ours?, work.essence))
}

fn difference(theirs: &str, ours: &str, essence: fn(&str) -> String) -> Option<String> {
    let [theirs, ours] = [theirs, ours]
        .map(|text| Vec::from_iter(text.lines().map(essence).filter(|line| !line.is_empty())));
    match theirs.iter().zip(&ours).find(|(theirs, ours)| theirs != ours) {
        Some((theirs, ours)) => Some(format!("a line was\n  {theirs}\nand is\n  {ours}")),
        None => {
            let (theirs, ours) = (theirs.len(), ours.len());
            (theirs != ours).then(|| format!("there were {theirs} lines, and are {ours}"))
        }
    }
}

/// The time for one puzzle.
fn microseconds(ninefold: &Path, job: &Job, input: &Path) -> Result<f64> {
    if job.work.kind == Kind::Engine {
        let rows: Vec<Row> = serde_json::from_str(&output(ninefold, job.work.arguments, input)?)?;
        let right = rows.first().filter(|row| !row.is_faulty());
        return right.and_then(|row| row.microseconds_per_puzzle).context("the engine was wrong");
    }
    let start = Instant::now();
    run_into(Stdio::null(), ninefold, job.work.arguments, &flags(job.work, input), input)?;
    Ok(start.elapsed().as_secs_f64() * 1e6 / job.puzzles as f64)
}

fn output(ninefold: &Path, arguments: &[&str], input: &Path) -> Result<String> {
    Ok(String::from_utf8(run_into(Stdio::piped(), ninefold, arguments, &["-j1".into()], input)?)?)
}

/// The threads and the output of a timed run.
fn flags(work: &Work, input: &Path) -> Vec<OsString> {
    match work.kind {
        Kind::Packed(name) => vec!["-j2".into(), "-o".into(), input.with_file_name(name).into()],
        Kind::Start => Vec::new(),
        _ => vec!["-j1".into()],
    }
}

fn run_into(
    stdout: Stdio,
    ninefold: &Path,
    arguments: &[&str],
    flags: &[OsString],
    input: &Path,
) -> Result<Vec<u8>> {
    let mut command = Command::new(ninefold);
    command.args(arguments).args(flags).args(["--quiet", "--"]).arg(input).stdout(stdout);
    let output = command.output().with_context(|| format!("cannot run {}", ninefold.display()))?;
    // Status 1 says only that some puzzle has no answer.
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(matches!(output.status.code(), Some(0 | 1)), "{command:?} failed: {errors}");
    Ok(output.stdout)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn builds_may_differ_only_in_which_of_several_solutions_they_show() {
        let differ = |theirs, ours| difference(theirs, ours, JOBS[0].work.essence).is_some();
        assert!(!differ("12\n34 multiple\n", "12\n43 multiple\n"));
        assert!(differ("12\n", "21\n") && differ("12\n", "12 multiple\n") && differ("12\n", ""));
    }
}
