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
mod run;
mod shape;
mod single;

pub(crate) use args::{AnswerArgs, Threads, one_of, parse_blank, parse_positive, strategy_parser};
pub(crate) use batch::{BatchArgs, NotesArgs, passing};
pub(crate) use exit::Exit;
pub(crate) use input::{InputArgs, shield_puzzle};
pub(crate) use messages::Conclude;
pub(crate) use ninefold_operations::records::{Policy, Reply, Totals, Unreadable};
pub(crate) use output::{
    Destination, FormatArgs, GuardArgs, Output, OutputArgs, TextFormat, named_as, page_parser,
};
pub(crate) use progress::Progress;
pub(crate) use run::Run;
pub(crate) use shape::ShapeArgs;
pub(crate) use single::{Puzzle, whose};
