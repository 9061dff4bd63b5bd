//! What a reader passed over or doubted, though it made no record unreadable.

use std::fmt;

use crate::cause::Advice;

/// Why a line is part of no record. Only a line with no letter or digit needs no reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skip {
    /// A line that starts with `#` or the like.
    Comment,
    /// Words above the puzzles, or between them.
    Title,
    /// The number of puzzles, or their size.
    Count,
    /// A part of a saved game other than its puzzle.
    Section,
    /// The names of a table's columns, or the numbers of a grid's.
    Header,
    /// Nothing but punctuation.
    Rule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Concern {
    Replaced,
    CommentedPuzzle,
    SecondGrid,
    Rounded,
}

/// A warning about some lines of a source. It displays as a sentence that says how many.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    concern: Concern,
    line: u64,
    count: u64,
}

impl Notice {
    /// The first line that it is about, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The option that might remove its cause.
    pub fn advice(&self) -> Option<Advice> {
        match self.concern {
            Concern::Replaced => Some(Advice::Encoding),
            Concern::SecondGrid => Some(Advice::ChooseOnLine),
            Concern::CommentedPuzzle | Concern::Rounded => None,
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (one, many, rest) = match self.concern {
            Concern::Replaced => {
                return f.write_str("some bytes could not be decoded, and were replaced");
            }
            Concern::CommentedPuzzle => (
                "comment line holds a puzzle, and was",
                "comment lines hold a puzzle, and were",
                "skipped; to read a puzzle, remove the sign that starts its line",
            ),
            Concern::SecondGrid => (
                "line has",
                "lines have",
                "a second grid that does not solve the first, and it was ignored; \
                 put each puzzle on a line",
            ),
            Concern::Rounded => (
                "puzzle has only zeros after about 15 digits, so a spreadsheet probably rounded it;",
                "puzzles have only zeros after about 15 digits, so a spreadsheet probably rounded \
                 them;",
                "import the column as text",
            ),
        };
        write!(f, "{} {} {rest}", self.count, if self.count == 1 { one } else { many })
    }
}

/// The warnings about a batch, and how many lines it skipped.
///
/// [Merge](Notices::merge) those of a source's batches to get one warning of each kind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notices {
    /// One for each concern, in the order of their lines.
    list: Vec<Notice>,
    skipped: u64,
}

impl Notices {
    /// The warnings, in the order of their first lines.
    pub fn iter(&self) -> impl Iterator<Item = &Notice> {
        self.list.iter()
    }

    /// How many comments, titles, counts and lines of other sections were skipped. Blank lines,
    /// rules and headers do not count.
    pub fn skipped_lines(&self) -> u64 {
        self.skipped
    }

    /// Adds those of another batch of the same source.
    pub fn merge(&mut self, other: &Notices) {
        self.skipped += other.skipped;
        other.iter().for_each(|notice| self.insert(notice));
    }

    pub(crate) fn add(&mut self, line: u64, concern: Concern) {
        self.insert(&Notice { concern, line, count: 1 });
    }

    pub(crate) fn skip(&mut self, reason: Skip) {
        self.skipped += u64::from(!matches!(reason, Skip::Header | Skip::Rule));
    }

    fn insert(&mut self, new: &Notice) {
        match self.list.iter_mut().find(|old| old.concern == new.concern) {
            Some(old) => (old.line, old.count) = (old.line.min(new.line), old.count + new.count),
            None => self.list.push(new.clone()),
        }
        self.list.sort_by_key(|notice| (notice.line, notice.concern as u8));
    }
}
