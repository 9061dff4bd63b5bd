//! The flags of a command that turns many puzzles into rows.

use std::path::PathBuf;

use ninefold_formats::{Carry, Change, Field, Notes};

use super::{Destination, InputArgs, Policy, RowArgs, Run};

#[derive(Debug, clap::Args)]
pub(crate) struct BatchArgs {
    #[command(flatten)]
    pub(crate) input: InputArgs,

    #[command(flatten)]
    pub(crate) rows: RowArgs,

    /// Keep the text before and after a puzzle on its line, in lines and grids too
    #[arg(long, overrides_with = "no_notes", display_order = 810)]
    notes: bool,

    /// Drop that text, which a table otherwise has as the column `note`
    #[arg(long, display_order = 811)]
    no_notes: bool,
}

/// For a command that passes records on: in the format that was read, and with their notes.
pub(crate) fn passing(change: Change) -> Carry {
    Carry { follows_input: true, notes: Notes::Kept, change, ..Carry::default() }
}

impl BatchArgs {
    /// The run from these inputs to this output, which has these result `fields`. Records are
    /// carried in this way unless the flags say otherwise.
    pub(crate) fn run(
        &self,
        carry: Carry,
        fields: &[Field],
        policy: Policy,
    ) -> anyhow::Result<Run> {
        Ok(Run::new(&self.input, vec![self.open(&self.input.paths(), carry, fields)?], policy))
    }

    /// Opens the output, which must be none of `inputs`.
    pub(crate) fn open(
        &self,
        inputs: &[PathBuf],
        carry: Carry,
        fields: &[Field],
    ) -> anyhow::Result<Destination> {
        let notes = match self {
            BatchArgs { no_notes: true, .. } => Notes::Dropped,
            BatchArgs { notes: true, .. } => Notes::Expected,
            _ => carry.notes,
        };
        let names_files = fields.contains(&Field::LINE) && self.input.are_several();
        let carry = Carry { notes, names_files, blank: self.input.blank(), ..carry };
        self.rows.open(inputs, fields, carry, || self.input.has_one_record())
    }
}
