//! What every command shares.
//!
//! A command that maps puzzles to output starts a [`Run`], and supplies the function in the middle.
//! Others put the parts together themselves: [`InputArgs`] to read, [`Output`]
//! to write, and [`console`] and [`Progress`] to talk to the user.

mod args;
mod batch;
pub(crate) mod console;
pub(crate) mod exit;
mod input;
pub(crate) mod interrupt;
mod messages;
mod output;
mod progress;
mod prose;
mod run;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use args::{ShapeArgs, Threads, one_of, parse_blank, parse_positive, strategy_parser};
pub(crate) use batch::{BatchArgs, passing};
pub(crate) use exit::Exit;
pub(crate) use input::{InputArgs, shield_puzzle};
pub(crate) use messages::by_label;
pub(crate) use ninefold_operations::records::{Policy, Reply, Totals, Unreadable};
pub(crate) use output::{Destination, Output, OutputArgs, RowArgs, named_as};
pub(crate) use progress::Progress;
pub(crate) use prose::{MOST_PUZZLES_ON_A_PAGE, ProseArgs, Style, place};
pub(crate) use run::Run;

/// Tidying up must go on even if another thread has panicked.
pub(crate) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
