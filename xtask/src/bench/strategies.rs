//! Runs `compare --each-file` on series of collections, and joins the results.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use ninefold_operations::scores::Row;
use ninefold_render::comparison;

use super::{Args, collections};
use crate::workspace;

/// Enough of `puzzles/sizes/` to show the growth, within the minute.
const SIZES: [usize; 6] = [4, 6, 9, 12, 16, 25];

/// Textbook strategies give up on most variants, which on the usual budget would take minutes.
const VARIANT_FLAGS: &[(&str, &str)] = &[("--max-nodes", "10000"), ("--sample", "5")];

pub(super) fn run(args: &Args, saved: Option<&Path>) -> Result<()> {
    let puzzles = workspace::root().join("puzzles");
    let series = match args.paths.as_slice() {
        [] => vec![
            ("bench.html", collections(std::slice::from_ref(&puzzles))?, &[][..]),
            (
                "bench-sizes.html",
                SIZES.map(|n| puzzles.join(format!("sizes/{n}x{n}.txt"))).into(),
                &[],
            ),
            ("bench-variants.html", collections(&[puzzles.join("variants")])?, VARIANT_FLAGS),
        ],
        paths => vec![("bench.html", collections(paths)?, &[][..])],
    };
    let earlier = saved.map(load).transpose()?.unwrap_or_default();
    let ninefold = args.our_binary()?;

    let mut all = Vec::new();
    for (page, collections, defaults) in series {
        eprintln!("Comparing on {} collections", collections.len());
        let rows = compare(&ninefold, &collections, defaults, args)?;
        println!("{}", comparison::table(&rows, &earlier));
        write(&workspace::target().join(page), &comparison::page(&rows))?;
        all.extend(rows);
    }
    if let Some(path) = &args.save {
        write(path, &serde_json::to_string_pretty(&all)?)?;
    }
    ensure!(!all.iter().any(Row::is_faulty), "some answers were wrong or missing");
    Ok(())
}

/// The rows for each collection, from the smallest size of puzzle.
fn compare(
    ninefold: &Path,
    collections: &[PathBuf],
    defaults: &[(&str, &str)],
    args: &Args,
) -> Result<Vec<Row>> {
    let is_given = |flag| args.flags.iter().any(|given| given.starts_with(flag));
    let defaults = defaults.iter().filter(|(flag, _)| !is_given(*flag));
    let output = Command::new(ninefold)
        .args(["compare", "--each-file", "--quiet", "--format=json"])
        .args(args.external.iter().map(|rival| format!("--external={rival}")))
        .args(defaults.map(|(flag, value)| format!("{flag}={value}")))
        .args(&args.flags)
        .arg("--")
        .args(collections)
        .stderr(Stdio::inherit())
        .output()?;
    // Status 1 comes with figures, which show who was wrong.
    ensure!(matches!(output.status.code(), Some(0 | 1)), "compare ended with {}", output.status);
    let mut rows: Vec<Row> = serde_json::from_slice(&output.stdout)?;
    rows.iter_mut().for_each(|row| row.input = label(row.input.as_ref()));
    rows.sort_by_key(|row| row.size);
    Ok(rows)
}

/// A name that is the same in every checkout, so that saved runs match.
fn label(collection: &Path) -> String {
    collection.strip_prefix(workspace::root()).unwrap_or(collection).display().to_string()
}

fn load(path: &Path) -> Result<Vec<Row>> {
    let read = || -> Result<_> { Ok(serde_json::from_slice(&fs::read(path)?)?) };
    read().with_context(|| format!("cannot read the saved run {}", path.display()))
}

fn write(path: &Path, text: &str) -> Result<()> {
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))?;
    eprintln!("Wrote {}", path.display());
    Ok(())
}
