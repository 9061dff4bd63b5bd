//! Watching a strategy search, event by event.

use std::num::NonZeroU64;
use std::ops::ControlFlow::{Break, Continue};

use ninefold_core::search::{Event, Tally};
use ninefold_core::{Board, Clash, End, GridRef, Limits, Status, Symbols};

use crate::{Cancel, Strategy, Unsupported};

/// A search to be watched. It runs anew each time, and streams as it goes.
#[derive(Clone, Debug)]
pub struct Trace {
    /// What searches. [`Trace::new`] checks that it has events, and takes the puzzle.
    pub strategy: Strategy,
    /// How that chooses, and what it infers.
    pub method: (Choice, Inference),
    /// What it searches.
    pub puzzle: Board,
    /// The symbols in which its story is told.
    pub symbols: Symbols,
    /// It searches on until this many solutions are found. Two shows a proof of uniqueness.
    pub max_solutions: NonZeroU64,
    /// It is cut short rather than have more than this many events.
    pub max_events: u64,
    /// It is also cut short once this is thrown.
    pub cancel: Cancel,
}

/// Why there is nothing to watch.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoTrace {
    /// The strategy reports no events, for this reason.
    #[error("{0} has no trace. {1}")]
    Strategy(Strategy, &'static str),
    /// The strategy does not take the puzzle.
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    /// Two clues clash.
    #[error("{0}, so there is no search")]
    Clash(Clash),
}

impl Trace {
    /// How many events a trace has at most, unless it is told otherwise.
    pub const DEFAULT_MAX_EVENTS: u64 = 100_000;

    /// The search of `puzzle` by `strategy`, as far as the first solution.
    ///
    /// # Errors
    ///
    /// The strategy has no events or does not take the puzzle, or the clues clash.
    pub fn new<'a>(strategy: Strategy, puzzle: impl Into<GridRef<'a>>) -> Result<Trace, NoTrace> {
        let (method, puzzle) = (strategy.method()?, puzzle.into());
        strategy.takes(puzzle.into())?;
        let puzzle = puzzle.to_board().into_owned();
        puzzle.validate().map_err(NoTrace::Clash)?;
        let (max_solutions, max_events) = (NonZeroU64::MIN, Trace::DEFAULT_MAX_EVENTS);
        let (symbols, cancel) = (Symbols::USUAL, Cancel::default());
        Ok(Trace { strategy, method, puzzle, symbols, max_solutions, max_events, cancel })
    }

    /// Runs the search anew, and hands each event to `each`.
    ///
    /// # Errors
    ///
    /// `each` fails, which ends the search at once.
    ///
    /// # Panics
    ///
    /// The strategy has been changed to one that [`Trace::new`] refuses.
    pub fn run<E>(&self, mut each: impl FnMut(Event) -> Result<(), E>) -> Result<Traced, E> {
        let (mut counts, mut cut_short, mut result) = (Counts::default(), false, Ok(()));
        let mut observer = |event: Event| {
            if counts.events == self.max_events || self.cancel.is_cancelled() {
                cut_short = true;
                return Break(());
            }
            counts.add(event);
            result = each(event);
            if result.is_ok() { Continue(()) } else { Break(()) }
        };
        let limits = Limits::up_to(self.max_solutions);
        let mut search = self.strategy.search().expect("a strategy with a method is a search");
        let report = Tally::new(limits).observed_by(&mut observer).run(&mut search, &self.puzzle);
        result.map(|()| Traced {
            strategy: self.strategy.name(),
            status: if cut_short { Status::GaveUp } else { report.status() },
            exhausted: report.end() == End::Exhausted,
            counts,
        })
    }
}

/// How a trace ended, and what it held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traced {
    /// The name of the strategy.
    pub strategy: &'static str,
    /// The verdict on the puzzle: [`Status::GaveUp`] if the trace was cut short.
    pub status: Status,
    /// Whether nothing was left to try.
    pub exhausted: bool,
    /// The events of the trace, which may be fewer than those of the search.
    pub counts: Counts,
}

impl Traced {
    /// Whether the search had more events than the trace may hold.
    pub fn is_cut_short(&self) -> bool {
        self.status == Status::GaveUp
    }
}

/// A tally of events.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Counts {
    /// All of them.
    pub events: u64,
    /// The digits written, whether guessed or deduced. A race counts these.
    pub placements: u64,
    /// The placements that were nodes.
    pub nodes: u64,
    /// How often the search had to turn back.
    pub dead_ends: u64,
    /// How often the grid was full.
    pub solutions: u64,
}

impl Counts {
    /// Counts one more event.
    fn add(&mut self, event: Event) {
        self.events += 1;
        match event {
            Event::Place { reason, .. } => {
                self.placements += 1;
                self.nodes += u64::from(reason.is_node());
            }
            Event::DeadEnd(_) => self.dead_ends += 1,
            Event::Solution => self.solutions += 1,
            _ => {}
        }
    }
}

/// How a search picks what to branch on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// The first blank cell in reading order.
    FirstBlank,
    /// The blank cell with the fewest candidates.
    FewestCandidates,
    /// The constraint with the fewest options, of a cell or of a unit.
    FewestOptions,
}

/// What a search does after it writes a digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inference {
    /// It keeps no candidates.
    None,
    /// It strikes the digit from the candidates of the cell's peers.
    ForwardChecking,
    /// It strikes the digit, and places the singles that this leaves.
    Singles,
}
