//! The flags of a command that turns many puzzles into rows.

use std::path::PathBuf;

use ninefold_formats::Field;
use ninefold_operations::records::Policy;

use super::args::Threads;
use super::input::InputArgs;
use super::output::{Destination, FormatArgs, OutputArgs};
use super::run::Run;

#[derive(Debug, clap::Args)]
pub(crate) struct BatchArgs {
    #[command(flatten)]
    pub(crate) input: InputArgs,
    #[command(flatten)]
    pub(crate) output: OutputArgs,
    #[command(flatten)]
    pub(crate) format: FormatArgs,
    #[command(flatten)]
    pub(crate) threads: Threads,
}

impl BatchArgs {
    /// The run from these inputs to this output, which has these result `fields`.
    pub(crate) fn run(&self, fields: &[Field], policy: Policy) -> anyhow::Result<Run> {
        let destination = self.open(&self.output, &self.input.paths(), fields)?;
        Ok(Run::new(&self.input, self.threads, vec![destination], policy))
    }

    /// Opens `output`, which must be none of `inputs`, in the format that the flags ask for.
    pub(crate) fn open(
        &self,
        output: &OutputArgs,
        inputs: &[PathBuf],
        fields: &[Field],
    ) -> anyhow::Result<Destination> {
        let BatchArgs { input, format, .. } = self;
        format.open(output, inputs, fields, input.blank(), || input.has_one_record())
    }
}
