//! Project chores, run as `cargo xtask`.

mod bench;
mod browser;
mod conformance;
mod fuzz;
mod install;
mod lessons;
mod machines;
mod parts;
mod puzzles;
mod python;
mod soundness;
mod start;
mod vectorised;
mod web;
mod workspace;

use anyhow::Result;
use clap::Parser;

/// Ninefold's chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Compare every strategy on puzzles/, or on other collections, in a release build
    Bench(bench::Args),
    /// Check in a release build's machine code that the kernel is still vectorised
    Vectorised,
    /// List again the code that a short run uses, for the linker (needs Valgrind, on x86-64 Linux)
    Start,
    /// Check the libraries against a folder of reference data
    Conformance(conformance::Args),
    /// Feed the reader damaged files
    Fuzz(fuzz::Args),
    /// Check that no human technique ever contradicts the solution
    Soundness(soundness::Args),
    /// Make the collections in puzzles/ again
    Puzzles,
    /// Find the lessons' examples again
    Lessons(lessons::Args),
    /// Build the app, as target/web/index.html
    Web(web::Args),
    /// Check the JavaScript of the pages and the app, and test them in browsers
    Browser(browser::Args),
    /// Build the Python package, and check it as installed
    Python(python::Args),
    /// Install the command and the Python package from git and from archives, and try each
    Install(install::Args),
    /// Check other processors, other systems, the oldest Rust and the GNU parallel recipe
    Machines(machines::Args),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Bench(args) => bench::run(args),
        Task::Vectorised => vectorised::run(),
        Task::Start => start::run(),
        Task::Conformance(args) => conformance::run(args),
        Task::Fuzz(args) => fuzz::run(args),
        Task::Soundness(args) => soundness::run(args),
        Task::Puzzles => puzzles::run(),
        Task::Lessons(args) => lessons::run(args),
        Task::Web(args) => web::run(&args),
        Task::Browser(args) => browser::run(args),
        Task::Python(args) => python::run(args),
        Task::Install(args) => install::run(args),
        Task::Machines(args) => machines::run(args),
    }
}
