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

/// Declares the commands in the order of the help. Each module has its `Args`, and `run` for them.
macro_rules! commands {
    ($($Command:ident: $module:ident),*) => {
        // Setting up the flags of every command would be a fifth of a short run.
        #[derive(Debug, clap::Subcommand)]
        #[command(defer = true)]
        pub(crate) enum Command {
            $($Command($module::Args),)*
            #[command(flatten)]
            Setup(setup::Command),
        }

        impl Command {
            pub(crate) fn run(self) -> anyhow::Result<Exit> {
                match self {
                    $(Command::$Command(args) => $module::run(args),)*
                    Command::Setup(command) => command.run(),
                }
            }
        }
    };
}

commands! {
    Solve: solve, Count: count, Check: check, Convert: convert, Compare: compare,
    Rate: rate, Explain: explain, Hint: hint, Trace: trace, Learn: learn,
    Generate: generate, Vary: vary, Minimize: minimize,
    Shuffle: shuffle, Canon: canon, Dedupe: dedupe, Select: select, Split: split, Stats: stats,
    Print: print
}
