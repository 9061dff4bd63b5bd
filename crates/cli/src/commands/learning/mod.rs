//! The lessons.

mod learn;
mod practice;

use crate::shell::Exit;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Learn(learn::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Exit> {
        match self {
            Command::Learn(args) => learn::run(&args),
        }
    }
}
