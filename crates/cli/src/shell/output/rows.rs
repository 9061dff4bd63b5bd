//! Outputs that take rows, and the flag that says in what format.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ninefold_formats::{Carry, Encoder, Field, Format, Writer};

use super::args::OutputArgs;
use super::replacement::Replacement;
use super::stream::Output;

#[derive(Debug, clap::Args)]
pub(crate) struct FormatArgs {
    /// The output format [default: by the ending of -o, else line, or the input's where records are
    /// passed on]
    #[arg(short, long, value_parser = format_parser())]
    pub(crate) format: Option<Format>,

    #[command(flatten)]
    pub(crate) guard: GuardArgs,
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct GuardArgs {
    /// In CSV, put no ' before text that a spreadsheet would run, such as =1+1
    #[arg(long, display_order = 812)]
    no_guard: bool,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::NAMED.iter().map(|known| known.0))
        .map(|name| Format::named(&name).unwrap_or_default())
}

impl FormatArgs {
    /// Opens `output` for rows with these `fields`. It must not be one of `inputs`. `is_single`
    /// says whether there is just one puzzle, and is asked only on a terminal.
    pub(crate) fn open(
        &self,
        output: &OutputArgs,
        inputs: &[PathBuf],
        fields: &[Field],
        carry: Carry,
        is_single: impl FnOnce() -> bool,
    ) -> anyhow::Result<Destination> {
        let format = self.format.or_else(|| output.implied(Format::NAMED));
        ensure!(
            format.is_none() || format != Format::named("parquet") || output.path.is_some(),
            "Parquet is binary; name a file for it with -o"
        );
        let output = output.open(inputs)?;
        let usual = || if output.is_terminal && is_single() { Format::Grid } else { Format::Line };
        let follows_input = carry.follows_input && format.is_none();
        let carry = Carry { follows_input, is_unguarded: self.guard.no_guard, ..carry };
        let encoder = Encoder::new(format.unwrap_or_else(usual), fields).carrying(carry);
        Ok(Destination::new(output, encoder))
    }
}

/// An output in some format, for a run or for rows that come from none.
pub(crate) struct Destination {
    pub(crate) writer: Writer,
    pub(in crate::shell) replacement: Option<Replacement>,
}

impl Destination {
    pub(crate) fn new(output: Output, encoder: Encoder) -> Destination {
        let encoder = encoder.on_screen(output.is_terminal, output.is_colored);
        Destination { writer: Writer::new(output.stream, encoder), replacement: output.replacement }
    }

    /// Whatever the replies print.
    pub(crate) fn text(output: Output) -> Destination {
        Destination::new(output, Encoder::new(Format::Line, &[]))
    }

    /// A table of just these `fields`. The ending of `path` gives its format, or else it is CSV.
    pub(crate) fn plain(
        path: &Path,
        fields: &[Field],
        inputs: &[PathBuf],
    ) -> anyhow::Result<Destination> {
        let args = OutputArgs { path: Some(path.to_owned()) };
        let format =
            args.implied(Format::NAMED).filter(|it| it.has_fields()).unwrap_or(Format::Csv);
        Ok(Destination::new(args.open(inputs)?, Encoder::new(format, fields).without_input()))
    }

    /// Whether finishing it would replace a file that exists.
    pub(in crate::shell) fn replaces_a_file(&self) -> bool {
        self.replacement.as_ref().is_some_and(Replacement::target_exists)
    }

    /// Whether it is a file that appears only when it is finished.
    pub(crate) fn is_file(&self) -> bool {
        self.replacement.is_some()
    }

    /// Completes a file as far as it has come, under the name `NAME.partial`.
    pub(crate) fn set_aside(mut self) {
        let keep = |file: Replacement| file.set_aside("the search was interrupted");
        let kept = self.writer.finish().and_then(|()| self.replacement.map_or(Ok(()), keep));
        kept.unwrap_or_else(crate::shell::console::error);
    }

    /// Completes the outputs, and puts all their files in their places or none.
    pub(crate) fn finish_all(all: impl IntoIterator<Item = Destination>) -> anyhow::Result<()> {
        let finish = |mut it: Destination| it.writer.finish().map(|()| it.replacement);
        let files = all.into_iter().map(finish).collect::<Result<Vec<_>, _>>()?;
        Ok(Replacement::commit_all(files.into_iter().flatten())?)
    }
}
