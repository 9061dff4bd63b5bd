//! The flags that `solve` and `count` share.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use ninefold_core::Limits;
use ninefold_runner::strategy::Strategy;

#[derive(Debug, clap::Args)]
pub(super) struct SearchArgs {
    /// The solving algorithm
    #[arg(short, long, default_value = Strategy::default().name(), value_parser = strategies())]
    pub(super) strategy: Strategy,

    /// Give up on a puzzle after trying this many digits in cells [default: never]
    #[arg(long, value_name = "N")]
    pub(super) max_nodes: Option<u64>,
}

fn strategies() -> impl TypedValueParser<Value = Strategy> {
    let describe =
        |strategy: &Strategy| PossibleValue::new(strategy.name()).help(strategy.summary());
    PossibleValuesParser::new(Strategy::ALL.iter().map(describe))
        .try_map(|name| name.parse::<Strategy>())
}

impl SearchArgs {
    /// `limits` with the node budget, if there is one.
    pub(super) fn limits(&self, limits: Limits) -> Limits {
        self.max_nodes.map_or(limits, |nodes| limits.with_max_nodes(nodes))
    }

    /// What to tell someone who has been waiting for a slow strategy.
    pub(super) fn advice(&self) -> Option<String> {
        (self.strategy != Strategy::default() && self.max_nodes.is_none()).then(|| {
            format!(
                "still searching: `{}` can need billions of nodes for one puzzle. \
                 --max-nodes sets a budget, and `-s {}` is far faster",
                self.strategy.name(),
                Strategy::default().name(),
            )
        })
    }
}
