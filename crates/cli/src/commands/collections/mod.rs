//! Solving, counting, auditing and converting whole collections.

mod check;
mod convert;
mod count;
mod search;
mod solve;

use crate::shell::Exit;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Check(check::Args),
    Convert(convert::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Exit> {
        match self {
            Command::Solve(args) => solve::run(&args),
            Command::Count(args) => count::run(&args),
            Command::Check(args) => check::run(args),
            Command::Convert(args) => convert::run(&args),
        }
    }
}
