//! Input for the commands that take one puzzle.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use ninefold_core::{AnyGrid, Symbols};
use ninefold_formats::{Marks, Record};
use ninefold_operations::Sheet;
use ninefold_operations::records::{Policy, Reply};

use super::console;
use super::exit::Exit;
use super::input::{InputArgs, LayoutArgs};

/// A readable puzzle, and where it stood.
#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    pub(crate) grid: AnyGrid,
    pub(crate) marks: Option<Box<Marks>>,
    pub(crate) symbols: Symbols,
    pub(crate) source: Arc<str>,
    pub(crate) line: u64,
}

impl Puzzle {
    fn new(reply: &Reply) -> Puzzle {
        let marks = reply.record().marks().copied().map(Box::new);
        Puzzle {
            grid: reply.puzzle().into(),
            marks,
            symbols: *reply.record().symbols(),
            source: Arc::clone(reply.source()),
            line: reply.line(),
        }
    }

    pub(crate) fn sheet(&self) -> Sheet<'_> {
        (self.grid.as_ref(), self.marks.as_deref().map(|marks| &marks[..]))
    }

    /// Says why the puzzle gets no answer.
    pub(crate) fn fail(&self, reason: impl Display) -> Exit {
        console::error(format_args!("{}:{}: {reason}", self.source, self.line));
        Exit::Failure
    }
}

impl InputArgs {
    /// Calls `each` with every readable puzzle in turn, until it breaks, and reports the rest.
    pub(crate) fn for_each(
        &self,
        mut each: impl FnMut(Puzzle, Record) -> ControlFlow<()> + Send,
    ) -> Exit {
        self.for_each_reply(Policy { uses_marks: true, ..Policy::PUZZLES }, |reply| {
            if each(Puzzle::new(reply), reply.record()).is_break() {
                reply.stop();
            }
        })
    }
}

/// One input with one puzzle.
#[derive(Debug, clap::Args)]
pub(crate) struct PuzzleArgs {
    /// A puzzle, a file with one in any layout, or - for standard input [default: -]
    #[arg(value_name = "PUZZLE", value_hint = clap::ValueHint::FilePath)]
    puzzle: Option<OsString>,

    #[command(flatten)]
    layout: LayoutArgs,
}

impl PuzzleArgs {
    /// The file that output must not overwrite.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.input(self.puzzle.as_deref()).paths()
    }

    /// The puzzle. An error has already been shown, and is the status to end with.
    pub(crate) fn read(&self) -> Result<Puzzle, Exit> {
        read_one(&self.input(self.puzzle.as_deref()))
    }

    /// The grid in another argument, read with the same flags, and in the symbols of `puzzle`.
    pub(crate) fn read_other(&self, argument: &OsStr, puzzle: &Puzzle) -> Result<Puzzle, Exit> {
        let mut input = self.input(Some(argument));
        // A full grid does not show whether its 0 is a digit.
        input.layout.symbols =
            Some(puzzle.symbols).filter(|&it| it != Symbols::USUAL).or(input.layout.symbols);
        // With no grid here, the first puzzle goes unanswered.
        read_one(&input).map_err(|exit| exit.max(Exit::Failure))
    }

    fn input(&self, argument: Option<&OsStr>) -> InputArgs {
        InputArgs { inputs: argument.iter().map(Into::into).collect(), layout: self.layout.clone() }
    }
}

fn read_one(input: &InputArgs) -> Result<Puzzle, Exit> {
    let wanted = if input.is_typed() { 1 } else { 2 };
    let mut puzzles = Vec::new();
    let exit = input.for_each(|puzzle, _| {
        puzzles.push(puzzle);
        if puzzles.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    match puzzles.as_slice() {
        _ if exit != Exit::Success => Err(exit),
        [] => Err(Exit::Success),
        [only] => Ok(only.clone()),
        [first, ..] => {
            let Puzzle { source, line, .. } = first;
            console::warning(format_args!(
                "{source} has several puzzles; using the one on line {line}"
            ));
            Ok(first.clone())
        }
    }
}
