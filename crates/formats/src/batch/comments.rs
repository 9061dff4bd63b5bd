//! Comments and titles. Each goes with a record, unless it heads or ends a whole source.

use super::{Batch, append};
use crate::parse::line::uncommented;
use crate::parse::places;
use crate::parse::punctuation::is_comment;
use crate::read::Side;
use crate::{Cause, variant};

impl Batch {
    /// Skips the line `text`, and keeps it if it says anything. If it hides a puzzle, it is a bad record.
    pub(crate) fn skip(&mut self, (number, text): (u64, &str)) {
        if self.hides_puzzle(text) {
            let cause = if is_comment(text) { Cause::Commented } else { Cause::AmongWords };
            return self.refuse(cause.on_line(number, text));
        }
        self.skipped_lines += 1;
        let says_anything = text.contains(|symbol: char| symbol.is_alphanumeric() || symbol == '.');
        if says_anything && !text.trim_start().starts_with("```") {
            self.comments.push((number, text.trim().to_owned()));
        }
    }

    /// Whether `line` holds a grid with blanks, or ends one that starts in the comments above. A
    /// solution there is only a remark.
    pub(crate) fn hides_puzzle(&self, line: &str) -> bool {
        let (notation, own, last) = (&self.notation, uncommented(line), self.last_line());
        let above =
            self.comments.iter().rev().take(2 * notation.size()).take_while(|it| it.0 > last);
        let lines = || above.clone().map(|it| uncommented(&it.1));
        let is_open = || {
            let text = lines().fold(own.to_owned(), |below, line| format!("{line}\n{below}"));
            let is_puzzle = |values: &[u8]| values.contains(&0) && values.iter().any(|&it| it > 0);
            places::find(&text, false, notation).iter().any(|grid| is_puzzle(&grid.values))
        };
        // No puzzle has clues in fewer than a fifth of its cells.
        let digits: usize =
            lines().chain([own]).map(|it| it.bytes().filter(u8::is_ascii_digit).count()).sum();
        variant::find(own, notation).is_some_and(|found| found.read(own, notation).is_ok())
            || ((digits * 5 > notation.cells() || own.len() >= notation.cells()) && is_open())
    }

    pub(crate) fn last_line(&self) -> u64 {
        self.records().next_back().map_or(0, |record| *record.lines().end())
    }

    /// Gives the last record, which is drawn from `line` on, a comment just above as its note.
    pub(crate) fn caption(&mut self, line: u64) {
        if let Ok(index) = self.comments.binary_search_by_key(&(line - 1), |it| it.0)
            && is_comment(&self.comments[index].1)
            && matches!(self.habit.side, Side::Above | Side::Around)
        {
            let (_, caption) = self.comments.remove(index);
            self.note(["", uncommented(&caption)], None);
        }
    }

    /// Sets aside what stands above the first record of a source, unless that is its own.
    pub(crate) fn find_head(&mut self) {
        let first = self.entries.first().map(|entry| entry.line);
        let count = self.comments.partition_point(|it| first.is_none_or(|first| it.0 < first));
        if !self.habit.has_no_head {
            let lines = self.comments.drain(..count).filter(|it| !it.1.is_empty());
            self.head.extend(lines.map(|it| it.1 + "\n"));
        }
    }

    /// The comments that come after its last record, and are not that one's.
    pub(crate) fn later_comments(&self) -> &[(u64, String)] {
        let later = &self.comments[self.comments.partition_point(|it| it.0 <= self.last_line())..];
        &later[later.iter().take_while(|it| !self.is_empty() && self.goes_up(&it.1)).count()..]
    }

    /// Whether the comment `text` goes with the record above, if all between the two have.
    fn goes_up(&self, text: &str) -> bool {
        self.habit.side != Side::Above && !text.is_empty()
    }

    /// Gives each record the comments down to its last line, and any that go up to it. The others
    /// end the source.
    pub(crate) fn give_comments(&mut self) {
        if self.comments.is_empty() {
            return;
        }
        let lasts = Vec::from_iter(self.records().map(|record| *record.lines().end()));
        let mut comments = std::mem::take(&mut self.comments).into_iter().peekable();
        for (entry, last) in lasts.into_iter().enumerate() {
            let next = self.entries.get(entry + 1).map_or(u64::MAX, |next| next.line);
            let is_own = |it: &(u64, String)| it.0 <= last || (it.0 < next && self.goes_up(&it.1));
            let above = joined(std::iter::from_fn(|| comments.next_if(is_own)));
            if !above.is_empty() {
                self.details_of(entry).above = append(&mut self.text, &above);
            }
        }
        self.foot = joined(comments);
    }
}

fn joined(comments: impl Iterator<Item = (u64, String)>) -> String {
    Vec::from_iter(comments.map(|it| it.1).filter(|text| !text.is_empty())).join("\n")
}
