//! Where puzzles come from: files, standard input and arguments.

mod chunks;
mod single;
mod source;

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::PathBuf;

use ninefold_formats::{Options, Record};

pub(super) use self::chunks::{Chunks, Part, Supply};
pub(crate) use self::single::{Puzzle, PuzzleArgs};
use self::source::Source;
pub(crate) use self::source::shield_puzzle;
use super::problems::{Log, Problems};
use super::{Exit, console, parse_blank};

/// Any number of inputs.
#[derive(Clone, Debug, clap::Args)]
pub(crate) struct InputArgs {
    /// Files in any layout, puzzles, or - for standard input [default: -]
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    inputs: Vec<OsString>,

    #[command(flatten)]
    layout: LayoutArgs,
}

#[derive(Clone, Debug, clap::Args)]
struct LayoutArgs {
    /// The column with the puzzles: a name, a number from 1, or a JSON path such as meta.grid
    #[arg(long, value_name = "NAME", display_order = 800)]
    puzzle_column: Option<String>,

    /// A symbol to read as a blank, beside . 0 _ - * x, and to write in lines, grids and columns
    #[arg(long, value_name = "CHAR", default_value_t = '.', value_parser = parse_blank)]
    #[arg(display_order = 801)]
    blank: char,

    #[arg(skip)]
    solution_column: Option<String>,

    #[arg(skip)]
    wants_answers: bool,
}

impl LayoutArgs {
    fn options(&self) -> Options {
        let mut options = Options::new().blank(self.blank);
        if let Some(name) = &self.puzzle_column {
            options = options.puzzle_column(name);
        }
        if let Some(name) = &self.solution_column {
            options = options.solution_column(name);
        }
        if self.wants_answers { options.strict_answers() } else { options }
    }
}

impl InputArgs {
    pub(crate) fn blank(&self) -> char {
        self.layout.blank
    }

    /// Other inputs, to be read with the same flags.
    pub(crate) fn with_inputs(&self, inputs: impl IntoIterator<Item: Into<OsString>>) -> InputArgs {
        InputArgs {
            inputs: inputs.into_iter().map(Into::into).collect(),
            layout: self.layout.clone(),
        }
    }

    /// Says which column has the stored answers, if the user has named it.
    pub(crate) fn find_answers_in(&mut self, column: Option<String>) {
        self.layout.solution_column = column;
    }

    /// The same, where a doubt about the column must stop the command.
    pub(crate) fn want_answers(&mut self, column: Option<String>) {
        self.find_answers_in(column);
        self.layout.wants_answers = true;
    }

    /// The files that output must not overwrite, with `-` for standard input.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.sources().iter().filter_map(Source::path).collect()
    }

    /// Calls `each` with every readable puzzle in turn, until it breaks, and reports the rest.
    pub(crate) fn for_each(&self, mut each: impl FnMut(Puzzle, Record) -> ControlFlow<()>) -> Exit {
        let (mut exit, mut log) = (Exit::Success, Log::default());
        let supply = Supply::new();
        supply.expect_quick_work();
        let _ = Chunks::new(self, supply).try_for_each(|part| {
            let Ok(mut part) = part.map_err(console::error) else {
                exit = Exit::Trouble;
                return ControlFlow::Continue(());
            };
            let mut problems = Problems::default();
            let flow = part.chunk.parse().records().try_for_each(|record| match record.puzzle() {
                Ok(grid) => each(Puzzle::new(*grid, record, &part.source), record),
                Err(fault) => {
                    problems.unreadable(&part.source, fault);
                    exit = exit.max(Exit::Failure);
                    ControlFlow::Continue(())
                }
            });
            log.show(&problems);
            flow
        });
        log.show_totals();
        exit
    }

    /// The size of all the inputs together, if it is known.
    pub(super) fn bytes(&self) -> Option<u64> {
        self.sources().iter().map(Source::bytes).sum()
    }

    /// Whether someone will be typing the input.
    pub(super) fn is_typed(&self) -> bool {
        self.sources().iter().any(Source::is_terminal)
    }

    fn sources(&self) -> Vec<Source> {
        match self.inputs.as_slice() {
            [] => vec![Source::Stdin],
            inputs => {
                inputs.iter().map(|input| Source::from_argument(input, self.blank())).collect()
            }
        }
    }
}
