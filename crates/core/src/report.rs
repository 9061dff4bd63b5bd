use std::fmt;

use crate::{Clash, Solution};

/// What a search found, what it cost and why it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    first: Option<Solution>,
    count: u64,
    nodes: u64,
    end: End,
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum End {
    /// Nothing was left to try, so the count is exact.
    Exhausted,
    /// It had as many solutions as were wanted. There may be more.
    Enough,
    /// The node budget ran out.
    GaveUp,
    /// Two clues clash, so there was no search.
    Invalid(Clash),
}

/// The verdict on a puzzle. It displays as the word that the command line prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It has exactly one solution.
    Unique,
    /// It has a solution, and no second one was sought.
    Solved,
    /// It has at least two solutions.
    Multiple,
    /// The clues do not clash, but nothing completes them.
    Unsolvable,
    /// Two clues clash.
    Invalid,
    /// The node budget ran out, whatever had been found.
    GaveUp,
}

impl Report {
    /// The report of a search that found `count` solutions, starting with `first`, in `nodes` nodes.
    #[inline]
    pub const fn new(first: Option<Solution>, count: u64, nodes: u64, end: End) -> Report {
        Report { first, count, nodes, end }
    }

    /// The report for a grid whose clues clash.
    pub const fn invalid(clash: Clash) -> Report {
        Report::new(None, 0, 0, End::Invalid(clash))
    }

    /// The first solution found. [`Report::status`] says whether it is the only one.
    #[inline]
    pub const fn solution(&self) -> Option<&Solution> {
        self.first.as_ref()
    }

    /// How many solutions were found.
    #[inline]
    pub const fn count(&self) -> u64 {
        self.count
    }

    /// How many digits the search wrote into cells.
    #[inline]
    pub const fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Why the search ended.
    #[inline]
    pub const fn end(&self) -> End {
        self.end
    }

    /// The verdict on the puzzle.
    #[inline]
    pub const fn status(&self) -> Status {
        match (self.end, self.count) {
            (End::Invalid(_), _) => Status::Invalid,
            (End::GaveUp, _) => Status::GaveUp,
            (_, 0) => Status::Unsolvable,
            (End::Exhausted, 1) => Status::Unique,
            (End::Enough, 1) => Status::Solved,
            _ => Status::Multiple,
        }
    }
}

impl Status {
    /// The word for it, such as `unique` or `gave-up`.
    #[inline]
    pub const fn name(self) -> &'static str {
        match self {
            Status::Unique => "unique",
            Status::Solved => "solved",
            Status::Multiple => "multiple",
            Status::Unsolvable => "unsolvable",
            Status::Invalid => "invalid",
            Status::GaveUp => "gave-up",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
