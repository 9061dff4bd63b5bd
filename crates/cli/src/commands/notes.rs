//! The text that follows a puzzle on its line.

use ninefold_formats::{Field, Kind, Record, Row};

#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct NotesArgs {
    /// Keep the text that follows a puzzle on its line; in a table, it is the column `note`
    #[arg(long)]
    pub(super) notes: bool,
}

impl NotesArgs {
    /// The column for the notes, if that is wanted.
    pub(super) fn fields(self) -> &'static [Field] {
        if self.notes { const { &[Field::new("note", Kind::Text)] } } else { &[] }
    }
}

/// Calls `write` with `row`, to which the record's note is added if `keeps_note`.
#[inline]
pub(super) fn noted<T>(row: Row, keeps_note: bool, write: impl FnOnce(Row) -> T) -> T {
    match row.record.filter(|_| keeps_note).map(Record::note).as_deref() {
        None | Some("") => write(row),
        Some(note) => write(row.note(note).values(&[note.into()])),
    }
}
