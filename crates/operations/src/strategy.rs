//! The strategies, as rows of one table.

mod table;

use ninefold_core::search::Search;
use ninefold_core::{Puzzles, RuleName, Rules, Solver};
use ninefold_simd::Simd;

use self::table::ROWS;
use crate::trace::{Choice, Inference, NoTrace};
use crate::{Unsupported, listed};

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

/// What there is to know about a [`Strategy`].
#[derive(Debug)]
pub struct Description {
    name: &'static str,
    /// Other names that it parses from.
    pub aliases: &'static [&'static str],
    /// What a heading calls it, such as `Dancing Links`.
    pub title: &'static str,
    /// How it works, in one line.
    pub summary: &'static str,
    /// The idea in a sentence, to open a trace.
    pub plan: &'static str,
    /// Roughly what a node costs, in nodes of `backtrack`. It only sizes a comparison's sample.
    pub node_cost: u64,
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

    /// Its row of the table.
    pub const fn about(self) -> &'static Description {
        &ROWS[self.0]
    }

    /// Whether it solves classic grids in vector lanes, where none can take long.
    pub const fn is_quick(self) -> bool {
        ROWS[self.0].in_lanes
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

    /// Checks that it can search `puzzles`.
    ///
    /// # Errors
    ///
    /// It takes only classic grids, or cannot take one of the rules.
    pub fn takes(self, puzzles: Puzzles) -> Result<(), Unsupported> {
        let Puzzles::Boards(boards @ [_, ..]) = puzzles else { return Ok(()) };
        ROWS[self.0].search.ok_or(Unsupported::Strategy(self))?;
        let rule = boards.iter().find_map(|board| (ROWS[self.0].obstacle)(board.rules()));
        rule.map_or(Ok(()), |rule| Err(Unsupported::Rule(self, rule)))
    }

    /// Those whose search has events, so that it can be [traced](crate::trace::Trace).
    pub fn traceable() -> impl Iterator<Item = Strategy> {
        Strategy::ALL.iter().copied().filter(|strategy| strategy.method().is_ok())
    }

    /// What explains its events.
    ///
    /// # Errors
    ///
    /// It has none.
    pub fn method(self) -> Result<(Choice, Inference), NoTrace> {
        ROWS[self.0].events.map_err(|why| NoTrace::Strategy(self, why))
    }
}

ninefold_core::impl_display!(Strategy, |strategy, f| f.pad(strategy.name()));
ninefold_core::impl_debug!(Strategy, |strategy, f| write!(f, "Strategy({strategy})"));

/// Text that does not name a strategy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no strategy called {0:?}; choose from {names}", names = listed(Strategy::ALL))]
pub struct ParseStrategyError(String);

ninefold_core::impl_from_str!(Strategy, ParseStrategyError, |name| {
    let is_it = |each: &&Strategy| each.name() == name || each.about().aliases.contains(&name);
    let found = Strategy::ALL.iter().find(is_it);
    found.copied().ok_or_else(|| ParseStrategyError(name.to_owned()))
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_finds_its_own_row() {
        for strategy in Strategy::ALL {
            let parsed: Strategy = strategy.to_string().parse().unwrap();
            assert_eq!(parsed.about().summary, strategy.about().summary);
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
