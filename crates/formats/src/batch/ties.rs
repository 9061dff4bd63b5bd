//! What may tie a record to its neighbours. It shows only when a source's batches are put in order.

use ninefold_core::{AnyGrid, GridRef};

use super::{Batch, Record};
use crate::Loss;
use crate::parse::position::completes;
use crate::parse::punctuation::has_byte;
use crate::read::Gap;

/// A summary of consecutive records.
#[derive(Clone, Debug, Default)]
pub struct Ties {
    /// The text above the first record, the first text between two, and a foot that may be the last one's.
    top: Option<String>,
    between: Option<String>,
    foot: Option<String>,
    /// The first two grids, the last, and each full one with the one before. Some are called solutions.
    grids: Vec<(AnyGrid, bool)>,
    /// How many have solved an earlier one. One that is called a solution counts twice.
    pairs: usize,
}

impl Ties {
    /// Those of `batch`. Its grids count only if they `are_changed`.
    pub(crate) fn of(batch: &Batch, are_changed: bool) -> Ties {
        let records = batch.records().take_while(|record| record.columns().is_none());
        let text = |record: Record<'_>| record.above().or(record.caption()).map(str::to_owned);
        let top = |first| batch.head.clone() + &text(first).unwrap_or_default();
        // A row with a column for its own solution has no need of another row's.
        let is_open = |it: &Record| are_changed && !(it.has_header() && it.has_answer_column());
        let all = batch.records().take_while(is_open).flat_map(|it| it.puzzle().ok().zip(Some(it)));
        let are_full = all.clone().map(|it| !has_byte(it.0.values(), |value| value == 0));
        let are_full = Vec::from_iter(are_full.chain([true]));
        let kept = all.enumerate().filter(|&(at, _)| at < 2 || are_full[at] || are_full[at + 1]);
        let is_called = |it| text(it).is_some_and(|it| it.to_lowercase().contains("solution"));
        Ties {
            top: records.clone().next().map(top),
            between: records.skip(1).take_while(|_| !batch.text.is_empty()).find_map(text),
            foot: batch.ends_in_text.then(|| batch.foot.clone()),
            grids: kept.map(|(_, (grid, record))| (grid.into(), is_called(record))).collect(),
            pairs: 0,
        }
    }

    /// Turns to another source, which has texts of its own but may have the solutions to this one.
    pub fn end_source(&mut self) {
        (self.top, self.between) = (None, None);
    }

    /// Adds those of the `next` batch.
    ///
    /// # Errors
    ///
    /// Some records have been, or would be, parted from what belongs to them.
    pub fn join(&mut self, next: Ties) -> Result<(), Loss> {
        let Ties { top, between, foot, grids, .. } = next;
        let seam = top.as_ref().filter(|text| self.top.is_some() && !text.is_empty());
        self.between = self.between.take().or_else(|| seam.or(between.as_ref()).cloned());
        self.top = self.top.take().or(top);
        // A book has its solutions at the back, starting with those of the first puzzles.
        for (grid, is_called) in grids {
            let is_pair = self.grids.iter().any(|it| solves(grid.as_ref(), it.0.as_ref()));
            self.pairs += usize::from(is_pair) << u8::from(is_called);
            self.grids.truncate(2);
            self.grids.push((grid, is_called));
        }

        // The texts were taken for titles. A foot casts doubt on that, unless only the top is like them.
        if let [Some(top), Some(between), Some(foot)] =
            [&self.top, &self.between, &foot].map(|it| it.as_ref().map(|it| Gap::of(it.lines())))
            && (foot.is_like(&between) || !top.is_like(&between))
        {
            return Err(Loss::Unclear);
        }
        // One pair among other records is no habit.
        if self.pairs > 1 { Err(Loss::Apart) } else { Ok(()) }
    }
}

pub(crate) fn solves(grid: GridRef<'_>, puzzle: GridRef<'_>) -> bool {
    puzzle.shape() == grid.shape()
        && (1..grid.values().len()).contains(&puzzle.clue_count())
        && !grid.values().contains(&0)
        && completes(grid.values(), puzzle.values())
}
