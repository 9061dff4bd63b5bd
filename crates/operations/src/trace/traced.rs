use ninefold_core::Status;
use ninefold_core::search::Event;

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
    pub(super) fn add(&mut self, event: Event) {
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
