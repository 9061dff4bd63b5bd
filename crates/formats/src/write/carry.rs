//! The choices about what becomes of a record on its way out.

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
    /// Whether rows are their results alone, with no column for the puzzle.
    pub omits_input: bool,
    /// Whether they go to a terminal, which the input's text must not be able to steer.
    pub is_terminal: bool,
    /// Whether colours tell givens from solved digits.
    pub is_colored: bool,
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

/// What a command does to the puzzles that it writes, and so which of our own words become false.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Change {
    /// Nothing.
    #[default]
    Nothing,
    /// They get a new rating.
    Rating,
    /// Cells move, and digits are renamed.
    Places,
    /// Clues are taken out.
    Clues,
}

impl Change {
    /// Whether `name`, among `names`, is a field of ours that is false after this change.
    pub(crate) fn outdates(self, name: &str, names: &[String]) -> bool {
        fn own(name: &str) -> &str {
            name.trim_start_matches("ninefold_")
        }
        let companion = match (self, own(name)) {
            (Change::Clues, "er" | "ep" | "ed" | "exact" | "level" | "technique") => "ep",
            (Change::Clues, "answer" | "blanks_right" | "score") => "blanks_right",
            (Change::Clues | Change::Places, "finding") => "cells_right",
            (Change::Clues | Change::Places, "nodes") => "clues",
            _ => return false,
        };
        // A user may have a `level` too. Ours never comes without the field that we write with it.
        let count = |wanted| names.iter().filter(|name| own(name) == wanted).count();
        count(companion) >= if own(name) == name { count(name) } else { 1 }
    }
}
