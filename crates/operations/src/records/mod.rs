//! The loop over the records of a file, which the command, Python and the browser all run.
//!
//! A [`Work`] takes one batch through an operation, and lets the caller fill in a [`Reply`] for each
//! puzzle. It answers the unreadable records itself. What it makes goes to a [`Ledger`], which
//! writes the rows and keeps the [`Totals`]. Nothing here starts a thread: the runner puts its
//! pipeline between the two, and the browser joins them directly.

mod change;
mod ledger;
mod reply;
mod solutions;
mod work;

use std::fmt::Display;

use ninefold_core::{GridRef, Limits};
use ninefold_formats::{Advice, Options};

pub use self::ledger::{Ledger, Piece, Remark, Severity, Totals};
pub use self::reply::Reply;
pub use self::work::{Post, Work};
use crate::Workspace;

/// The options that every front end starts from. A grid of candidates whose digits alone have
/// several solutions has its marks as givens.
pub fn reading() -> Options {
    let solve = |puzzle: GridRef<'_>| {
        let solved =
            Workspace::default().fastest().solve(puzzle, Limits::UNIQUE.with_max_nodes(1 << 20));
        (solved.status(), solved.solution().map(Into::into))
    };
    Options { solve: Some(solve), ..Options::default() }
}

/// What the loop does on its caller's behalf.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// What becomes of an unreadable record.
    pub unreadable: Unreadable,
    /// Whether an [operation](Work::operate) gets the stored answers.
    pub uses_answers: bool,
    /// Whether the work starts from pencil marks.
    pub uses_marks: bool,
    /// Whether a record takes many lines of the `line` format, so that a blank one comes between.
    pub has_paragraphs: bool,
    /// Whether no classic puzzle can take long, so that batches need not start small.
    pub is_quick: bool,
    /// Whether the replies to an [operation](Work::operate) wait for those of all earlier batches.
    pub is_ordered: bool,
    /// The limits, if the work is to solve with the fastest strategy, which [bare lines](Piece::solving) can skip.
    pub solves: Option<Limits>,
    /// How many errors are put into words, and how many warnings. The rest are counted.
    pub remarks: u64,
    /// Adds to a message the flag, argument or control that follows the reader's advice.
    pub advised: fn(&dyn Display, Option<Advice>) -> String,
}

impl Policy {
    /// For work that passes records on, or writes nothing.
    pub const PUZZLES: Policy = Policy {
        unreadable: Unreadable::Reported,
        uses_answers: false,
        uses_marks: false,
        has_paragraphs: false,
        is_quick: false,
        is_ordered: false,
        solves: None,
        remarks: 10,
        advised: |text, _| text.to_string(),
    };

    /// For work that has a result for every record.
    pub const RESULTS: Policy = Policy { unreadable: Unreadable::Kept, ..Policy::PUZZLES };
}

/// What becomes of an unreadable record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// It gets a remark.
    Reported,
    /// It gets a remark, and its place in the first output.
    Kept,
    /// It gets its place in the first output, where what is wrong with it is the result.
    Listed,
}
