//! One module for each command.

mod canon;
mod check;
mod compare;
mod convert;
mod count;
mod dedupe;
mod explain;
mod generate;
mod hint;
mod learn;
mod minimize;
mod print;
mod rate;
mod select;
mod setup;
mod shuffle;
mod solve;
mod split;
mod stats;
mod trace;
mod vary;

// What only two or three of them share.
mod against;
mod finds;
mod flags;

use crate::shell::Exit;

// Setting up the flags of every command would be a fifth of a short run.
#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Check(check::Args),
    Convert(convert::Args),
    Compare(compare::Args),
    Rate(rate::Args),
    Explain(explain::Args),
    Hint(hint::Args),
    Trace(trace::Args),
    Learn(learn::Args),
    Generate(generate::Args),
    Vary(vary::Args),
    Minimize(minimize::Args),
    Shuffle(shuffle::Args),
    Canon(canon::Args),
    Dedupe(dedupe::Args),
    Select(select::Args),
    Split(split::Args),
    Stats(stats::Args),
    Print(print::Args),
    #[command(flatten)]
    Setup(setup::Command),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Exit> {
        match self {
            Command::Solve(args) => solve::run(args),
            Command::Count(args) => count::run(args),
            Command::Check(args) => check::run(args),
            Command::Convert(args) => convert::run(args),
            Command::Compare(args) => compare::run(args),
            Command::Rate(args) => rate::run(args),
            Command::Explain(args) => explain::run(args),
            Command::Hint(args) => hint::run(args),
            Command::Trace(args) => trace::run(args),
            Command::Learn(args) => learn::run(args),
            Command::Generate(args) => generate::run(args),
            Command::Vary(args) => vary::run(args),
            Command::Minimize(args) => minimize::run(args),
            Command::Shuffle(args) => shuffle::run(args),
            Command::Canon(args) => canon::run(args),
            Command::Dedupe(args) => dedupe::run(args),
            Command::Select(args) => select::run(args),
            Command::Split(args) => split::run(args),
            Command::Stats(args) => stats::run(args),
            Command::Print(args) => print::run(args),
            Command::Setup(command) => command.run(),
        }
    }
}
