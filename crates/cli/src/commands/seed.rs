//! `--seed`

use std::hash::{BuildHasher, RandomState};

use crate::shell::console;

#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct Seed {
    /// The same seed gives the same output [default: a random one, shown on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    /// The seed that was given, or else a new one, which the user is told.
    pub(crate) fn choose(self) -> u64 {
        self.seed.unwrap_or_else(|| {
            // Short enough to copy by eye, and to survive a spreadsheet or JavaScript.
            let seed = RandomState::new().hash_one(()) % 1_000_000_000_000;
            console::note(format_args!("To repeat this run, add --seed {seed}"));
            seed
        })
    }
}
