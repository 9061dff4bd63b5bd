//! Records, stored side by side so that a solver can take the puzzles as one slice.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use ninefold_core::{AnyGrid, Board, Grid, Puzzles};

use crate::read::Habit;
use crate::{Columns, Fault, Labels, Loss, Marks, Notation, Position, offset};

mod comments;
mod record;
mod ties;

pub use self::record::Record;
pub use self::ties::Ties;
pub(crate) use self::ties::solves;

/// Consecutive records of one source.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    entries: Vec<Entry>,
    grids: Vec<Grid>,
    boards: Vec<Board>,
    faults: Vec<Fault>,
    details: Vec<Details>,
    /// Whether any record has [pencil marks](Record::marks) that are not givens.
    pub has_spare_marks: bool,
    columns: Vec<Arc<Columns>>,
    /// Where each field is in `text`.
    fields: Vec<Range<u32>>,
    text: String,
    /// How many comments, titles, counts and lines of other sections were skipped.
    pub skipped_lines: u64,
    /// Those that say anything, with their numbers, until they are given to their records. A blank
    /// line is among them if it matters.
    pub(crate) comments: Vec<(u64, String)>,
    /// Those that head the whole source, and so belong to no record.
    pub head: String,
    /// Those that end it.
    pub foot: String,
    /// Whether those stand as a credit below the last record would.
    pub ends_in_text: bool,
    /// Whether the source so far has bytes that could not be decoded, and have become U+FFFD.
    pub has_replacements: bool,
    pub(crate) notation: Notation,
    pub(crate) habit: Habit,
    /// Whether a JSON record with the keys of the one before, and a classic puzzle, is left out.
    pub(crate) skips_repeats: bool,
    /// The columns of its lines and drawn grids.
    pub(crate) line: Arc<Columns>,
    /// What was past a limit of the reader's, and so could not go with its records.
    pub unkept: Option<Loss>,
    /// The columns of a table with a header, even if it has no rows.
    pub(crate) heading: Option<Arc<Columns>>,
    /// The delimiter of a table with no header, whose later fields are also a record's note.
    pub(crate) delimiter: Option<char>,
    /// The rows of Parquet from which the records were made.
    #[cfg(feature = "parquet")]
    pub(crate) typed: Option<Arc<crate::parquet::Rows>>,
}

/// One record, as indices into the batch's vectors. A plain line needs nothing more.
#[derive(Clone, Debug)]
struct Entry {
    line: u64,
    puzzle: Slot,
    details: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
enum Slot {
    Grid(u32),
    Board(u32),
    Fault(u32),
}

#[derive(Clone, Debug, Default)]
struct Details {
    /// How many lines it has after the first.
    more_lines: u32,
    marks: Option<Box<Marks>>,
    /// Its own, if that is not the source's.
    notation: Option<Box<Notation>>,
    columns: Option<u32>,
    /// Where in `text` the comments and titles above it are.
    above: Range<u32>,
    /// With no columns, they are the parts of a [`line`](mod@line).
    fields: Range<u32>,
}

/// The fields of a record that is a line or a drawn grid. It may lack the later ones.
pub(crate) mod line {
    /// The text before the puzzle, and after it.
    pub(crate) const BEFORE: usize = 0;
    pub(crate) const AFTER: usize = 1;
    /// The answer among that text.
    pub(crate) const ANSWER: usize = 2;
}

/// Appends `item`, and returns its index.
fn store<T>(items: &mut Vec<T>, item: T) -> u32 {
    items.push(item);
    items.len() as u32 - 1
}

/// Appends `part`, and returns its place.
#[inline(always)]
fn append(text: &mut String, part: &str) -> Range<u32> {
    text.push_str(part);
    (text.len() - part.len()) as u32..text.len() as u32
}

impl Batch {
    /// The puzzles of the readable records, if they are all classic grids.
    pub fn classic(&self) -> Option<&[Grid]> {
        self.boards.is_empty().then_some(&self.grids)
    }

    /// All the records, in order.
    pub fn records(
        &self,
    ) -> impl ExactSizeIterator<Item = Record<'_>> + DoubleEndedIterator + Clone {
        self.entries.iter().map(|entry| Record::new(self, entry))
    }

    /// The same in runs, each with its puzzles, which are all classic or all boards of one shape.
    pub fn runs(
        &self,
    ) -> impl Iterator<Item = (impl Iterator<Item = Record<'_>> + Clone, Puzzles<'_>)> {
        let (mut rest, mut grids, mut boards) =
            (&self.entries[..], &self.grids[..], &self.boards[..]);
        let likeness = |board: &Board| (board.shape(), board.marks().is_some());
        let kind = move |entry: &Entry| match entry.puzzle {
            Slot::Grid(_) => Some(None),
            Slot::Board(index) => Some(Some(likeness(&self.boards[index as usize]))),
            Slot::Fault(_) => None,
        };
        std::iter::from_fn(move || {
            let first = rest.iter().find_map(kind).flatten();
            let (mut length, mut count) = (rest.len(), grids.len());
            if !boards.is_empty() {
                length = rest.iter().take_while(|it| kind(it).is_none_or(|it| it == first)).count();
                count = rest[..length].iter().filter_map(kind).count();
            }
            let puzzles = match first {
                Some(_) => Puzzles::Boards(boards.split_off(..count)?),
                None => Puzzles::Classic(grids.split_off(..count)?),
            };
            let entries = rest.split_off(..length).filter(|entries| !entries.is_empty())?;
            Some((entries.iter().map(|entry| Record::new(self, entry)), puzzles))
        })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.entries.clear();
        self.grids.clear();
        self.boards.clear();
        self.faults.clear();
        self.details.clear();
        self.columns.clear();
        self.fields.clear();
        self.text.clear();
        self.line = Arc::new(Columns::of_line());
        (self.comments, self.head, self.foot, self.ends_in_text) = Default::default();
        (self.skipped_lines, self.has_spare_marks, self.skips_repeats) = (0, false, false);
        (self.delimiter, self.heading, self.unkept) = (None, None, None);
        #[cfg(feature = "parquet")]
        self.typed.take();
    }

    /// Adds an unreadable record of one line.
    pub(crate) fn refuse(&mut self, fault: Fault) {
        self.record(fault.line..=fault.line, Err(fault));
    }

    /// Adds each of `labels` to the records that have no field of its name.
    pub(crate) fn label(&mut self, labels: &Labels) {
        for (name, value) in labels {
            let all = self.columns.iter_mut().chain([&mut self.line]);
            let lacking = all.filter(|columns| !columns.names.contains(name));
            lacking.for_each(|columns| Arc::make_mut(columns).add_label(name, value));
        }
    }

    /// Gives the last record its `fields`, which are slices of `text`.
    #[inline(always)]
    pub(crate) fn set_fields<'a>(
        &mut self,
        columns: &Arc<Columns>,
        text: &'a str,
        fields: impl Iterator<Item = &'a str>,
    ) {
        if !self.columns.last().is_some_and(|last| Arc::ptr_eq(last, columns)) {
            self.columns.push(Arc::clone(columns));
        }
        let (first, base) = (self.fields.len() as u32, self.text.len());
        self.text.push_str(text);
        self.fields.extend(fields.map(|field| {
            let field = if columns.json { field } else { crate::write::unguarded(field) };
            let start = base + offset(text, field);
            start as u32..(start + field.len()) as u32
        }));
        let (index, fields) = (self.columns.len() as u32 - 1, first..self.fields.len() as u32);
        let details = self.details_of(self.entries.len() - 1);
        (details.columns, details.fields) = (Some(index), fields);
    }

    #[inline]
    fn details_of(&mut self, entry: usize) -> &mut Details {
        let new = || store(&mut self.details, Details::default());
        let index = self.entries[entry].details.get_or_insert_with(new);
        &mut self.details[*index as usize]
    }

    /// Adds the record on these lines.
    #[inline]
    pub(crate) fn record(&mut self, lines: RangeInclusive<u64>, position: Result<Position, Fault>) {
        let (line, last) = lines.into_inner();
        let position = if self.notation.rules == 0 { position } else { self.ruled(position, line) };
        let (puzzle, marks, notation) = match position {
            Ok(Position { grid: AnyGrid::Classic(grid), marks, own }) => {
                self.has_spare_marks |= marks.is_some();
                (Slot::Grid(store(&mut self.grids, grid)), marks, own)
            }
            Ok(Position { grid: AnyGrid::Board(board), marks, own }) => {
                self.has_spare_marks |= marks.is_some() && board.marks().is_none();
                (Slot::Board(store(&mut self.boards, board)), marks, own)
            }
            Err(fault) => (Slot::Fault(store(&mut self.faults, fault)), None, None),
        };
        self.entries.push(Entry { line, puzzle, details: None });
        if marks.is_some() || notation.is_some() || last > line {
            let more_lines = (last - line).try_into().unwrap_or(u32::MAX);
            *self.details_of(self.entries.len() - 1) =
                Details { more_lines, marks, notation, ..Details::default() };
        }
    }

    #[cold]
    fn ruled(&self, position: Result<Position, Fault>, line: u64) -> Result<Position, Fault> {
        position?.ruled(&self.notation, self.boards.last()).map_err(|it| Fault::of_record(it, line))
    }

    /// Adds a classic grid that is all on one line.
    #[inline]
    pub(crate) fn grid(&mut self, line: u64, grid: Grid) {
        let puzzle = Slot::Grid(store(&mut self.grids, grid));
        self.entries.push(Entry { line, puzzle, details: None });
    }

    /// Gives the last record the parts of its [`line`](mod@line).
    #[inline(always)]
    pub(crate) fn note(&mut self, around: [&str; 2], answer: Option<&str>) {
        if answer.is_some() || around.iter().any(|part| !part.trim_ascii().is_empty()) {
            let first = self.fields.len() as u32;
            self.fields.extend(around.map(|part| append(&mut self.text, part)));
            self.fields.extend(answer.map(|part| append(&mut self.text, part)));
            self.details_of(self.entries.len() - 1).fields = first..self.fields.len() as u32;
        }
    }

    /// How many of its records are readable.
    pub(crate) fn readable(&self) -> usize {
        self.grids.len() + self.boards.len()
    }
}
