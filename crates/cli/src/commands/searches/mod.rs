//! Watching an algorithm search.

mod trace;

use crate::shell::Exit;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Trace(trace::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Exit> {
        match self {
            Command::Trace(args) => trace::run(&args),
        }
    }
}
