//! The flags of the commands that search, rate or draw at random.

use std::hash::{BuildHasher, RandomState};

use ninefold_core::Limits;
use ninefold_formats::{Carry, Field};
use ninefold_operations::{Rate, Strategy};

use crate::shell::{BatchArgs, Policy, Run, console, strategy_parser};

#[derive(Debug, clap::Args)]
pub(super) struct SearchArgs {
    /// The solving algorithm
    #[arg(short, long, default_value = Strategy::default().name(), value_parser = strategy_parser())]
    pub(super) strategy: Strategy,

    #[command(flatten)]
    pub(super) budget: Budget,

    #[command(flatten)]
    batch: BatchArgs,
}

impl SearchArgs {
    /// The run, with what to tell someone who has been waiting for one puzzle.
    pub(super) fn run(&self, fields: &[Field], policy: Policy) -> anyhow::Result<Run> {
        let (mut run, slow) = (self.batch.run(Carry::default(), fields, policy)?, self.strategy);
        run.advice = (!slow.is_quick() && self.budget.max_nodes.is_none()).then(|| {
            format!(
                "still searching: `{slow}` can need billions of nodes for one puzzle. \
                 --max-nodes sets a budget, and `-s {}` is far faster",
                Strategy::default(),
            )
        });
        Ok(run)
    }
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct Budget {
    /// Give up on a puzzle after trying this many digits in cells [default: never]
    #[arg(long, value_name = "N")]
    pub(super) max_nodes: Option<u64>,
}

impl Budget {
    /// `limits` with the budget, if there is one.
    pub(super) fn on(self, limits: Limits) -> Limits {
        self.max_nodes.into_iter().fold(limits, Limits::with_max_nodes)
    }
}

/// What the budget is in the commands that solve only to compare solutions.
pub(super) const KEY_BUDGET: &str = "Report a puzzle and leave it out, rather than try more digits \
    in cells to find its solution; the default is about a minute's work";

#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct NestedArgs {
    /// Rate the very hardest puzzles in full, through nested chains (the default)
    #[arg(long, overrides_with = "no_nested")]
    nested: bool,

    /// Give those a lower bound of 9.5 or more, rather than spend seconds on each
    #[arg(long, conflicts_with = "max_work")]
    no_nested: bool,

    /// Stop nested chains with a lower bound after this much work; the default is about a minute's
    #[arg(long, value_name = "N", default_value_t = Rate::MAX_WORK)]
    max_work: u64,
}

impl NestedArgs {
    pub(super) fn rate(self) -> Rate {
        Rate::new().with_max_work(if self.no_nested { 0 } else { self.max_work })
    }

    /// Whether the user has chosen to do less work than usual, and so expects lower bounds.
    pub(super) fn asks_for_bounds(self) -> bool {
        self.no_nested || self.max_work < Rate::MAX_WORK
    }

    /// What would make a lower bound exact.
    pub(super) fn advice(self) -> &'static str {
        if self.no_nested { "--nested goes further" } else { "a larger --max-work goes further" }
    }
}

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
