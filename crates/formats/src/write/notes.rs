//! What a record has beside its columns: the text around a puzzle on its line.

use std::borrow::Cow;

use ninefold_core::{GridRef, Status};

use super::row::{Row, is_variant};
use crate::batch::Record;
use crate::json::plain_text;

/// What parts a puzzle from the text beside it.
const SEPARATORS: [char; 6] = [' ', '\t', ',', ';', '|', ':'];

/// The words that `rate` writes after a score, or in its place.
const LEVELS: [&str; 4] = ["easy", "medium", "hard", "diabolical"];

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
    pub(super) fn outdates(self, name: &str, names: &[String]) -> bool {
        fn own(name: &str) -> &str {
            name.trim_start_matches("ninefold_")
        }
        let companion = match (self, own(name)) {
            (Change::Clues, "er" | "ep" | "ed" | "exact" | "level" | "technique") => "ep",
            (Change::Clues, "blanks_right" | "score") => "cells_right",
            (Change::Clues | Change::Places, "finding") => "cells_right",
            (Change::Clues | Change::Places, "nodes") => "clues",
            _ => return false,
        };
        // A user may have a `level` too. Ours never comes without the field that we write with it.
        let count = |wanted| names.iter().filter(|name| own(name) == wanted).count();
        count(companion) >= if own(name) == name { count(name) } else { 1 }
    }
}

/// `note` without what `solve` or `rate` has put at its start, beside the puzzle of `row`.
pub(super) fn without_ours<'a>(note: &'a str, row: &Row<'_>) -> &'a str {
    fn word(text: &str) -> (&str, &str) {
        let text = text.trim_start();
        text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
    }
    let verdicts = [Status::Multiple, Status::Unsolvable, Status::Invalid, Status::GaveUp];
    let (first, rest) = word(note);
    if rest.is_empty() && verdicts.iter().any(|status| status.name() == first) {
        return rest;
    }
    let (is_scored, rest) = if first.starts_with("ED=") { (true, rest) } else { (false, note) };
    let (level, (technique, more)) = (word(rest).0, word(word(rest).1));
    // Only a classic grid gets a score, so there a level without one is the user's word.
    let is_name = technique.starts_with(|first: char| first.is_ascii_lowercase() || first == '-');
    let is_board = matches!(row.givens(), Some(GridRef::Board(_)));
    let is_rating = LEVELS.contains(&level) && is_name && (is_scored || is_board);
    if is_rating { more } else { rest }
}

impl Record<'_> {
    /// The text before and after the puzzle on its line. Below a header, it is the column `note`.
    pub fn note(self) -> Option<String> {
        Row::of(self).joined_note(Change::Nothing)
    }
}

impl Row<'_> {
    /// The boxes of its puzzle, if its line must state them to read back among lines of this `size`.
    #[inline]
    pub(super) fn own_boxes(&self, size: Option<usize>) -> Option<String> {
        let puzzle = self.givens().filter(|&it| self.solution.is_none() && !is_variant(it))?;
        let shape = puzzle.shape();
        (shape.size() != size?).then(|| format!("{}x{}", shape.box_rows(), shape.box_columns()))
    }

    /// What stood before and after the puzzle on its line. Below a header, that is the `note`.
    #[inline]
    pub(super) fn around(&self, change: Change) -> Option<[String; 2]> {
        let record = self.record.filter(|record| record.field(0).is_some())?;
        let text = |index| self.field(index).map_or("", |field| field.0);
        let apart = |note: &str| [String::new(), format!(" {}", note.trim())];
        let [before, after] = match (record.columns(), record.batch().delimiter) {
            (None, _) if record.lines().count() > 1 => apart(text(1)),
            (None, _) => [text(0).to_owned(), text(1).to_owned()],
            (Some(columns), Some(delimiter)) => {
                let field = |index| match text(index) {
                    text if text.contains([delimiter, '"']) => {
                        format!("\"{}\"", text.replace('"', "\"\"")).into()
                    }
                    text => Cow::Borrowed(text),
                };
                let puzzle = columns.puzzle.as_ref()?.index;
                let later = (puzzle + 1..).take_while(|&index| record.field(index).is_some());
                [
                    (0..puzzle).map(|index| format!("{}{delimiter}", field(index))).collect(),
                    later.map(|index| format!("{delimiter}{}", field(index))).collect(),
                ]
            }
            (Some(columns), None) => {
                let note = text(columns.names.iter().position(|name| name == "note")?);
                apart(&if columns.json { plain_text(note) } else { note.into() })
            }
        };
        let is_outdated = matches!(change, Change::Rating | Change::Clues);
        let after = if is_outdated { without_ours(&after, self) } else { &after };
        let texts = [before.trim_start(), after.trim_end()];
        Some(texts.map(|text| text.replace(['\r', '\n'], " ")))
    }

    /// The same as one text, if there is any.
    pub(super) fn joined_note(&self, change: Change) -> Option<String> {
        let [before, after] = self.around(change)?;
        let parts = [before.trim_end_matches(SEPARATORS), after.trim_start_matches(SEPARATORS)];
        Some(parts.join(" ").trim().to_owned()).filter(|note| !note.is_empty())
    }
}
