//! Runs the release binary's `compare` on several collections, and joins the results.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use ninefold_render::comparison::{self, Row};

use crate::workspace;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Collections, or folders whose .txt files are collections [default: puzzles/]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also time a rival, as `ninefold compare` does
    #[arg(long, value_name = "NAME=COMMAND")]
    external: Vec<String>,
    /// Save the figures as JSON
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Show the change in time since a saved run
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// More flags for `ninefold compare`, such as `-- --first --strategies simd`
    #[arg(last = true, value_name = "FLAGS")]
    flags: Vec<String>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let collections = collections(&args.paths)?;
    let baseline = args.baseline.as_deref().map(load).transpose()?.unwrap_or_default();
    let ninefold = workspace::release_binary()?;

    let mut rows = Vec::new();
    for collection in &collections {
        eprintln!("Comparing on {}", label(collection));
        rows.extend(compare(&ninefold, collection, &args)?);
    }

    print!("{}", comparison::table(&rows, &baseline));
    let page = workspace::target().join("bench.html");
    write(&page, &comparison::page(&rows))?;
    if let Some(path) = &args.save {
        write(path, &serde_json::to_string_pretty(&rows)?)?;
    }
    ensure!(rows.iter().all(|row| row.wrong == 0), "some answers were wrong or missing");
    Ok(())
}

fn collections(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let default = [workspace::root().join("puzzles")];
    let mut files = Vec::new();
    for path in if paths.is_empty() { &default } else { paths } {
        ensure!(path.exists(), "there is no {}", path.display());
        if path.is_dir() {
            let inside = xshell::Shell::new()?.read_dir(path)?;
            let texts =
                inside.iter().filter(|file| file.extension().is_some_and(|end| end == "txt"));
            files.extend(texts.filter_map(|file| Some(path.join(file.file_name()?))));
        } else {
            files.push(path.clone());
        }
    }
    ensure!(!files.is_empty(), "there are no .txt files there");
    Ok(files)
}

/// A name that is the same in every checkout, so that saved runs match.
fn label(collection: &Path) -> String {
    collection.strip_prefix(workspace::root()).unwrap_or(collection).display().to_string()
}

fn compare(ninefold: &Path, collection: &Path, args: &Args) -> Result<Vec<Row>> {
    let output = Command::new(ninefold)
        .args(["compare", "--quiet", "--format=json"])
        .args(args.external.iter().map(|rival| format!("--external={rival}")))
        .args(&args.flags)
        .arg("--")
        .arg(collection)
        .stderr(Stdio::inherit())
        .output()?;
    // Status 1 comes with figures, which show who was wrong.
    ensure!(matches!(output.status.code(), Some(0 | 1)), "compare ended with {}", output.status);
    let mut rows: Vec<Row> = serde_json::from_slice(&output.stdout)?;
    rows.iter_mut().for_each(|row| row.input = label(collection));
    Ok(rows)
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
