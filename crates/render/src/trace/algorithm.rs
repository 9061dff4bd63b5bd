use std::fmt;

use ninefold_backtrack::Backtrack;
use ninefold_core::search::{Observer, run};
use ninefold_core::{Grid, Limits, Report};
use ninefold_dlx::Dlx;
use ninefold_propagate::Propagate;

/// A strategy that can be traced. It displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Naive backtracking.
    Backtrack,
    /// Propagation of naked singles.
    Propagate,
    /// Propagation of naked and hidden singles.
    PropagateHidden,
    /// Dancing Links.
    Dlx,
}

impl Algorithm {
    /// Every algorithm, from the simplest.
    pub const ALL: &[Algorithm] =
        &[Algorithm::Backtrack, Algorithm::Propagate, Algorithm::PropagateHidden, Algorithm::Dlx];

    /// The name of the strategy, such as `dlx`.
    pub const fn name(self) -> &'static str {
        match self {
            Algorithm::Backtrack => "backtrack",
            Algorithm::Propagate => "propagate",
            Algorithm::PropagateHidden => "propagate-hidden",
            Algorithm::Dlx => "dlx",
        }
    }

    pub(super) const fn title(self) -> &'static str {
        match self {
            Algorithm::Backtrack => "Backtracking",
            Algorithm::Propagate => "Propagation",
            Algorithm::PropagateHidden => "Propagation with hidden singles",
            Algorithm::Dlx => "Dancing Links",
        }
    }

    /// The idea in a sentence, to open the story.
    pub(super) const fn plan(self) -> &'static str {
        match self {
            Algorithm::Backtrack => {
                "Fill the blanks in reading order, and turn back when no digit fits."
            }
            Algorithm::Propagate => {
                "Fill each cell that has one candidate left, and guess only when none has."
            }
            Algorithm::PropagateHidden => {
                "Place every naked and hidden single, and guess only when none is left."
            }
            Algorithm::Dlx => {
                "Meet each of 324 constraints once, always taking the one with the fewest options."
            }
        }
    }

    pub(super) fn run(self, puzzle: &Grid, limits: Limits, observer: &mut impl Observer) -> Report {
        match self {
            Algorithm::Backtrack => run(&mut Backtrack::new(), puzzle, limits, observer),
            Algorithm::Propagate => run(&mut Propagate::new(), puzzle, limits, observer),
            Algorithm::PropagateHidden => {
                run(&mut Propagate::with_hidden_singles(), puzzle, limits, observer)
            }
            Algorithm::Dlx => run(&mut Dlx::new(), puzzle, limits, observer),
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
