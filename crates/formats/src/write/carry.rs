//! The choices about what becomes of a record on its way out.

use super::notes::Change;

/// How records are carried from the input to the output.
#[derive(Clone, Copy, Debug, Default)]
pub struct Carry {
    /// Whether the format becomes the one that is read, where that can hold more.
    pub follows_input: bool,
    /// Where the text around a puzzle goes.
    pub notes: Notes,
    /// What is done to the puzzles.
    pub change: Change,
    /// Whether each row of a table names its input.
    pub names_files: bool,
    /// Whether CSV has text as it is, even if a spreadsheet would run it.
    pub is_unguarded: bool,
    /// What to write for a blank cell. Without it that is `.`, and fields keep their own.
    pub blank: Option<char>,
}

impl Carry {
    /// The default: in the encoder's own format, and with notes only in tables.
    pub const PLAIN: Carry = Carry {
        follows_input: false,
        notes: Notes::InTables,
        change: Change::Nothing,
        names_files: false,
        is_unguarded: false,
        blank: None,
    };
}

/// Where the text before and after a puzzle on its line is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Notes {
    /// Nowhere.
    Dropped,
    /// In a table, as the column `note`.
    #[default]
    InTables,
    /// In lines and grids too.
    Kept,
    /// The same, and a table made of lines has that column even if its first have no note.
    Expected,
}
