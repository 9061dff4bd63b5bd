//! Outputs that take rows, and the flag that says in what format.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use ninefold_formats::{Carry, Encoder, Field, Format, Writer};

use super::{Output, OutputArgs, Replacement};

#[derive(Debug, clap::Args)]
pub(crate) struct RowArgs {
    #[command(flatten)]
    pub(crate) output: OutputArgs,

    /// The output format [default: by the ending of -o, else line, or the input's where records are
    /// passed on]
    #[arg(short, long, value_parser = Vec::from_iter(Format::NAMED.iter().map(|it| it.0)))]
    pub(crate) format: Option<String>,

    /// In CSV, put no ' before text that a spreadsheet would run, such as =1+1
    #[arg(long, display_order = 812)]
    no_guard: bool,
}

impl RowArgs {
    /// Opens the output for rows with these `fields`. It must not be one of `inputs`. `is_single`
    /// says whether there is just one puzzle, and is asked only on a terminal.
    pub(crate) fn open(
        &self,
        inputs: &[PathBuf],
        fields: &[Field],
        carry: Carry,
        is_single: impl FnOnce() -> bool,
    ) -> anyhow::Result<Destination> {
        let format = self.format.as_deref();
        ensure!(
            format != Some("parquet") || self.output.path.is_some(),
            "Parquet is binary; name a file for it with -o"
        );
        let format = format.map_or_else(|| self.output.implied(Format::named), Format::named);
        let output = self.output.open(inputs)?;
        let usual = || if output.is_terminal && is_single() { Format::Grid } else { Format::Line };
        let follows_input = carry.follows_input && format.is_none();
        let carry = Carry { follows_input, is_unguarded: self.no_guard, ..carry };
        let encoder = Encoder::new(format.unwrap_or_else(usual), fields).carrying(carry);
        Ok(Destination::new(output, encoder))
    }
}

/// An output in some format, for a run or for rows that come from none.
pub(crate) struct Destination {
    pub(crate) writer: Writer,
    /// That of a file, which appears only when it is finished.
    pub(crate) replacement: Option<Replacement>,
}

impl Destination {
    pub(crate) fn new(output: Output, mut encoder: Encoder) -> Destination {
        encoder.carry.is_terminal = output.is_terminal;
        encoder.carry.is_colored = output.is_colored;
        Destination { writer: Writer::new(output.stream, encoder), replacement: output.replacement }
    }

    /// A table of just these `fields`. The ending of `path` gives its format, or else it is CSV.
    pub(crate) fn plain(
        path: &Path,
        fields: &[Field],
        inputs: &[PathBuf],
    ) -> anyhow::Result<Destination> {
        let args = OutputArgs { path: Some(path.to_owned()) };
        let format =
            args.implied(Format::named).filter(|it| it.has_fields()).unwrap_or(Format::Csv);
        Ok(Destination::new(
            args.open(inputs)?,
            Encoder::new(format, fields).carrying(Carry { omits_input: true, ..Carry::default() }),
        ))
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
        Ok(Replacement::commit_all(files.into_iter().flatten().collect())?)
    }
}
