//! What a record has beside its columns: the text around a puzzle on its line, and above that.

use std::borrow::Cow;

use ninefold_core::{GridRef, Status};

use super::row::{ABOVE, Row, unusual_boxes};
use crate::batch::line;
use crate::json::plain_text;
use crate::parse::punctuation::{is_comment, is_quote};
use crate::{Carry, Change, Encoder, Field, Format, Kind, Notes, Record};

/// The columns that follow the results where a row has something for them.
pub(super) const EXTRAS: [Field; 4] = [
    Field::new("file", Kind::Text),
    Field::new("note", Kind::Text),
    Field::new("box", Kind::Text),
    Field::new("above", Kind::Text),
];

/// What parts a puzzle from the text beside it.
const SEPARATORS: [char; 6] = [' ', '\t', ',', ';', '|', ':'];

/// The words that `rate` writes after a score, or in its place.
const LEVELS: [&str; 4] = ["easy", "medium", "hard", "diabolical"];

/// `note` without what `solve` or `rate` has put at its start, beside the puzzle of `row`.
pub(super) fn without_ours<'a>(note: &'a str, row: &Row<'_>) -> &'a str {
    fn word(text: &str) -> (&str, &str) {
        let text = text.trim_start();
        text.split_at(text.find(|it: char| it.is_whitespace() || it == '"').unwrap_or(text.len()))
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
        Some(Row::of(self).around(Change::Nothing).joined()).filter(|note| !note.is_empty())
    }

    /// Whether it has any text that is in no column.
    #[inline(always)]
    pub(super) fn has_note(self) -> bool {
        self.above().is_some() || (self.columns().is_none() && self.field(0).is_some())
    }

    /// The column in which a table keeps its comments.
    fn above_column(self) -> Option<usize> {
        self.columns()?.names.iter().position(|name| name == "above")
    }

    /// The labels of a line as words for its note, such as ` split=train`.
    pub(super) fn labels(self) -> String {
        let columns = Some(self.heading()).filter(|_| self.columns().is_none());
        let word = |index| {
            Some(format!(" {}={}", columns?.names.get(index)?, plain_text(columns?.label(index)?)))
        };
        (1..).map_while(word).collect::<String>().replace(['\r', '\n'], " ")
    }
}

impl Encoder {
    /// Whether `row` may have something for the [`EXTRAS`]. Most have not.
    #[inline(always)]
    pub(super) fn has_extras(&self, row: &Row<'_>) -> bool {
        self.carry.names_files
            || row.record.is_some_and(Record::has_note)
            || row.givens().is_some_and(|puzzle| matches!(puzzle, GridRef::Board(_)))
            || self.carry.notes == Notes::Expected
    }

    /// What it has for each.
    pub(super) fn extras<'a>(&self, row: &Row<'a>) -> [Option<Cow<'a, str>>; EXTRAS.len()] {
        let Carry { notes, change, names_files, .. } = self.carry;
        let is_line = row.record.is_some_and(|it| it.columns().is_none() && notes > Notes::Dropped);
        let note = is_line.then(|| match row.plain_note(change) {
            Some(after) => after.trim_start_matches(SEPARATORS).trim_start().into(),
            None => Cow::Owned(row.around(change).joined()),
        });
        let said = |name| row.record.and_then(|record| record.column(name));
        let is_said =
            |boxes: &String| ["box", "ninefold_box"].map(said).contains(&Some(boxes.clone()));
        [
            names_files.then(|| self.source.to_string().into()),
            note.filter(|note| !note.is_empty() || notes == Notes::Expected),
            row.givens()
                .and_then(|puzzle| unusual_boxes(puzzle, None))
                .filter(|boxes| !is_said(boxes))
                .map(Cow::Owned),
            self.above(row).filter(|_| !self.writes_comments()).map(Cow::Owned),
        ]
    }

    /// Whether it writes more of `record` than the puzzle.
    pub(super) fn shows_text(&self, record: Record<'_>) -> bool {
        let has_column = || record.note().is_some() || record.above_column().is_some();
        let has_note = || !record.has_header() || has_column() || record.has_note();
        match self.format.has_fields() {
            _ if record.is_bare() => false,
            true => record.columns().is_some() || self.carry.notes > Notes::Dropped,
            false => self.carry.notes >= Notes::Kept && has_note(),
        }
    }

    /// Whether comments stay comments. In a CSV that had none, they would trip up other programs.
    pub(super) fn writes_comments(&self) -> bool {
        !self.format.has_fields() || (self.format == Format::Csv && self.reads_csv)
    }

    /// Whether the comments above a record go with it.
    pub fn keeps_comments(&self) -> bool {
        let least = if self.format.has_fields() { Notes::InTables } else { Notes::Kept };
        self.carry.notes >= if self.passes_records() { least } else { Notes::Expected }
    }

    /// Those above the record of `row`. In a column, the first has the head of its source too.
    pub(super) fn above(&self, row: &Row<'_>) -> Option<String> {
        let (record, is_asked) = (row.record?, self.carry.notes == Notes::Expected);
        (is_asked || record.above().is_some() || record.columns().is_some()).then_some(())?;
        let has_head = is_asked && !self.writes_comments() && record.is_first();
        let head = Some(record.batch.head.trim_end()).filter(|head| has_head && !head.is_empty());
        let own = row.field(ABOVE).map(|field| field.0.to_owned());
        let stored = record.above_column().filter(|_| !self.format.has_fields());
        let stored = stored.and_then(|index| row.text(index)).filter(|text| !text.is_empty());
        let own =
            own.into_iter().chain(stored.map(Cow::into_owned)).filter(|_| self.keeps_comments());
        head.map(str::to_owned).into_iter().chain(own).reduce(|head, own| head + "\n" + &own)
    }
}

/// Each line of `text` as a comment.
pub(super) fn commented(text: &str) -> String {
    let comment = |line| format!("{}{line}\n", if is_comment(line) { "" } else { "# " });
    text.lines().map(comment).collect()
}

/// The text around a puzzle on its line.
#[derive(Default)]
pub(super) struct Around {
    pub(super) before: String,
    /// The deleted candidates, which must stay next to the cells.
    pub(super) list: String,
    pub(super) after: String,
}

impl Around {
    pub(super) fn joined(self) -> String {
        let Around { before, list, after } = self.unquoted();
        let after = list + &after;
        let parts = [before.trim_end_matches(SEPARATORS), after.trim_start_matches(SEPARATORS)];
        parts.join(" ").trim().to_owned()
    }

    /// The same without any quotes around the cells.
    pub(super) fn unquoted(mut self) -> Around {
        if self.before.ends_with(is_quote) && self.after.starts_with(is_quote) {
            _ = (self.before.pop(), self.after.remove(0));
        }
        self
    }
}

impl<'a> Row<'a> {
    /// The field `index` of a table, without any quotes of JSON.
    fn text(&self, index: usize) -> Option<Cow<'a, str>> {
        let text = self.field(index)?.0;
        Some(if self.record?.heading().json { plain_text(text) } else { text.into() })
    }

    /// The fast path of [`around`](Row::around): the puzzle starts its line, and the rest stays as it is.
    #[inline]
    pub(super) fn plain_note(&self, change: Change) -> Option<&'a str> {
        let record = self.record.filter(|it| it.columns().is_none() && it.marks().is_none())?;
        let is_kept =
            matches!(change, Change::Nothing | Change::Places) && record.caption().is_none();
        (is_kept && self.field(line::BEFORE)?.0.is_empty())
            .then(|| Some(self.field(line::AFTER)?.0.trim_end()))?
    }

    /// What stood before and after the puzzle on its line. Below a header, that is the `note`.
    pub(super) fn around(&self, change: Change) -> Around {
        let Some(record) = self.record.filter(|it| it.field(0).is_some()) else {
            return Around::default();
        };
        let text = |index| self.field(index).map_or("", |field| field.0);
        let apart = |note: &str| [String::new(), format!(" {}", note.trim())];
        let [before, after] = match (record.columns(), record.batch.delimiter) {
            (None, _) if record.lines().count() > 1 => apart(text(line::AFTER)),
            (None, _) => [line::BEFORE, line::AFTER].map(|part| text(part).to_owned()),
            (Some(columns), Some(delimiter)) => {
                let field = |index| match text(index) {
                    text if !text.contains([delimiter, '"']) => text.to_owned(),
                    text => format!("\"{}\"", text.replace('"', "\"\"")),
                };
                let puzzle = columns.puzzle.as_ref().map_or(0, |place| place.index);
                let spread = columns.spreads.iter().find(|spread| spread.start == puzzle);
                let later = spread.map_or(puzzle + 1, |spread| spread.end)..record.width();
                let before =
                    String::from_iter((0..puzzle).map(|it| format!("{}{delimiter}", field(it))));
                let after = String::from_iter(later.map(|it| format!("{delimiter}{}", field(it))));
                let quote = if text(puzzle).trim_start().starts_with('\'') { "'" } else { "" };
                [before + quote, quote.to_owned() + &after]
            }
            (Some(columns), None) => {
                let note = columns.names.iter().position(|name| name == "note");
                apart(&note.and_then(|index| self.text(index)).unwrap_or_default())
            }
        };
        let is_listed =
            |it: char| record.lists_marks() && (it.is_ascii_digit() || ": ".contains(it));
        let list = after[..after.find(|it| !is_listed(it)).unwrap_or(after.len())].trim_end();
        let is_outdated = matches!(change, Change::Rating | Change::Clues);
        let after = &after[list.len()..];
        let after = if is_outdated { without_ours(after, self) } else { after };
        let texts = [before.trim_start(), list, after.trim_end()];
        let [before, list, after] = texts.map(|text| text.replace(['\r', '\n'], " "));
        Around { before, list, after }
    }
}
