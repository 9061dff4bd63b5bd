//! Where puzzles come from: files, standard input and arguments.

mod origin;

use std::ffi::OsString;
use std::path::PathBuf;

use ninefold_core::{Rule, Symbols};
use ninefold_formats::{Chunk, Encoding, Options, Source};
use ninefold_operations::records::reading;

pub(crate) use self::origin::shield_puzzle;
pub(super) use self::origin::{Origin, check_path};
use super::args::{ShapeArgs, Threads, parse_blank};
use super::exit;

/// Under its own name, clap does not take it for several values.
type RuleList = Vec<Rule>;

/// Any number of inputs, and what the reader cannot work out for itself.
#[derive(Clone, Debug, clap::Args)]
pub(crate) struct InputArgs {
    /// Files in any layout, folders, puzzles, or - for standard input [default: -]
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::AnyPath)]
    pub(crate) inputs: Vec<OsString>,

    /// The column with the puzzles: a name, a number from 1, or a JSON path such as meta.grid
    #[arg(long, value_name = "NAME", display_order = 799)]
    puzzle_column: Option<String>,

    /// The column with the answers, named in the same way [default: solution, answer or the like]
    #[arg(long, value_name = "NAME", display_order = 800)]
    solution_column: Option<String>,

    /// A symbol to read as a blank, beside . 0 _ - * x, and to write [default: . or a field's own]
    #[arg(long, value_name = "CHAR", value_parser = parse_blank_or_space, display_order = 801)]
    blank: Option<char>,

    #[command(flatten)]
    shape: ShapeArgs,

    /// The symbols for the digits, from the smallest, such as 0123456789ABCDEF
    #[arg(long, value_name = "LIST", display_order = 804)]
    pub(crate) symbols: Option<Symbols>,

    /// Rules to add to every puzzle: diagonal, windoku, anti-knight or anti-king, with commas between
    #[arg(long, value_name = "LIST", value_parser = Rule::listed, display_order = 804)]
    rules: Vec<RuleList>,

    /// Take the pencil marks of a grid as givens, as those on a line of 729 always are
    #[arg(long, display_order = 805)]
    marks: bool,

    /// The encoding of text with no byte order mark, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "LABEL", display_order = 805)]
    encoding: Option<Encoding>,

    #[command(flatten)]
    pub(crate) threads: Threads,

    /// The reader's options that only some commands have flags for.
    #[arg(skip = reading())]
    pub(crate) options: Options,
}

fn parse_blank_or_space(text: &str) -> Result<char, &'static str> {
    if text == " " { Ok(' ') } else { parse_blank(text) }
}

impl InputArgs {
    /// The blank to write. Spaces can be read, but would not read back from a line.
    pub(crate) fn blank(&self) -> Option<char> {
        self.blank.map(|blank| if blank == ' ' { '.' } else { blank })
    }

    /// Whether results should say which input they are from. Arguments alone have no names.
    pub(crate) fn are_several(&self) -> bool {
        self.origins().len() > 1 && !self.paths().is_empty()
    }

    /// Other inputs, to be read with the same flags.
    pub(crate) fn with_inputs(&self, inputs: impl IntoIterator<Item: Into<OsString>>) -> InputArgs {
        InputArgs { inputs: inputs.into_iter().map(Into::into).collect(), ..self.clone() }
    }

    /// Each input by itself, and each file of a folder.
    pub(crate) fn one_by_one(&self) -> Vec<InputArgs> {
        let flags = self.with_inputs(["-"]);
        self.origins().iter().map(|origin| flags.with_inputs([&origin.argument])).collect()
    }

    /// The files that output must not overwrite, with `-` for standard input.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.origins().iter().filter_map(Origin::path).collect()
    }

    /// Whether there is just one record, as far as can be seen without waiting for a second.
    pub(crate) fn has_one_record(&self) -> bool {
        let is_one = |source: &mut dyn Source| {
            let (mut chunk, mut seen) = (Chunk::default(), 0);
            while seen < 2 && source.read(&mut chunk, 1 << 14).is_ok_and(|has_more| has_more) {
                seen += chunk.parse().records().len();
            }
            seen == 1
        };
        matches!(&self.origins()[..], [it] if it.is_terminal() || it.preview(is_one) == Some(true))
    }

    /// Whether someone will be typing the input.
    pub(crate) fn is_typed(&self) -> bool {
        self.origins().iter().any(Origin::is_terminal)
    }

    /// Flags that contradict each other end the process, as a wrong call does.
    pub(super) fn origins(&self) -> Vec<Origin> {
        let options = Options {
            blank: self.blank.or(Some('.')),
            encoding: self.encoding.unwrap_or_default(),
            puzzle_column: self.puzzle_column.clone(),
            solution_column: self.solution_column.clone(),
            shape: self.shape.shape(false).unwrap_or_else(|error| exit::abort(error)),
            symbols: self.symbols,
            rules: self.rules.concat(),
            marks_as_givens: self.marks,
            ..self.options.clone()
        };
        match self.inputs.as_slice() {
            [] => Origin::all("-".as_ref(), &options),
            inputs => inputs.iter().flat_map(|input| Origin::all(input, &options)).collect(),
        }
    }
}
