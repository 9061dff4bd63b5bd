//! Comparing strategies.

mod compare;

use crate::shell::Exit;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Compare(compare::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Exit> {
        match self {
            Command::Compare(args) => compare::run(&args),
        }
    }
}
