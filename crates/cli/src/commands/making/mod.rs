//! Making puzzles and cleaning collections.

mod canon;
mod dedupe;
mod generate;
mod minimize;
mod print;
pub(super) mod seed;
mod seen;
mod shuffle;
mod transformed;

use crate::shell::Exit;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Generate(generate::Args),
    Minimize(minimize::Args),
    Shuffle(shuffle::Args),
    Canon(canon::Args),
    Dedupe(dedupe::Args),
    Print(print::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Exit> {
        match self {
            Command::Generate(args) => generate::run(&args),
            Command::Minimize(args) => minimize::run(&args),
            Command::Shuffle(args) => shuffle::run(&args),
            Command::Canon(args) => canon::run(&args),
            Command::Dedupe(args) => dedupe::run(&args),
            Command::Print(args) => print::run(&args),
        }
    }
}
