//! The `ninefold` command.
//!
//! Each module of [`commands`](crate::commands) supplies what is particular to one command, and [`shell`](crate::shell) has all
//! that they share: arguments, input, output, the terminal and the exit status.

use std::ffi::OsString;
use std::sync::LazyLock;

use anyhow::Context;
use clap::{CommandFactory, Parser};
use ninefold_simd::Level;

use crate::commands::Command;
use crate::shell::{self, Exit, console, exit};

static VERSION: LazyLock<String> =
    LazyLock::new(|| format!("{} ({})", env!("CARGO_PKG_VERSION"), Level::detect()));

const BEGIN: &str = "\
To begin:
  ninefold solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  ninefold solve puzzles.txt -o solutions.csv
  ninefold generate | ninefold explain
  ninefold help solve";

/// Solve and check Sudoku collections, compare solving algorithms, and learn how they work.
#[derive(Debug, Parser)]
#[command(name = "ninefold", version = VERSION.as_str(), after_help = BEGIN, max_term_width = 100)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Show no progress, summary or warnings
    #[arg(short, long, global = true, display_order = 900)]
    quiet: bool,
}

/// Runs the command, whose own name is the first argument, and returns its exit status.
///
/// It is for our own `main` and Python's: it owns the terminal and signals, and may end the process.
pub fn command(arguments: Vec<OsString>) -> u8 {
    run(arguments).unwrap_or_else(|error| exit::report(&error)) as u8
}

fn run(arguments: Vec<OsString>) -> anyhow::Result<Exit> {
    let arguments = Vec::from_iter(arguments.into_iter().map(shell::shield_puzzle));
    // The help lists each command with its summary, which is known only once that is set up.
    let in_full = |brief| {
        let mut root = Cli::command();
        root.build();
        root.try_get_matches_from(&arguments).err().unwrap_or(brief)
    };
    match Cli::try_parse_from(&arguments).map_err(in_full) {
        Ok(cli) => {
            console::set_quiet(cli.quiet);
            cli.command.run()
        }
        Err(wrong_call) if wrong_call.use_stderr() => wrong_call.exit(),
        Err(help) => {
            help.print().context("cannot write standard output")?;
            Ok(Exit::Success)
        }
    }
}
