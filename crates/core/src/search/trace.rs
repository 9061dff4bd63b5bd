//! What passes from the crate that runs a traced search to the crate that tells its story.
//!
//! Neither depends on the other. This is for Ninefold's own crates, and may change in any version.

use super::Event;
use crate::{Grid, Status};

/// A search that is ready to be watched.
pub trait Traced {
    /// How it searches.
    fn method(&self) -> Method;

    /// What it searches.
    fn puzzle(&self) -> &Grid;

    /// At how many solutions it stops.
    fn max_solutions(&self) -> u64;

    /// At how many events it is cut short.
    fn max_events(&self) -> u64;

    /// Runs the search anew, and hands each event to `each`.
    ///
    /// # Errors
    ///
    /// `each` fails, which ends the search at once.
    fn run<E>(&self, each: impl FnMut(Event) -> Result<(), E>) -> Result<Outcome, E>;
}

/// What has to be known of an algorithm to explain its events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Method {
    /// The name of the strategy, such as `dlx`.
    pub name: &'static str,
    /// Its name as a heading.
    pub title: &'static str,
    /// The idea, in a sentence.
    pub plan: &'static str,
    /// What it branches on.
    pub choice: Choice,
    /// What it works out between choices.
    pub inference: Inference,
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

/// How a trace ended, and what it held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The name of the strategy.
    pub strategy: &'static str,
    /// The verdict on the puzzle: [`Status::GaveUp`] if the trace was cut short.
    pub status: Status,
    /// Whether nothing was left to try.
    pub exhausted: bool,
    /// The events of the trace, which may be fewer than those of the search.
    pub counts: Counts,
}

impl Outcome {
    /// Whether the search had more events than the trace may hold.
    pub fn is_cut_short(&self) -> bool {
        self.status == Status::GaveUp
    }
}

/// A tally of events.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    pub fn add(&mut self, event: Event) {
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
