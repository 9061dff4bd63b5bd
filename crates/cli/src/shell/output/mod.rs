//! Where results go, and in what format.

mod args;
mod replacement;
mod rows;
mod stream;
mod target;

pub(crate) use self::args::{OutputArgs, TextFormat, named_as, page_parser};
pub(super) use self::replacement::Replacement;
pub(crate) use self::rows::{Destination, FormatArgs, GuardArgs};
pub(crate) use self::stream::Output;
