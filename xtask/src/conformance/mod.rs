//! Checks the libraries against reference data, which is other people's and so is kept outside
//! the repository.

mod corpora;
mod formats;
mod minlex;
mod rating;
mod reglib;
mod sizes;
mod steps;
mod variants;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder that holds corpora/, formats/, rating/, sizes/ and variants/
    #[arg(value_name = "DIR")]
    data: PathBuf,
    /// Which parts to check [default: all]
    #[arg(value_name = "PART")]
    parts: Vec<Part>,
    /// Rate every puzzle that needs nested chains, and not just a sample
    #[arg(long)]
    all_nested: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Part {
    /// Solutions, statuses and counts
    Corpora,
    /// The puzzles in each kind of file
    Formats,
    /// Canonical forms
    Minlex,
    /// Ratings with nested chains
    Nested,
    /// Difficulty ratings
    Rating,
    /// Single steps of each technique
    Reglib,
    /// Other sizes, and pencil marks
    Sizes,
    /// Explanations and levels at other sizes, and of variants
    Steps,
    /// Killer, jigsaw and other variants, in every notation
    Variants,
}

pub(crate) fn run(Args { data, parts, all_nested }: Args) -> Result<()> {
    ensure!(data.is_dir(), "{} is not a folder", data.display());
    crate::parts::check_each(&parts, |part| match part {
        Part::Corpora => corpora::check(&data),
        Part::Formats => formats::check(&data),
        Part::Minlex => minlex::check(&data),
        Part::Nested => rating::check_nested(&data, all_nested),
        Part::Rating => rating::check(&data),
        Part::Reglib => reglib::check(&data),
        Part::Sizes => sizes::check(&data),
        Part::Steps => steps::check(&data),
        Part::Variants => variants::check(&data),
    })
}
