//! The benchmarks: every strategy against the others, or this tree against an earlier one.

mod baseline;
mod jobs;
mod race;
mod strategies;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Collections, or folders whose .txt files are collections [default: puzzles/, its sizes/ and variants/]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also time a rival, as `ninefold compare` does
    #[arg(long, value_name = "NAME=COMMAND")]
    external: Vec<String>,
    /// Save the figures as JSON
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Race a commit, a source tree or a binary at whole jobs; or show the change since a saved run
    #[arg(long, value_name = "COMMIT|PATH")]
    baseline: Option<String>,
    /// In a race, only the jobs whose names contain this, such as `solve` or `rate top1465`
    #[arg(long, value_name = "TEXT", requires = "baseline")]
    only: Option<String>,
    /// In a race, how many turns each side gets
    #[arg(long, value_name = "N", default_value = "5", requires = "baseline")]
    turns: NonZeroUsize,
    /// Time this binary, and build none
    #[arg(long, value_name = "FILE")]
    ninefold: Option<PathBuf>,
    /// More flags for `ninefold compare`, such as `-- --first --strategies simd`
    #[arg(last = true, value_name = "FLAGS")]
    flags: Vec<String>,
}

impl Args {
    fn our_binary(&self) -> Result<PathBuf> {
        match &self.ninefold {
            Some(path) => Ok(std::path::absolute(path)?),
            None => crate::workspace::release_binary(),
        }
    }
}

pub(crate) fn run(args: Args) -> Result<()> {
    match args.baseline.as_deref() {
        None => strategies::run(&args, None),
        Some(saved) if is_saved_run(Path::new(saved)) => {
            strategies::run(&args, Some(saved.as_ref()))
        }
        Some(baseline) => {
            let is_plain = args.external.is_empty() && args.flags.is_empty() && args.save.is_none();
            ensure!(is_plain, "a race takes no --external, --save or flags for compare");
            race::run(&args, baseline)
        }
    }
}

/// A saved run is a JSON list, whatever it is called.
fn is_saved_run(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "json")
        || std::fs::read(path).is_ok_and(|bytes| bytes.starts_with(b"["))
}

/// The files named, and the `.txt` files in the folders named.
fn collections(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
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
