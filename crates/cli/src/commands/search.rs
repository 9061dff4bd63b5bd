//! The flags of the commands that search or rate.

use ninefold_core::Limits;
use ninefold_logic::Nesting;
use ninefold_operations::{Rate, Strategy};

use crate::shell::{InputArgs, strategy_parser};

#[derive(Debug, clap::Args)]
pub(super) struct SearchArgs {
    /// The solving algorithm
    #[arg(short, long, default_value = Strategy::default().name(), value_parser = strategy_parser())]
    pub(super) strategy: Strategy,

    #[command(flatten)]
    budget: Budget,
}

impl SearchArgs {
    /// `limits` with the node budget, if there is one.
    pub(super) fn limits(&self, limits: Limits) -> Limits {
        self.budget.max_nodes.into_iter().fold(limits, Limits::with_max_nodes)
    }

    /// What to tell someone who has been waiting for one puzzle.
    pub(super) fn advice(&self) -> Option<String> {
        (!self.strategy.is_quick() && self.budget.max_nodes.is_none()).then(|| {
            format!(
                "still searching: `{}` can need billions of nodes for one puzzle. \
                 --max-nodes sets a budget, and `-s {}` is far faster",
                self.strategy,
                Strategy::default(),
            )
        })
    }
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct Budget {
    /// Give up on a puzzle after trying this many digits in cells [default: never]
    #[arg(long, value_name = "N")]
    pub(super) max_nodes: Option<u64>,
}

impl Budget {
    /// Those of a search for two solutions.
    pub(super) fn limits(self) -> Limits {
        self.max_nodes.into_iter().fold(Limits::UNIQUE, Limits::with_max_nodes)
    }
}

/// For the commands that solve only to compare solutions.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct KeyBudget {
    /// Report a puzzle and leave it out, rather than try more digits in cells to find its solution;
    /// the default is about a minute's work
    #[arg(long, value_name = "N")]
    pub(super) max_nodes: Option<u64>,
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct MarksArgs {
    /// Take the pencil marks of a grid as givens, as those on a line of 729 always are
    #[arg(long)]
    marks: bool,
}

impl MarksArgs {
    pub(super) fn apply(self, input: &mut InputArgs) {
        input.options().marks_as_givens = self.marks;
    }
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct NestedArgs {
    /// Rate the very hardest puzzles in full, through nested chains (the default)
    #[arg(long, overrides_with = "no_nested")]
    nested: bool,

    /// Give those a lower bound of 9.5 or more, rather than spend seconds on each
    #[arg(long, conflicts_with = "max_work")]
    no_nested: bool,

    /// Stop nested chains with a lower bound after this much work; the default is about a minute's
    #[arg(long, value_name = "N", default_value_t = Nesting::MAX_WORK)]
    max_work: u64,
}

impl NestedArgs {
    pub(super) fn rate(self) -> Rate {
        if self.no_nested {
            Rate::new().without_nesting()
        } else {
            Rate::new().with_max_work(self.max_work)
        }
    }

    /// What would make a lower bound exact.
    pub(super) fn advice(self) -> &'static str {
        if self.no_nested { "--nested goes further" } else { "a larger --max-work goes further" }
    }
}
