//! The flags that tell the reader what it cannot work out for itself.

use ninefold_core::{Rule, Symbols};
use ninefold_formats::{Encoding, Options};
use ninefold_operations::records::reading;

use crate::shell::args::parse_blank;
use crate::shell::exit;
use crate::shell::shape::ShapeArgs;

/// Under its own name, clap does not take it for several values.
type RuleList = Vec<Rule>;

#[derive(Clone, Debug, clap::Args)]
pub(in crate::shell) struct LayoutArgs {
    /// The column with the puzzles: a name, a number from 1, or a JSON path such as meta.grid
    #[arg(long, value_name = "NAME", display_order = 800)]
    puzzle_column: Option<String>,

    /// A symbol to read as a blank, beside . 0 _ - * x, and to write [default: . or a field's own]
    #[arg(long, value_name = "CHAR", value_parser = parse_blank_or_space)]
    #[arg(display_order = 801)]
    pub(super) blank: Option<char>,

    #[command(flatten)]
    shape: ShapeArgs,

    /// The symbols for the digits, from the smallest, such as 0123456789ABCDEF
    #[arg(long, value_name = "LIST", display_order = 804)]
    pub(in crate::shell) symbols: Option<Symbols>,

    /// Rules to add to every puzzle: diagonal, windoku, anti-knight or anti-king, with commas between
    #[arg(long, value_name = "LIST", value_parser = Rule::listed, display_order = 804)]
    rules: Vec<RuleList>,

    /// The encoding of text with no byte order mark, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "LABEL", display_order = 805)]
    encoding: Option<Encoding>,

    /// What the command's own flags say.
    #[arg(skip = reading())]
    pub(super) others: Options,
}

impl LayoutArgs {
    /// The reader's options. Flags that contradict each other end the process, as a wrong call does.
    pub(super) fn options(&self) -> Options {
        Options {
            blank: self.blank.or(Some('.')),
            encoding: self.encoding.unwrap_or_default(),
            puzzle_column: self.puzzle_column.clone(),
            shape: self.shape.shape().unwrap_or_else(|error| exit::abort(error)),
            symbols: self.symbols,
            rules: self.rules.concat(),
            ..self.others.clone()
        }
    }
}

fn parse_blank_or_space(text: &str) -> Result<char, &'static str> {
    if text == " " { Ok(' ') } else { parse_blank(text) }
}
