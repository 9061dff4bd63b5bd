//! Constraint propagation and search for Sudoku, written to be read.
//!
//! It keeps the names of *Constraint Satisfaction Problems* in Russell and Norvig's *Artificial
//! Intelligence: A Modern Approach*, so that the two can be held side by side.
//!
//! # The algorithm
//!
//! The *variables* are the cells. A variable's *domain* is its candidates: the digits that no peer
//! holds. Assigning a digit prunes it from the domains of the cell's peers, and that may force more:
//!
//! - A **naked single** is a cell with one candidate left.
//! - A **hidden single** is a digit with one place left in a row, column or box.
//!
//! Following these until nothing changes is *propagation*. Only then does the search guess.
//!
//! ```text
//! backtrack:
//!     if every variable is assigned, report a solution
//!     select an unassigned variable
//!     for each value in its domain:
//!         assign it
//!         draw inferences
//!         if they did not fail, backtrack
//!         take back the value and the inferences
//! ```
//!
//! Two lines leave room for choice, and the choices are the two parameters of a [`Propagate`]:
//!
//! | [`Order`] | [`Inference`] | Strategy |
//! |---|---|---|
//! | `Reading` | `ForwardChecking` | `forward-checking` |
//! | `MinimumRemainingValues` | `ForwardChecking` | `mrv` |
//! | `MinimumRemainingValues` | `NakedSingles` | `propagate`, or `ac3` |
//! | `MinimumRemainingValues` | `HiddenSingles` | `propagate-hidden` |
//!
//! Peter Norvig's essay *Solving Every Sudoku Puzzle* made the last of these well known.
//!
//! # What it saves
//!
//! Only what the search tries is a node. Naive backtracking needs 69 million for this puzzle; naked
//! singles cut that to thousands, and with hidden singles there is nothing left to guess.
//!
//! ```
//! use ninefold_core::{Grid, Limits, Solver};
//! use ninefold_propagate::Propagate;
//!
//! let puzzle: Grid =
//!     "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9".parse()?;
//! let naked = Propagate::new().solve(&puzzle, Limits::UNIQUE);
//! let hidden = Propagate::with_hidden_singles().solve(&puzzle, Limits::UNIQUE);
//! assert_eq!(naked.solution(), hidden.solution());
//! assert!((1_000..100_000).contains(&naked.nodes()));
//! assert_eq!(hidden.nodes(), 0);
//! # Ok::<(), ninefold_core::BoardError>(())
//! ```
//!
//! Read `search.rs` first, and then `inference.rs`.

mod inference;
mod search;

/// A backtracking search that draws inferences after each assignment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Propagate {
    order: Order,
    inference: Inference,
}

/// Which variable is assigned next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Order {
    /// The first blank cell in reading order.
    Reading,
    /// The first of the cells with the fewest values left. It is the likeliest to fail soon.
    #[default]
    MinimumRemainingValues,
}

/// What is deduced after each assignment. Each kind does all that the one before it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Inference {
    /// The value leaves the domain of each peer. An empty domain is a failure.
    ForwardChecking,
    /// A cell with one value left takes it. That keeps the arcs between peers consistent, as AC-3
    /// does: when two cells must differ, a value lacks support just if it is the other's last.
    #[default]
    NakedSingles,
    /// A digit that has one place left in a unit is put there. No single arc shows that.
    HiddenSingles,
}

impl Propagate {
    /// Minimum remaining values, and naked singles.
    pub const fn new() -> Propagate {
        Propagate::with(Order::MinimumRemainingValues, Inference::NakedSingles)
    }

    /// The same with hidden singles too: more work at each node, and far fewer nodes.
    pub const fn with_hidden_singles() -> Propagate {
        Propagate::with(Order::MinimumRemainingValues, Inference::HiddenSingles)
    }

    /// The search with these two choices.
    pub const fn with(order: Order, inference: Inference) -> Propagate {
        Propagate { order, inference }
    }
}
