use super::Need;
use crate::{Cell, Digit, Unit};

/// One thing that a search does.
///
/// Applying each [`Place`](Event::Place) and [`Undo`](Event::Undo) to the puzzle gives the search's
/// own board at every moment. What the clues rule out is settled before the first event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The search picks a need, and will try each way to meet it.
    Choose {
        /// What it will branch on.
        need: Need,
        /// How many ways there are: at least one.
        options: usize,
    },
    /// A digit is written into a blank cell.
    Place {
        /// The cell.
        cell: Cell,
        /// The digit.
        digit: Digit,
        /// Why.
        reason: Reason,
    },
    /// The latest placement still standing is taken back, and the candidates it eliminated return.
    Undo {
        /// The cell, which is blank again.
        cell: Cell,
        /// The digit that it held.
        digit: Digit,
    },
    /// A blank cell loses a candidate.
    Eliminate {
        /// The cell.
        cell: Cell,
        /// The candidate.
        digit: Digit,
        /// The cell whose new digit rules it out.
        by: Cell,
    },
    /// A need is set aside, and with it every placement that would meet it.
    Cover(Need),
    /// The latest need still covered returns.
    Uncover(Need),
    /// No way is left to meet this need, so the search must turn back.
    DeadEnd(Need),
    /// The board is full.
    Solution,
}

/// Why a digit is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// It is one of several ways to meet the chosen need.
    Guess,
    /// It is the only way to meet the chosen need.
    OnlyOption,
    /// Propagation left the cell no other candidate.
    NakedSingle,
    /// Propagation left the digit no other place in this unit.
    HiddenSingle(Unit),
}

impl Reason {
    /// The reason for trying one of `options` ways to meet the chosen need.
    pub const fn one_of(options: usize) -> Reason {
        if options == 1 { Reason::OnlyOption } else { Reason::Guess }
    }

    /// Whether the placement is a *node*: one that search made, and not propagation.
    #[inline]
    pub const fn is_node(self) -> bool {
        matches!(self, Reason::Guess | Reason::OnlyOption)
    }
}
