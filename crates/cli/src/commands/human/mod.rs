//! Solving as people do.

use crate::shell::Exit;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Exit> {
        match self {}
    }
}
