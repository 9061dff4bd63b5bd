//! Input for the commands that take one puzzle at a time.

use std::ffi::OsStr;
use std::fmt::Display;
use std::ops::ControlFlow;
use std::sync::Arc;

use ninefold_core::{AnyGrid, Symbols};
use ninefold_formats::Marks;
use ninefold_operations::Sheet;
use ninefold_operations::records::{Policy, Reply};

use super::console;
use super::exit::Exit;
use super::input::InputArgs;

/// A readable puzzle, and where it stood.
#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    pub(crate) grid: AnyGrid,
    pub(crate) marks: Option<Box<Marks>>,
    pub(crate) symbols: Symbols,
    pub(crate) source: Arc<str>,
    pub(crate) line: u64,
    /// What goes with its results in JSON: see [`whose`].
    pub(crate) whose: String,
}

/// The record's `id`, and its file if that is wanted, as members of an object, each after a comma.
pub(crate) fn whose(reply: &Reply, with_file: bool) -> String {
    let file = with_file.then(|| serde_json::json!(**reply.source()).to_string());
    let members = [("id", reply.record().json("id")), ("file", file)].into_iter();
    members.filter_map(|(key, value)| Some(format!(",\"{key}\":{}", value?))).collect()
}

impl Puzzle {
    fn new(reply: &Reply, with_file: bool) -> Puzzle {
        let marks = reply.record().marks().copied().map(Box::new);
        Puzzle {
            grid: reply.puzzle().into(),
            marks,
            symbols: *reply.record().symbols(),
            source: Arc::clone(reply.source()),
            line: reply.line(),
            whose: whose(reply, with_file),
        }
    }

    pub(crate) fn sheet(&self) -> Sheet<'_> {
        (self.grid.as_ref(), self.marks.as_deref().map(|marks| &marks[..]))
    }

    /// Where it stood, as in `puzzles.txt:3`.
    pub(crate) fn name(&self) -> String {
        format!("{}:{}", self.source, self.line)
    }

    /// Says why the puzzle gets no answer.
    pub(crate) fn fail(&self, reason: impl Display) -> Exit {
        console::error(format_args!("{}: {reason}", self.name()));
        Exit::Failure
    }
}

impl InputArgs {
    /// Calls `each` with every readable puzzle in turn, until it breaks, and reports the rest.
    pub(crate) fn for_each(&self, mut each: impl FnMut(Puzzle) -> ControlFlow<()> + Send) -> Exit {
        let are_several = self.are_several();
        self.for_each_reply(Policy { uses_marks: true, ..Policy::PUZZLES }, |reply| {
            if each(Puzzle::new(reply, are_several)).is_break() {
                reply.stop();
            }
        })
    }

    /// The one grid in `argument`, read with the same flags, and in the symbols of `puzzle`. An
    /// error has already been shown, and is the status to end with.
    pub(crate) fn other_grid(&self, argument: &OsStr, puzzle: &Puzzle) -> Result<Puzzle, Exit> {
        let (mut input, mut grids) = (self.with_inputs([argument]), Vec::new());
        // A full grid does not show whether its 0 is a digit.
        input.layout.symbols =
            Some(puzzle.symbols).filter(|&it| it != Symbols::USUAL).or(input.layout.symbols);
        let wanted = if input.is_typed() { 1 } else { 2 };
        let exit = input.for_each(|grid| {
            grids.push(grid);
            if grids.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        match (exit, &grids[..]) {
            (Exit::Success, [grid]) => Ok(grid.clone()),
            (_, [_, second]) => Err(second
                .fail("--progress takes one grid, and this is a second")
                .max(Exit::Trouble)),
            _ => Err(exit.max(Exit::Failure)),
        }
    }
}
