//! The flags of a command that turns many puzzles into rows.

use std::path::PathBuf;

use ninefold_formats::{Carry, Change, Field, Notes};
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
    pub(crate) notes: NotesArgs,
    #[command(flatten)]
    pub(crate) threads: Threads,
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct NotesArgs {
    /// Keep the text before and after a puzzle on its line, in lines and grids too
    #[arg(long, overrides_with = "no_notes", display_order = 810)]
    notes: bool,

    /// Drop that text, which a table otherwise has as the column `note`
    #[arg(long, display_order = 811)]
    no_notes: bool,
}

/// For a command that passes records on: in the format that was read, and with their notes.
pub(crate) const fn passing(change: Change) -> Carry {
    Carry { follows_input: true, notes: Notes::Kept, change, ..Carry::PLAIN }
}

impl BatchArgs {
    /// The run from these inputs to this output, which has these result `fields`.
    pub(crate) fn run(&self, fields: &[Field], policy: Policy) -> anyhow::Result<Run> {
        self.carry(Carry::PLAIN, fields, policy)
    }

    /// The same, with records carried in this way unless the flags say otherwise.
    pub(crate) fn carry(
        &self,
        carry: Carry,
        fields: &[Field],
        policy: Policy,
    ) -> anyhow::Result<Run> {
        let destination = self.open(&self.output, &self.input.paths(), carry, fields)?;
        Ok(Run::new(&self.input, self.threads, vec![destination], policy))
    }

    /// Opens `output`, which must be none of `inputs`, in the format that the flags ask for.
    pub(crate) fn open(
        &self,
        output: &OutputArgs,
        inputs: &[PathBuf],
        carry: Carry,
        fields: &[Field],
    ) -> anyhow::Result<Destination> {
        let notes = match self.notes {
            NotesArgs { no_notes: true, .. } => Notes::Dropped,
            NotesArgs { notes: true, .. } => Notes::Expected,
            _ => carry.notes,
        };
        let names_files = fields.contains(&Field::LINE) && self.input.are_several();
        let carry = Carry { notes, names_files, blank: self.input.blank(), ..carry };
        self.format.open(output, inputs, fields, carry, || self.input.has_one_record())
    }
}
