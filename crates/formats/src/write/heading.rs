//! The columns of a table that is written, and how each record's own match them.

use std::collections::HashMap;

use ninefold_core::GridRef;

use super::fields::{self, Cell, Layout};
use super::{NewColumn, Row};
use crate::Record;

/// The input's columns in a table that cannot gain any once it has begun.
#[derive(Clone, Debug, Default)]
pub struct Heading {
    names: Vec<String>,
    /// Which of them has the puzzles.
    puzzle: Option<usize>,
    /// The columns of the latest record, once there has been one.
    layout: Option<Layout>,
    /// For each of `names`, its column in `layout`.
    sources: Vec<Option<usize>>,
    /// The columns of `layout` that are not among `names`.
    left_out: Vec<usize>,
    is_closed: bool,
}

impl Heading {
    /// A heading for results alone, which takes no column of the input.
    pub fn closed() -> Heading {
        Heading { is_closed: true, ..Heading::default() }
    }

    /// Appends those columns of `record` that it lacks. Without a record, that is `puzzle`.
    pub fn add(&mut self, record: Option<Record<'_>>) {
        let layout = record.and_then(Record::columns).cloned();
        let (names, puzzle) = (fields::input_names(&layout), puzzle_index(&layout));
        self.match_names(layout);
        for index in std::mem::take(&mut self.left_out) {
            self.names.push(names[index].clone());
            self.sources.push(Some(index));
        }
        self.puzzle = self.puzzle.or_else(|| self.column_for(puzzle?));
    }

    /// Adds `puzzle` if no record has brought any column.
    pub fn complete(&mut self) {
        if self.layout.is_none() {
            self.add(None);
        }
    }

    /// The names of the columns.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The names under which `results` can follow these columns.
    pub fn result_names(&self, results: &[String]) -> Vec<String> {
        fields::result_names(&self.names, results)
    }

    /// Gets ready for the [cells](Heading::cell) of `row`.
    ///
    /// # Errors
    ///
    /// The row has a column for which there is no place. Its other cells are there all the same.
    #[inline]
    pub fn turn_to(&mut self, row: &Row<'_>) -> Result<(), NewColumn> {
        if !self.layout.as_ref().is_some_and(|layout| fields::has_layout(row, layout)) {
            self.match_names(fields::layout_of(row));
        }
        let Some(&index) = self.left_out.first() else { return Ok(()) };
        Err(NewColumn { name: fields::input_names(&fields::layout_of(row)).remove(index) })
    }

    /// Which of the latest record's own columns goes in `column`, if it has any.
    #[inline]
    pub fn source(&self, column: usize) -> Option<usize> {
        self.sources[column].filter(|_| matches!(self.layout, Some(Some(_))))
    }

    /// The grid that `row` puts in `column`, in the place of its record's.
    #[inline]
    pub fn new_grid<'a>(&self, row: &Row<'a>, column: usize) -> Option<GridRef<'a>> {
        Some(fields::new_grid(row, self.source(column)?)?.1)
    }

    /// What `row` has for `column`.
    #[inline]
    pub fn cell<'a>(&self, row: &Row<'a>, column: usize, blank: char) -> Option<Cell<'a>> {
        Some(fields::input_cell(row, self.sources[column]?, blank))
    }

    fn column_for(&self, source: usize) -> Option<usize> {
        self.sources.iter().position(|&other| other == Some(source))
    }

    /// Matches columns by name. The puzzles go under each other whatever their columns are called.
    fn match_names(&mut self, layout: Layout) {
        let names = fields::input_names(&layout);
        let mut unmatched: HashMap<&str, usize> =
            names.iter().map(String::as_str).zip(0..).collect();
        self.sources = self.names.iter().map(|name| unmatched.remove(name.as_str())).collect();
        for (source, name) in self.sources.iter_mut().zip(&self.names) {
            if source.is_none() {
                let same = unmatched.keys().filter(|other| other.eq_ignore_ascii_case(name)).min();
                *source = same.copied().and_then(|other| unmatched.remove(other));
            }
        }
        if let (Some(ours), Some(theirs)) = (self.puzzle, puzzle_index(&layout))
            && self.sources[ours].is_none()
        {
            self.sources[ours] = unmatched.remove(names[theirs].as_str());
        }
        self.left_out = unmatched.into_values().filter(|_| !self.is_closed).collect();
        self.left_out.sort_unstable();
        self.layout = Some(layout);
    }
}

fn puzzle_index(layout: &Layout) -> Option<usize> {
    layout.as_ref().map_or(Some(0), |columns| Some(columns.puzzle.as_ref()?.index))
}
