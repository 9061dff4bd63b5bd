//! What may tie a record to its neighbours. It shows only when a source's batches are put in order.

use ninefold_core::{AnyGrid, GridRef};

use super::{Batch, Record};
use crate::parse::position::completes;
use crate::read::Gap;
use crate::write::Loss;

/// A summary of consecutive lines or drawn grids of one source.
#[derive(Clone, Debug, Default)]
pub struct Ties {
    /// The text above the first record, the first text between two, and a foot that may be the last one's.
    top: Option<String>,
    between: Option<String>,
    foot: Option<String>,
    /// The first grid and the last, and how many solve the record before them.
    ends: [Option<AnyGrid>; 2],
    pairs: usize,
}

impl Ties {
    /// Those of `batch`. Its grids count only if they `are_changed`.
    pub(crate) fn of(batch: &Batch, are_changed: bool) -> Ties {
        let records = batch.records().take_while(|record| record.columns().is_none());
        let text = |record: Record<'_>| record.above().or(record.caption()).map(str::to_owned);
        let top = |first| batch.head.clone() + &text(first).unwrap_or_default();
        let grids = records.clone().take_while(|_| are_changed).flat_map(Record::puzzle);
        let pairs = grids.clone().zip(grids.clone().skip(1));
        Ties {
            top: records.clone().next().map(top),
            between: records.skip(1).find_map(text),
            foot: batch.ends_in_text.then(|| batch.foot.clone()),
            ends: [grids.clone().next(), grids.last()].map(|grid| grid.map(AnyGrid::from)),
            pairs: pairs.filter(|&(puzzle, grid)| solves(grid, puzzle)).count(),
        }
    }

    /// Adds those of the `next` batch.
    ///
    /// # Errors
    ///
    /// Some records have been, or would be, parted from what belongs to them.
    pub fn join(&mut self, next: Ties) -> Result<(), Loss> {
        let (Ties { top, between, foot, pairs, .. }, [first, last]) = (&next, &next.ends);
        let seam = top.as_ref().filter(|text| self.top.is_some() && !text.is_empty());
        self.between = self.between.take().or_else(|| seam.or(between.as_ref()).cloned());
        self.top = self.top.take().or_else(|| top.clone());
        let across = first.as_ref().zip(self.ends[1].as_ref());
        self.pairs +=
            pairs + usize::from(across.is_some_and(|it| solves(it.0.as_ref(), it.1.as_ref())));
        self.ends[1] = last.clone().or(self.ends[1].take());

        // The texts were taken for titles. A foot casts doubt on that, unless only the top is like them.
        if let [Some(top), Some(between), Some(foot)] =
            [&self.top, &self.between, foot].map(|it| it.as_ref().map(|it| Gap::of(it.lines())))
            && (foot.is_like(&between) || !top.is_like(&between))
        {
            return Err(Loss::Unclear);
        }
        // One pair among other records is no habit.
        if self.pairs > 1 { Err(Loss::Apart) } else { Ok(()) }
    }
}

pub(crate) fn solves(grid: GridRef<'_>, puzzle: GridRef<'_>) -> bool {
    !grid.values().contains(&0)
        && puzzle.shape() == grid.shape()
        && completes(grid.values(), puzzle.values())
        && (1..grid.values().len()).contains(&puzzle.clue_count())
}
