//! One record of a batch.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use ninefold_core::{AnyGrid, GridRef, Symbols};

use super::{Batch, Details, Entry, Slot, line};
use crate::json::{descend, plain_text};
use crate::parse::{field, reply};
use crate::{Cause, Columns, Fault, Marks, Notation, Place};

/// One puzzle as the input had it, with its place and its other columns.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    pub(crate) batch: &'a Batch,
    entry: &'a Entry,
    details: &'a Details,
}

/// Those of a record that is a puzzle and nothing else.
static BARE: Details = Details {
    more_lines: 0,
    marks: None,
    notation: None,
    columns: None,
    above: 0..0,
    fields: 0..0,
};

impl<'a> Record<'a> {
    #[inline(always)]
    pub(super) fn new(batch: &'a Batch, entry: &'a Entry) -> Record<'a> {
        Record {
            batch,
            entry,
            details: entry.details.map_or(&BARE, |it| &batch.details[it as usize]),
        }
    }

    /// The line on which the record starts, counted from 1.
    #[inline]
    pub fn line(self) -> u64 {
        self.entry.line
    }

    /// The lines that it is on.
    pub fn lines(self) -> RangeInclusive<u64> {
        self.line()..=self.line() + u64::from(self.details.more_lines)
    }

    /// The puzzle, of any size. Its clues may clash, and any marks
    /// that it has are givens.
    ///
    /// # Errors
    ///
    /// The record cannot be read.
    #[inline]
    pub fn puzzle(self) -> Result<GridRef<'a>, &'a Fault> {
        match self.entry.puzzle {
            Slot::Grid(index) => Ok(GridRef::Classic(&self.batch.grids[index as usize])),
            Slot::Board(index) => Ok(GridRef::Board(&self.batch.boards[index as usize])),
            Slot::Fault(index) => Err(&self.batch.faults[index as usize]),
        }
    }

    /// The pencil marks of a 9×9 puzzle, if the input had any.
    #[inline]
    pub fn marks(self) -> Option<&'a Marks> {
        self.details.marks.as_deref()
    }

    /// The symbols that the source writes its digits in.
    #[inline]
    pub fn symbols(self) -> &'a Symbols {
        &self.notation().symbols
    }

    /// Whether the record should have an answer: its source has a column of them, or its line has one.
    #[inline]
    pub fn has_answer_column(self) -> bool {
        match self.columns() {
            Some(columns) => columns.solution.is_some(),
            None => self.ranges().get(line::ANSWER).is_some_and(|it| !it.is_empty()),
        }
    }

    /// The name of that column, or the dotted path to it.
    pub fn answer_column(self) -> Option<String> {
        self.columns().and_then(|columns| columns.path(columns.solution.as_ref()))
    }

    /// The stored answer, unless that is missing or empty. It may be wrong or partial.
    ///
    /// In a reply that is not just a grid, it is found as by [`Notation::answer`](crate::Notation::answer).
    #[inline(always)]
    pub fn answer(self) -> Option<Result<AnyGrid, Fault>> {
        self.grid_in(self.heading().solution.as_ref()?, self.notation())
    }

    /// The same of the reference column, if the options name one.
    #[inline]
    pub fn reference(self) -> Option<Option<Result<AnyGrid, Fault>>> {
        let place = self.columns()?.reference.as_ref()?;
        Some(self.grid_in(place, &self.notation().unmarked()))
    }

    /// The text in the column called `name`, in any letter case.
    pub fn column(self, name: &str) -> Option<String> {
        let (field, is_json) = self.named(name)?;
        Some(if is_json { plain_text(field).into_owned() } else { field.into() })
    }

    /// The same as a JSON value.
    pub fn json(self, name: &str) -> Option<String> {
        let (field, is_json) = self.named(name)?;
        Some(if is_json { field.lines().collect() } else { serde_json::json!(field).to_string() })
    }

    /// Whether its fields have names in the input.
    pub(crate) fn has_header(self) -> bool {
        self.columns().is_some() && self.batch.delimiter.is_none()
    }

    /// Whether its answer has half the digits of a grid, and so is more than words about one.
    pub(crate) fn attempts_answer(self) -> bool {
        let text = self.heading().solution.as_ref().and_then(|it| self.value(it.index));
        let digits = text.unwrap_or_default().bytes().filter(u8::is_ascii_digit).count();
        digits >= self.notation().cells().min(81) / 2
    }

    /// Whether it is the first of its batch.
    pub(crate) fn is_first(self) -> bool {
        std::ptr::eq(self.entry, &self.batch.entries[0])
    }

    /// Whether it is a puzzle and nothing else.
    pub(crate) fn is_bare(self) -> bool {
        self.entry.details.is_none()
    }

    #[inline]
    pub(crate) fn notation(self) -> &'a Notation {
        self.details.notation.as_deref().unwrap_or(&self.batch.notation)
    }

    #[inline(always)]
    pub(crate) fn columns(self) -> Option<&'a Arc<Columns>> {
        Some(&self.batch.columns[self.details.columns? as usize])
    }

    /// Its columns in a table, where a line has some too.
    #[inline]
    pub(crate) fn heading(self) -> &'a Arc<Columns> {
        self.columns().unwrap_or(&self.batch.line)
    }

    /// How many fields it has.
    pub(crate) fn width(self) -> usize {
        self.details.fields.len()
    }

    /// The field in column `index`, unless the row is too short.
    #[inline(always)]
    pub(crate) fn field(self, index: usize) -> Option<&'a str> {
        self.ranges().get(index).map(|range| self.text(range))
    }

    /// All its fields.
    #[inline]
    pub(crate) fn fields(self) -> impl Iterator<Item = &'a str> {
        self.ranges().iter().map(move |range| self.text(range))
    }

    /// The same, but a grid that has a column for each cell is one value.
    #[inline(always)]
    pub(crate) fn value(self, index: usize) -> Option<Cow<'a, str>> {
        self.heading().value(
            index,
            #[inline(always)]
            |index| self.field(index),
        )
    }

    /// The comments and titles above it.
    #[inline]
    pub(crate) fn above(self) -> Option<&'a str> {
        Some(&self.details.above).filter(|range| !range.is_empty()).map(|range| self.text(range))
    }

    /// The comment just above a drawn grid, which is its note.
    #[inline]
    pub(crate) fn caption(self) -> Option<&'a str> {
        (self.details.more_lines > 0 && self.columns().is_none())
            .then(|| self.field(line::AFTER))?
    }

    /// The text from its first field to its last, if that is JSON with no layout in it.
    #[inline]
    pub(crate) fn compact_json(self) -> Option<&'a str> {
        let is_compact = self.details.more_lines == 0 && self.columns()?.is_compact;
        is_compact.then(|| self.span(self.ranges()))?
    }

    /// The same in a table, if just a comma stands between its fields and `is_plain` holds for the
    /// first byte of each. So none has a comma of its own.
    #[inline]
    pub(crate) fn joined_fields(self, is_plain: impl Fn(u8) -> bool) -> Option<&'a str> {
        let (ranges, text) =
            (Some(self.ranges()).filter(|it| it.len() > 1)?, self.batch.text.as_bytes());
        let touch =
            |it: &[Range<u32>]| it[0].end + 1 == it[1].start && text[it[0].end as usize] == b',';
        let starts_well = |it: &Range<u32>| it.is_empty() || is_plain(text[it.start as usize]);
        (!self.columns()?.json && ranges.windows(2).all(touch) && ranges.iter().all(starts_well))
            .then(|| self.span(ranges))?
    }

    /// Where its fields are in the batch's text.
    #[inline]
    fn ranges(self) -> &'a [Range<u32>] {
        &self.batch.fields[self.details.fields.start as usize..self.details.fields.end as usize]
    }

    #[inline]
    fn span(self, ranges: &[Range<u32>]) -> Option<&'a str> {
        Some(self.text(&(ranges.first()?.start..ranges.last()?.end)))
    }

    #[inline(always)]
    fn text(self, range: &Range<u32>) -> &'a str {
        &self.batch.text[range.start as usize..range.end as usize]
    }

    /// The field or the label called `name`, and whether it is JSON.
    fn named(self, name: &str) -> Option<(&'a str, bool)> {
        let columns = self.heading();
        let index = columns.names.iter().position(|other| other.eq_ignore_ascii_case(name))?;
        let label = columns.label(index).map(|json| (json, true));
        label.or_else(|| Some((self.field(index)?, self.columns()?.json)))
    }

    #[inline(always)]
    fn grid_in(self, place: &Place, notation: &Notation) -> Option<Result<AnyGrid, Fault>> {
        let value = self.value(place.index)?;
        let text = descend(&value, place.path.as_deref())?;
        let is_json = self.columns().is_some_and(|columns| columns.json);
        if let Some(grid) = field::plain(text, is_json, notation).filter(|_| !notation.needs_tags) {
            return Some(Ok(grid.into()));
        }
        self.search(text, is_json, notation)
    }

    #[inline(never)]
    fn search(
        self,
        text: &str,
        is_json: bool,
        notation: &Notation,
    ) -> Option<Result<AnyGrid, Fault>> {
        match reply::answer(text, is_json, self.puzzle().ok(), notation) {
            Ok(answer) => Some(Ok(answer.into_digits())),
            Err(Cause::Empty) => None,
            Err(cause) => Some(Err(Fault::of_record(cause, self.line()))),
        }
    }
}
