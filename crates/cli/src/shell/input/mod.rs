//! Where puzzles come from: files, standard input and arguments.

mod layout;
mod origin;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use ninefold_formats::{Chunk, Options, Source};

use self::layout::LayoutArgs;
pub(crate) use self::origin::shield_puzzle;
pub(super) use self::origin::{Origin, check_path};

/// Any number of inputs.
#[derive(Clone, Debug, clap::Args)]
pub(crate) struct InputArgs {
    /// Files in any layout, folders, puzzles, or - for standard input [default: -]
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::AnyPath)]
    pub(super) inputs: Vec<OsString>,

    #[command(flatten)]
    pub(super) layout: LayoutArgs,
}

impl InputArgs {
    /// The blank to write. Spaces can be read, but would not read back from a line.
    pub(crate) fn blank(&self) -> Option<char> {
        self.layout.blank.map(|blank| if blank == ' ' { '.' } else { blank })
    }

    /// Whether results should say which input they are from. Arguments alone have no names.
    pub(crate) fn are_several(&self) -> bool {
        self.origins().len() > 1 && !self.paths().is_empty()
    }

    /// Other inputs, to be read with the same flags.
    pub(crate) fn with_inputs(&self, inputs: impl IntoIterator<Item: Into<OsString>>) -> InputArgs {
        InputArgs {
            inputs: inputs.into_iter().map(Into::into).collect(),
            layout: self.layout.clone(),
        }
    }

    /// Takes away the inputs that follow the first `kept`.
    pub(crate) fn split_off(&mut self, kept: usize) -> Vec<OsString> {
        self.inputs.split_off(kept)
    }

    /// Each input by itself, and each file of a folder.
    pub(crate) fn one_by_one(&self) -> Vec<InputArgs> {
        self.origins().iter().map(|origin| self.with_inputs([origin.argument()])).collect()
    }

    /// The reader's options that only some commands have flags for.
    pub(crate) fn options(&mut self) -> &mut Options {
        &mut self.layout.others
    }

    /// The files that output must not overwrite, with `-` for standard input.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.origins().iter().filter_map(Origin::path).collect()
    }

    /// Whether there is just one record, as far as can be seen without waiting for a second.
    pub(crate) fn has_one_record(&self) -> bool {
        let is_one = |source: &mut dyn Source| {
            let (mut chunk, mut seen) = (Chunk::new(), 0);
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

    pub(super) fn origins(&self) -> Vec<Origin> {
        let origin = |input: &OsStr| Origin::all(input, self.layout.options());
        match self.inputs.as_slice() {
            [] => origin("-".as_ref()),
            inputs => inputs.iter().flat_map(|input| origin(input)).collect(),
        }
    }
}
