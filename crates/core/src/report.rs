use crate::{Clash, Defect, Solution};

/// What a search found, what it cost and why it ended. `S` is the form of its solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report<S = Solution> {
    first: Option<S>,
    count: u64,
    nodes: u64,
    end: End,
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

named_enum! {
    /// The verdict on a puzzle. Its name is the word that the command line prints.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Status {
        /// It has exactly one solution.
        Unique = "unique",
        /// It has a solution, and no second one was sought.
        Solved = "solved",
        /// It has at least two solutions.
        Multiple = "multiple",
        /// The clues do not clash, but nothing completes them.
        Unsolvable = "unsolvable",
        /// Two clues clash.
        Invalid = "invalid",
        /// The node budget ran out, whatever had been found.
        GaveUp = "gave-up",
    }
}

impl<S> Report<S> {
    /// The report of a search that found `count` solutions, starting with `first`, in `nodes` nodes.
    pub const fn new(first: Option<S>, count: u64, nodes: u64, end: End) -> Report<S> {
        Report { first, count, nodes, end }
    }

    /// The report for a puzzle whose clues clash.
    pub const fn invalid(clash: Clash) -> Report<S> {
        Report::new(None, 0, 0, End::Invalid(clash))
    }

    /// The first solution found. [`Report::status`] says whether it is the only one.
    #[inline]
    pub const fn solution(&self) -> Option<&S> {
        self.first.as_ref()
    }

    /// The first solution found, unless the search gave up.
    #[inline]
    pub fn answer(&self) -> Option<&S> {
        self.solution().filter(|_| self.end != End::GaveUp)
    }

    /// The solution, if the search has proved it unique.
    ///
    /// # Errors
    ///
    /// It has not.
    pub fn into_only_solution(self) -> Result<S, Defect> {
        self.defect().map_or_else(|| self.first.ok_or(Defect::GaveUp), Err)
    }

    /// The same report, with its solution in another form.
    #[inline(always)]
    pub fn map<T>(self, convert: impl FnOnce(S) -> T) -> Report<T> {
        Report::new(self.first.map(convert), self.count, self.nodes, self.end)
    }

    /// How many solutions were found.
    pub const fn count(&self) -> u64 {
        self.count
    }

    /// How many digits the search wrote into cells.
    pub const fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Why the search ended.
    pub const fn end(&self) -> End {
        self.end
    }

    /// Whether there is no solution beyond those counted.
    #[inline]
    pub const fn is_exact(&self) -> bool {
        matches!(self.end, End::Exhausted | End::Invalid(_))
    }

    /// The rule that the clues break, if that is why there was no search.
    #[inline]
    pub const fn clash(&self) -> Option<Clash> {
        if let End::Invalid(clash) = self.end { Some(clash) } else { None }
    }

    /// What keeps the puzzle from being known to have exactly one solution.
    #[inline]
    pub fn defect(&self) -> Option<Defect> {
        match self.status() {
            Status::Unique => None,
            Status::Multiple => Some(Defect::Multiple(None)),
            Status::Unsolvable => Some(Defect::Unsolvable),
            _ => Some(self.clash().map_or(Defect::GaveUp, Defect::Invalid)),
        }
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
