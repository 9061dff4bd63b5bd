//! Exit statuses, and ending early.

use std::io;

use ninefold_operations::records::{Severity, Totals};

use super::{console, interrupt};

/// How a command ended. The worst of several is their `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    /// Every record got its answer.
    #[default]
    Success = 0,
    /// Some record did not, or the answer is no.
    Failure = 1,
    /// A wrong call, or input or output that failed.
    Trouble = 2,
}

impl Exit {
    /// That of a run.
    pub(crate) fn of(totals: &Totals) -> Exit {
        match (totals.remarks(Severity::Fatal), totals.has_failure) {
            (0, false) => Exit::Success,
            (0, true) => Exit::Failure,
            _ => Exit::Trouble,
        }
    }
}

/// Shows the error that ended a command. A closed pipe only means that its reader has had enough.
pub(crate) fn report(error: &anyhow::Error) -> Exit {
    if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
        return Exit::Success;
    }
    console::error(format_args!("{error:#}"));
    Exit::Trouble
}

/// Ends the process now, without waiting for workers that are deep in a search or blocked on input.
pub(crate) fn abort(error: impl Into<anyhow::Error>) -> ! {
    interrupt::leave(report(&error.into()) as i32)
}
