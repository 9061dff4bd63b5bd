//! Records, stored side by side so that a solver can take the puzzles as one slice.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use ninefold_core::{AnyGrid, Board, Grid, Puzzles, Symbols};

use crate::cause::Cause;
use crate::columns::Columns;
use crate::fault::{Fault, offset};
use crate::notice::{Concern, Notices, Skip};
use crate::parse::notation::Notation;
use crate::parse::position::{Marks, Position};
use crate::parse::text::Sink;

mod record;

pub use self::record::Record;

/// Consecutive records of one source. Their puzzles are all classic grids, or all boards.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    entries: Vec<Entry>,
    grids: Vec<Grid>,
    boards: Vec<Board>,
    faults: Vec<Fault>,
    details: Vec<Details>,
    marks: Vec<Marks>,
    columns: Vec<Arc<Columns>>,
    /// Where each field is in `text`.
    fields: Vec<Range<u32>>,
    text: String,
    skips: Vec<(u64, Skip)>,
    notices: Notices,
    pub(crate) notation: Notation,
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
    puzzle: Result<u32, u32>,
    details: Option<u32>,
}

#[derive(Clone, Debug, Default)]
struct Details {
    /// How many lines it has after the first.
    more_lines: u32,
    marks: Option<u32>,
    columns: Option<u32>,
    /// With no columns, the one field is the text after the puzzle.
    fields: Range<u32>,
}

/// Appends `item`, and returns its index.
#[inline]
fn store<T>(items: &mut Vec<T>, item: T) -> u32 {
    items.push(item);
    items.len() as u32 - 1
}

impl Batch {
    /// The puzzles of the readable records, at whatever size the source has.
    pub fn puzzles(&self) -> Puzzles<'_> {
        if self.notation.has_boards {
            Puzzles::Boards(&self.boards)
        } else {
            Puzzles::Classic(&self.grids)
        }
    }

    /// All the records, in order.
    pub fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> + Clone {
        self.entries.iter().map(|entry| Record::new(self, entry))
    }

    /// The same in runs, each with its puzzles, which are all classic or all boards of one shape.
    pub fn runs(
        &self,
    ) -> impl Iterator<Item = (impl Iterator<Item = Record<'_>> + Clone, Puzzles<'_>)> {
        std::iter::once((self.records(), self.puzzles()))
    }

    /// Whether any record has [pencil marks](Record::marks).
    pub fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    /// The symbols that the source writes its digits in.
    pub fn symbols(&self) -> Symbols {
        self.notation.symbols
    }

    /// The warnings about its lines, and how many were skipped.
    pub fn notices(&self) -> &Notices {
        &self.notices
    }

    /// Each line that was skipped, and why.
    pub fn skips(&self) -> &[(u64, Skip)] {
        &self.skips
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
        self.marks.clear();
        self.columns.clear();
        self.fields.clear();
        self.text.clear();
        self.skips.clear();
        self.notices = Notices::default();
        self.delimiter = None;
        #[cfg(feature = "parquet")]
        self.typed.take();
    }

    /// Adds an unreadable record of one line.
    pub(crate) fn refuse(&mut self, line: u64, fault: Fault) {
        self.record(line..=line, Err(fault));
    }

    /// Gives the last record its `fields`, which are slices of `text`.
    #[inline]
    pub(crate) fn set_fields<'a>(
        &mut self,
        columns: &Arc<Columns>,
        text: &'a str,
        fields: impl Iterator<Item = &'a str>,
    ) {
        if !self.columns.last().is_some_and(|last| Arc::ptr_eq(last, columns)) {
            self.columns.push(Arc::clone(columns));
        }
        let (index, fields) = (self.columns.len() as u32 - 1, self.store_fields(text, fields));
        let details = self.last_details();
        (details.columns, details.fields) = (Some(index), fields);
    }

    #[inline]
    fn store_fields<'a>(
        &mut self,
        text: &'a str,
        fields: impl Iterator<Item = &'a str>,
    ) -> Range<u32> {
        let (first, base) = (self.fields.len() as u32, self.text.len());
        self.text.push_str(text);
        self.fields.extend(fields.map(|field| {
            let start = base + offset(text, field);
            start as u32..(start + field.len()) as u32
        }));
        first..self.fields.len() as u32
    }

    #[inline]
    fn last_details(&mut self) -> &mut Details {
        let entry = self.entries.last_mut().expect("a record has been added");
        let index =
            entry.details.get_or_insert_with(|| store(&mut self.details, Details::default()));
        &mut self.details[*index as usize]
    }

    #[inline]
    fn store_puzzle(&mut self, puzzle: AnyGrid) -> Result<u32, Cause> {
        match (puzzle, self.notation.has_boards) {
            (AnyGrid::Classic(grid), false) => Ok(store(&mut self.grids, grid)),
            (AnyGrid::Classic(grid), true) => Ok(store(&mut self.boards, Board::from(&grid))),
            (AnyGrid::Board(board), true) => Ok(store(&mut self.boards, board)),
            (AnyGrid::Board(_), false) => Err(Cause::Sukaku),
        }
    }
}

impl Sink for Batch {
    #[inline]
    fn record(&mut self, lines: RangeInclusive<u64>, position: Result<Position, Fault>) {
        let (line, last) = lines.into_inner();
        let mut marks = None;
        let puzzle = position.and_then(|position| {
            let stored = self.store_puzzle(position.grid);
            marks = position.marks.filter(|_| stored.is_ok());
            stored.map_err(|cause| Fault::of_record(cause, line))
        });
        let puzzle = puzzle.map_err(|fault| store(&mut self.faults, fault));
        self.entries.push(Entry { line, puzzle, details: None });
        if let Some(marks) = marks {
            self.last_details().marks = Some(store(&mut self.marks, *marks));
        }
        if last > line {
            self.last_details().more_lines = (last - line).try_into().unwrap_or(u32::MAX);
        }
    }

    #[inline]
    fn grid(&mut self, line: u64, grid: Grid) {
        if self.notation.has_boards {
            return self.record(line..=line, Ok(grid.into()));
        }
        self.entries.push(Entry { line, puzzle: Ok(store(&mut self.grids, grid)), details: None });
    }

    #[inline]
    fn note(&mut self, text: &str) {
        let text = text.trim_ascii();
        if !text.is_empty() {
            self.last_details().fields = self.store_fields(text, [text].into_iter());
        }
    }

    fn skip(&mut self, line: u64, reason: Skip) {
        self.skips.push((line, reason));
        self.notices.skip(reason);
    }

    fn notice(&mut self, line: u64, concern: Concern) {
        self.notices.add(line, concern);
    }

    fn readable(&self) -> usize {
        self.grids.len() + self.boards.len()
    }
}
