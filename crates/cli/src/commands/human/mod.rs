//! Solving as people do.

mod explain;
mod hint;
mod rate;

use crate::shell::Exit;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Rate(rate::Args),
    Explain(explain::Args),
    Hint(hint::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Exit> {
        match self {
            Command::Rate(args) => rate::run(&args),
            Command::Explain(args) => explain::run(&args),
            Command::Hint(args) => hint::run(&args),
        }
    }
}
