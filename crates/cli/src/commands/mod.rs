//! The commands, in groups that follow the jobs people come for.

mod collections;
mod human;
mod learning;
mod making;
mod measuring;
mod searches;
mod setup;

use crate::shell::Exit;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    #[command(flatten)]
    Collections(collections::Command),
    #[command(flatten)]
    Measuring(measuring::Command),
    #[command(flatten)]
    Human(human::Command),
    #[command(flatten)]
    Searches(searches::Command),
    #[command(flatten)]
    Learning(learning::Command),
    #[command(flatten)]
    Making(making::Command),
    #[command(flatten)]
    Setup(setup::Command),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Exit> {
        match self {
            Command::Collections(command) => command.run(),
            Command::Measuring(command) => command.run(),
            Command::Human(command) => command.run(),
            Command::Searches(command) => command.run(),
            Command::Learning(command) => command.run(),
            Command::Making(command) => command.run(),
            Command::Setup(command) => command.run(),
        }
    }
}
