//! The table of strategies, and the quickest ways to an answer.
//!
//! [`solve`], [`count`] and [`solve_all`] use the fastest strategy. A [`Strategy`] chooses another.
//!
//! ```
//! use ninefold_core::{Grid, Limits, Status};
//! use ninefold_runner::strategy::Strategy;
//!
//! let puzzle: Grid =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! for strategy in Strategy::ALL {
//!     let report = strategy.solver().solve(&puzzle, Limits::UNIQUE);
//!     assert_eq!(report.status(), Status::Unique);
//!     println!("{strategy} took {} nodes", report.nodes());
//! }
//! # Ok::<(), ninefold_core::GridError>(())
//! ```

mod solving;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use ninefold_backtrack::Backtrack;
use ninefold_core::Solver;
use ninefold_dlx::Dlx;
use ninefold_propagate::Propagate;
use ninefold_simd::Simd;

pub use solving::{count, solve, solve_all};

/// A solving algorithm. It parses from its name and displays as it. The default is `simd`.
#[derive(Clone, Copy)]
pub struct Strategy {
    name: &'static str,
    summary: &'static str,
    solver: fn() -> Box<dyn Solver>,
    /// Roughly what a node costs, in nodes of `backtrack`. It only sizes a comparison's sample.
    pub(crate) node_cost: u64,
}

impl Strategy {
    /// Every strategy, starting with the default.
    // A row here is all it takes to join `solve`, `compare`, the benchmarks and the common suite.
    pub const ALL: &[Strategy] = &[
        Strategy {
            name: "simd",
            summary: "One puzzle in each vector lane",
            solver: || Box::new(Simd::new()),
            node_cost: 10,
        },
        Strategy {
            name: "backtrack",
            summary: "Naive backtracking: cells in reading order, digits 1 to 9",
            solver: || Box::new(Backtrack::new()),
            node_cost: 1,
        },
        Strategy {
            name: "propagate",
            summary: "Naked singles, then a guess in the cell with the fewest candidates",
            solver: || Box::new(Propagate::new()),
            node_cost: 20,
        },
        Strategy {
            name: "propagate-hidden",
            summary: "Naked and hidden singles, then a guess in the cell with the fewest candidates",
            solver: || Box::new(Propagate::with_hidden_singles()),
            node_cost: 60,
        },
        Strategy {
            name: "dlx",
            summary: "Exact cover, by Knuth's Dancing Links",
            solver: || Box::new(Dlx::new()),
            node_cost: 30,
        },
    ];

    /// The name that `--strategy` takes.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// How it works, in one line.
    pub const fn summary(self) -> &'static str {
        self.summary
    }

    /// A new solver. Keep one for each thread, and reuse it.
    pub fn solver(self) -> Box<dyn Solver> {
        (self.solver)()
    }
}

impl Default for Strategy {
    fn default() -> Strategy {
        Strategy::ALL[0]
    }
}

impl PartialEq for Strategy {
    fn eq(&self, other: &Strategy) -> bool {
        self.name == other.name
    }
}

impl Eq for Strategy {}

impl Hash for Strategy {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Strategy({self})")
    }
}

/// Text that does not name a strategy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no strategy called {name:?}; choose from {}", names())]
pub struct ParseStrategyError {
    name: String,
}

fn names() -> String {
    Strategy::ALL.iter().map(|strategy| strategy.name).collect::<Vec<_>>().join(", ")
}

impl FromStr for Strategy {
    type Err = ParseStrategyError;

    fn from_str(name: &str) -> Result<Strategy, ParseStrategyError> {
        let found = Strategy::ALL.iter().find(|strategy| strategy.name == name);
        found.copied().ok_or_else(|| ParseStrategyError { name: name.to_owned() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_finds_its_own_row() {
        for strategy in Strategy::ALL {
            let parsed: Strategy = strategy.to_string().parse().unwrap();
            assert_eq!(parsed.summary(), strategy.summary());
        }
    }

    #[test]
    fn an_unknown_name_is_told_the_choices() {
        let message = "dancing".parse::<Strategy>().unwrap_err().to_string();
        assert!(message.contains("\"dancing\"; choose from simd, backtrack, "), "{message}");
    }
}
