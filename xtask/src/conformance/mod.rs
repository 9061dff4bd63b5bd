//! Checks the libraries against reference data, which is other people's and so is kept outside
//! the repository.

mod corpora;
mod formats;
mod minlex;
mod rating;
mod reglib;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueEnum;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder that holds corpora/, formats/ and rating/
    #[arg(value_name = "DIR")]
    data: PathBuf,
    /// Which parts to check [default: all]
    #[arg(value_name = "PART")]
    parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Part {
    /// Solutions, statuses and counts
    Corpora,
    /// The puzzles in each kind of file
    Formats,
    /// Canonical forms
    Minlex,
    /// Difficulty ratings
    Rating,
    /// Single steps of each technique
    Reglib,
}

impl Part {
    /// Prints what it checked, and fails if anything is wrong.
    fn check(self, data: &Path) -> Result<()> {
        match self {
            Part::Corpora => corpora::check(data),
            Part::Formats => formats::check(data),
            Part::Minlex => minlex::check(data),
            Part::Rating => rating::check(data),
            Part::Reglib => reglib::check(data),
        }
    }
}

pub(crate) fn run(Args { data, parts }: Args) -> Result<()> {
    ensure!(data.is_dir(), "{} is not a folder", data.display());
    let parts = if parts.is_empty() { Part::value_variants() } else { &parts };
    let mut failed = Vec::new();
    for part in parts {
        println!("== {part:?}");
        if let Err(error) = part.check(&data) {
            println!("FAILED: {error:#}");
            failed.push(part);
        }
    }
    ensure!(failed.is_empty(), "these parts failed: {failed:?}");
    Ok(())
}
