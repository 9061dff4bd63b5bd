//! The columns of a table that is written, and how each record's own match them.

use std::collections::HashMap;
use std::sync::Arc;

use super::notes::Change;
use super::row::Row;
use crate::columns::Columns;
use crate::field::Field;

/// The input's columns in a table.
#[derive(Clone, Debug, Default)]
pub(super) struct Heading {
    pub(super) names: Vec<String>,
    /// For each of `names`, its field in the latest record.
    pub(super) sources: Vec<Option<usize>>,
    /// The fields of that record which are not among `names`.
    pub(super) left_out: Vec<(usize, String)>,
    /// Which of `names` has the puzzles.
    puzzle: Option<usize>,
    /// The columns of the latest record, once there has been one. A new puzzle has none.
    latest: Option<Option<Arc<Columns>>>,
}

impl Heading {
    pub(super) fn is_empty(&self) -> bool {
        self.latest.is_none()
    }

    /// Whether `row` has the columns of the latest record.
    #[inline]
    pub(super) fn suits(&self, row: &Row<'_>) -> bool {
        // Comparing the names of each row would cost more than matching anew for each batch.
        let columns = row.record.map(|record| Arc::as_ptr(record.heading()));
        self.latest.as_ref().is_some_and(|latest| latest.as_ref().map(Arc::as_ptr) == columns)
    }

    /// Appends those `columns` that it lacks and that `change` leaves true. A new puzzle has just `puzzle`.
    pub(super) fn add(&mut self, columns: Option<&Arc<Columns>>, change: Change) {
        let puzzle = self.turn_to(columns, change);
        for (index, name) in self.left_out.drain(..) {
            self.names.push(name);
            self.sources.push(Some(index));
        }
        let own = || self.sources.iter().position(|&source| source.is_some() && source == puzzle);
        self.puzzle = self.puzzle.or_else(own);
    }

    /// Matches `columns` by name, and returns the one that has the puzzle. The puzzles
    /// go under each other whatever their columns are called.
    pub(super) fn turn_to(
        &mut self,
        columns: Option<&Arc<Columns>>,
        change: Change,
    ) -> Option<usize> {
        let bare = ["puzzle".to_owned()];
        let names = columns.map_or(&bare[..], |columns| &columns.names);
        let puzzle = columns.map_or(Some(0), |columns| Some(columns.puzzle.as_ref()?.index));
        let mut unmatched: HashMap<&str, usize> = names
            .iter()
            .map(String::as_str)
            .zip(0..)
            .filter(|it| !change.outdates(it.0, names))
            .collect();
        self.sources = self.names.iter().map(|name| unmatched.remove(name.as_str())).collect();
        for (source, name) in self.sources.iter_mut().zip(&self.names) {
            if source.is_none() {
                let same = unmatched.keys().filter(|other| other.eq_ignore_ascii_case(name)).min();
                *source = same.copied().and_then(|other| unmatched.remove(other));
            }
        }
        if let (Some(ours), Some(theirs)) = (self.puzzle, puzzle)
            && self.sources[ours].is_none()
        {
            self.sources[ours] = unmatched.remove(names[theirs].as_str());
        }
        self.left_out = unmatched.into_iter().map(|(name, index)| (index, name.into())).collect();
        self.left_out.sort_unstable();
        self.latest = Some(columns.cloned());
        puzzle
    }

    /// Its names, and then those of `results`, each prefixed until it differs from them.
    pub(super) fn names_with(&self, results: &[Field]) -> Vec<String> {
        let free_name = |field: &Field| {
            let mut name = field.name.to_owned();
            while self.names.iter().any(|taken| taken.eq_ignore_ascii_case(&name)) {
                name.insert_str(0, "ninefold_");
            }
            name
        };
        self.names.iter().cloned().chain(results.iter().map(free_name)).collect()
    }
}
