//! Project chores, run as `cargo xtask`.

mod browser;
mod conformance;
mod fuzz;
mod lessons;
mod puzzles;
mod soundness;
mod workspace;

use anyhow::Result;
use clap::Parser;

/// Ninefold's chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check the libraries against a folder of reference data
    Conformance(conformance::Args),
    /// Feed the reader damaged files
    Fuzz(fuzz::Args),
    /// Check that no human technique ever contradicts the solution
    Soundness(soundness::Args),
    /// Make the collections in puzzles/ again
    Puzzles(puzzles::Args),
    /// Find the lessons' examples again
    Lessons(lessons::Args),
    /// Check the pages' JavaScript, and test them in Chromium
    Browser(browser::Args),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Conformance(args) => conformance::run(args),
        Task::Fuzz(args) => fuzz::run(args),
        Task::Soundness(args) => soundness::run(args),
        Task::Puzzles(args) => puzzles::run(args),
        Task::Lessons(args) => lessons::run(args),
        Task::Browser(args) => browser::run(args),
    }
}
