//! Solving, counting, auditing and converting whole collections.

mod convert;
mod search;
mod solve;

use crate::shell::Exit;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Solve(solve::Args),
    Convert(convert::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Exit> {
        match self {
            Command::Solve(args) => solve::run(&args),
            Command::Convert(args) => convert::run(&args),
        }
    }
}
