//! The strategies, as rows of one table.

mod table;

use std::str::FromStr;

use ninefold_core::search::Search;
use ninefold_core::{Board, RuleName, Rules, Solver};
use ninefold_simd::Simd;

use self::table::ROWS;
use crate::Unsupported;
use crate::trace::{Choice, Inference, Method, NoTrace};

/// A solving algorithm. It parses from its name and displays as it. The default is the fastest.
///
/// ```
/// use ninefold_core::{Grid, Limits, Status};
/// use ninefold_operations::Strategy;
///
/// let puzzle: Grid =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// for strategy in Strategy::ALL {
///     assert_eq!(strategy.solver().solve(&puzzle, Limits::UNIQUE).status(), Status::Unique);
/// }
/// # Ok::<(), ninefold_core::BoardError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Strategy(usize);

struct Row {
    name: &'static str,
    aliases: &'static [&'static str],
    title: &'static str,
    summary: &'static str,
    /// The idea in a sentence, to open a trace.
    plan: &'static str,
    /// Roughly what a node costs, in nodes of `backtrack`. It only sizes a comparison's sample.
    node_cost: u64,
    /// How it chooses and what it infers, which explain its events; or else why it has none.
    events: Result<(Choice, Inference), &'static str>,
    /// Whether classic grids go to the vector engine, and not to `search`.
    in_lanes: bool,
    search: Option<fn() -> Box<dyn Search>>,
    /// A rule of a variant that `search` cannot take.
    obstacle: fn(&Rules) -> Option<RuleName>,
}

impl Strategy {
    /// Every strategy, starting with the default.
    pub const ALL: &[Strategy] = &ninefold_core::table!(ROWS.len(), |row| Strategy(row));

    /// The name that `--strategy` takes.
    pub const fn name(self) -> &'static str {
        ROWS[self.0].name
    }

    /// Other names that it parses from.
    pub const fn aliases(self) -> &'static [&'static str] {
        ROWS[self.0].aliases
    }

    /// What a heading calls it, such as `Dancing Links`.
    pub const fn title(self) -> &'static str {
        ROWS[self.0].title
    }

    /// How it works, in one line.
    pub const fn summary(self) -> &'static str {
        ROWS[self.0].summary
    }

    /// Whether it solves classic grids in vector lanes, where none can take long.
    pub const fn is_quick(self) -> bool {
        ROWS[self.0].in_lanes
    }

    /// Roughly what a node costs, in nodes of `backtrack`.
    pub const fn node_cost(self) -> u64 {
        ROWS[self.0].node_cost
    }

    /// A new solver of classic grids. Keep one for each thread, and reuse it.
    pub fn solver(self) -> Box<dyn Solver> {
        match self.search() {
            Some(search) if !self.is_quick() => Box::new(search),
            _ => Box::new(Simd::new()),
        }
    }

    /// A new search of any board, unless the strategy takes only classic grids.
    pub fn search(self) -> Option<Box<dyn Search>> {
        ROWS[self.0].search.map(|search| search())
    }

    /// Checks that it can search `board`.
    ///
    /// # Errors
    ///
    /// It takes only classic grids, or cannot take one of the rules.
    pub fn takes(self, board: &Board) -> Result<(), Unsupported> {
        ROWS[self.0].search.ok_or(Unsupported::Strategy(self))?;
        let rule = (ROWS[self.0].obstacle)(board.rules());
        rule.map_or(Ok(()), |rule| Err(Unsupported::Rule { strategy: self, rule }))
    }

    /// Whether its search has events, so that it can be [traced](crate::trace::Trace).
    pub const fn is_traceable(self) -> bool {
        ROWS[self.0].events.is_ok()
    }

    /// What explains its events.
    ///
    /// # Errors
    ///
    /// It has none.
    pub const fn method(self) -> Result<Method, NoTrace> {
        let Row { name, title, plan, events, .. } = ROWS[self.0];
        match events {
            Ok((choice, inference)) => Ok(Method { name, title, plan, choice, inference }),
            Err(why) => Err(NoTrace::Strategy(self, why)),
        }
    }
}

ninefold_core::impl_display!(Strategy, |strategy, f| f.pad(strategy.name()));
ninefold_core::impl_debug!(Strategy, |strategy, f| write!(f, "Strategy({strategy})"));

/// Text that does not name a strategy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no strategy called {name:?}; choose from {}", names())]
pub struct ParseStrategyError {
    name: String,
}

fn names() -> String {
    Strategy::ALL.iter().map(|strategy| strategy.name()).collect::<Vec<_>>().join(", ")
}

impl FromStr for Strategy {
    type Err = ParseStrategyError;

    fn from_str(name: &str) -> Result<Strategy, ParseStrategyError> {
        let is_it = |each: &&Strategy| each.name() == name || each.aliases().contains(&name);
        let found = Strategy::ALL.iter().find(is_it);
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
    fn ac3_is_propagate() {
        assert_eq!("ac3".parse().map(Strategy::name), Ok("propagate"));
    }

    #[test]
    fn an_unknown_name_is_told_the_choices() {
        let message = "dancing".parse::<Strategy>().unwrap_err().to_string();
        assert!(message.contains("\"dancing\"; choose from "), "{message}");
        assert!(message.contains("simd, backtrack, "), "{message}");
    }
}
