//! Comments and titles, which go with the next record.

use std::ops::RangeInclusive;

use crate::batch::{self, Batch};
use crate::cause::Cause;
use crate::limits::ABOVE_BYTES;
use crate::parse::field;
use crate::parse::line::{self, Line, uncommented};
use crate::parse::notation::Notation;
use crate::parse::punctuation::is_comment;
use crate::variant;

#[derive(Clone, Debug, Default)]
pub(super) struct Remarks {
    /// Those that wait for a record, with the numbers of their lines.
    above: Vec<(u64, String)>,
    bytes: usize,
    /// The latest comments, as far as they are the rows of a grid.
    pub(super) rows: Vec<String>,
}

impl Remarks {
    pub(super) fn is_empty(&self) -> bool {
        self.above.is_empty()
    }

    /// Whether `comment` holds a grid with blanks, or ends one. A solution there is only a remark.
    pub(super) fn has_puzzle(&mut self, comment: &str, notation: &Notation) -> bool {
        let text = uncommented(comment);
        self.rows.extend(
            matches!(line::classify(text, notation), Line::Row(_, None)).then(|| text.into()),
        );
        let drawn = (self.rows.len() == notation.size()).then(|| self.rows.split_off(0).join("\n"));
        let text = drawn.as_deref().unwrap_or(text);
        let is_open = || {
            field::parse_text(text, notation)
                .map_or_else(|it| it == Cause::SeveralGrids, |it| !it.is_full())
        };
        variant::find(text, notation).is_some_and(|found| found.read(text, notation).is_ok())
            || (text.len() >= notation.cells() && is_open())
    }

    /// Skips the line `text`, and keeps it if it says anything.
    pub(super) fn skip(&mut self, (number, text): (u64, &str), batch: &mut Batch) {
        batch.skipped_lines += 1;
        let is_fence = text.trim_start().starts_with("```");
        if text.contains(char::is_alphanumeric) && !is_fence && self.bytes < ABOVE_BYTES {
            self.bytes += text.len();
            self.above.push((number, text.trim().to_owned()));
        }
    }

    /// Gives the last record, which is a grid on these `lines`, a comment just above as its note.
    pub(super) fn give_caption(&mut self, lines: &RangeInclusive<u64>, batch: &mut Batch) {
        let is_caption = |it: &mut (u64, String)| it.0 + 1 == *lines.start() && is_comment(&it.1);
        self.above.extract_if(.., is_caption).for_each(|it| batch.note(["", uncommented(&it.1)]));
    }

    /// Gives the last record what stands above its `last` line. Several lines above one that
    /// `is_first` are about all the records.
    pub(super) fn give(&mut self, last: u64, is_first: bool, batch: &mut Batch) {
        let lines = Vec::from_iter(self.above.extract_if(.., |it| it.0 < last).map(|it| it.1));
        let part = if is_first && lines.len() > 1 { batch::line::HEAD } else { batch::line::ABOVE };
        if !lines.is_empty() {
            batch.set_part(part, &lines.join("\n"));
        }
        self.bytes = 0;
    }
}

/// Skips a comment among the records of a table or of JSON, unless it holds a puzzle.
pub(in crate::read) fn skip_comment(
    (number, text): (u64, &str),
    notation: &Notation,
    batch: &mut Batch,
) {
    if Remarks::default().has_puzzle(text, notation) {
        batch.refuse(Cause::Commented.on_line(number, text));
    } else {
        batch.skipped_lines += 1;
    }
}
