//! Stacks rows into grids, so that a short grid never borrows the next one's rows.
//!
//! Blank lines and rules occur both inside grids and between them. Nine rows whose gaps are
//! *regular*, the same after rows 3 and 6 and the same after all the others, are a grid at once.
//! Any others wait for a few more rows, and are then cut at the widest gap.

use std::cmp::Reverse;

use super::row::{self, Row};
use crate::batch::Position;
use crate::fault::Cause;
use crate::{Batch, Fault};

/// With this many rows waiting, the end of even a grid with rows to spare has been seen.
const ENOUGH_ROWS: usize = 12;

/// What stands between two rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Gap {
    comments: usize,
    blanks: usize,
    /// Hollow lines are among these, until they prove to be rows.
    rules: usize,
    hollow: Hollow,
}

/// Lines such as `---------` or `,,,,,,,,`, which are rows only in a grid with that blank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Hollow {
    symbol: Option<char>,
    total: usize,
    /// How many come before the first blank line or comment, and so may end the grid above.
    upper: usize,
    /// How many come after the last, and so may start the grid below.
    lower: usize,
}

impl Gap {
    pub(super) fn add_blank(&mut self) {
        self.blanks += 1;
        self.hollow.lower = 0;
    }

    pub(super) fn add_comment(&mut self) {
        self.comments += 1;
        self.hollow.lower = 0;
    }

    pub(super) fn add_rule(&mut self) {
        self.rules += 1;
    }

    pub(super) fn add_hollow(&mut self, symbol: char) {
        self.rules += 1;
        self.hollow.symbol = Some(symbol);
        self.hollow.total += 1;
        self.hollow.upper += usize::from(self.comments + self.blanks == 0);
        self.hollow.lower += 1;
    }

    fn width(&self) -> (usize, usize, usize) {
        (self.comments, self.blanks, self.rules)
    }

    fn is_empty(&self) -> bool {
        *self == Gap::default()
    }
}

#[derive(Clone, Debug)]
struct Stacked {
    above: Gap,
    line: u64,
    row: Result<Row, Fault>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Stack {
    rows: Vec<Stacked>,
    /// What has come since the last row.
    below: Gap,
}

/// A way to make nine rows of the first `rows` and the hollow lines among and around them.
#[derive(Clone, Copy)]
struct Filling {
    above: usize,
    rows: usize,
    below: usize,
}

impl Stack {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.below.hollow.total == 0
    }

    pub(super) fn has_rows(&self) -> bool {
        !self.rows.is_empty()
    }

    pub(super) fn gap(&mut self) -> &mut Gap {
        &mut self.below
    }

    pub(super) fn push(&mut self, line: u64, row: Result<Row, Fault>, batch: &mut Batch) {
        self.rows.push(Stacked { above: std::mem::take(&mut self.below), line, row });
        if self.rows.len() == ENOUGH_ROWS {
            self.cut(false, batch);
        }
        if self.is_regular() && self.hollow_rows(0).lower == 0 && !self.may_have_ruler() {
            self.take(9, batch);
        }
    }

    /// Says that no more rows follow these.
    pub(super) fn end(&mut self, batch: &mut Batch) {
        while self.has_rows() {
            self.cut(true, batch);
        }
        self.below = Gap::default();
    }

    /// The gap above row `index`, which may be the one that is yet to come.
    fn above(&self, index: usize) -> &Gap {
        self.rows.get(index).map_or(&self.below, |stacked| &stacked.above)
    }

    fn is_regular(&self) -> bool {
        let width = |index| self.above(index).width();
        self.rows.get(..9).is_some_and(|rows| rows.iter().all(|stacked| stacked.row.is_ok()))
            && [2, 4, 5, 7, 8].into_iter().all(|index| width(index) == width(1))
            && width(3) == width(6)
            && width(3) >= width(1)
    }

    fn starts_with_ruler(&self) -> bool {
        self.rows.first().is_some_and(|first| first.row.as_ref().is_ok_and(Row::is_ruler))
    }

    /// Whether the first nine rows had better wait for a tenth: as a grid's top row, what looks
    /// like its column numbers would break the rules.
    fn may_have_ruler(&self) -> bool {
        let rows = self.rows.iter().take(9).map(|stacked| stacked.row.clone());
        self.starts_with_ruler()
            && position(rows, 0).is_ok_and(|position| position.grid.validate().is_err())
    }

    /// Takes one record, or a line of column numbers, off the top.
    fn cut(&mut self, is_last: bool, batch: &mut Batch) {
        let count = self.rows.len();
        let ends_at = |index| (index == count && is_last) || !self.above(index).is_empty();
        if self.is_regular() && ends_at(9) {
            return self.take(9, batch);
        }
        if count >= 10 && !ends_at(9) && ends_at(10) && self.starts_with_ruler() {
            self.rows.remove(0);
            return;
        }
        let mut fillings = self.fillings();
        if fillings.iter().any(|filling| ends_at(filling.rows)) {
            fillings.retain(|filling| ends_at(filling.rows));
        }
        match fillings[..] {
            [filling] => self.fill(filling, batch),
            [first, ..] => self.refuse(first.rows, Cause::EmptyRows, batch),
            [] if self.is_regular() || (ends_at(9) && self.has_stray_line()) => self.take(9, batch),
            [] => self.cut_at_widest_gap(is_last, batch),
        }
    }

    fn cut_at_widest_gap(&mut self, is_last: bool, batch: &mut Batch) {
        let count = self.rows.len();
        let rank = |&index: &usize| (self.above(index).width(), Reverse(index.abs_diff(9)));
        let widest = (1..count).rev().max_by_key(rank).unwrap_or(count);
        // What is left at the end is one record, unless it has too many rows and a gap to cut at.
        let is_whole = is_last && (count <= 9 || self.above(widest).is_empty());
        match if is_whole { count } else { widest } {
            9 if self.is_divided() => self.refuse(9, Cause::Divided, batch),
            9 => self.take(9, batch),
            10 if self.rows[0].row.is_err() => self.take(1, batch),
            rows => self.refuse(rows, Cause::Rows(rows), batch),
        }
    }

    /// Whether the first nine rows have a gap where no grid has one.
    fn is_divided(&self) -> bool {
        let lines = |index| (self.above(index).blanks, self.above(index).rules);
        [2, 4, 5, 7, 8].into_iter().any(|index| lines(index) != lines(1))
    }

    /// Whether the first nine rows are one grid, with one line too many among them.
    ///
    /// The top of one puzzle and the bottom of another would hardly obey the rules together.
    fn has_stray_line(&self) -> bool {
        let inner = [1, 2, 4, 5, 7, 8].into_iter().filter(|&index| !self.above(index).is_empty());
        let rows = self.rows.iter().take(9).map(|stacked| stacked.row.clone());
        self.rows.len() >= 9
            && inner.count() == 1
            && position(rows, 0).is_ok_and(|position| position.grid.validate().is_ok())
    }

    /// The hollow lines above row `index`, if the rows have their symbol for a blank.
    fn hollow_rows(&self, index: usize) -> Hollow {
        let hollow = self.above(index).hollow;
        let has_blank =
            |stacked: &Stacked| stacked.row.as_ref().is_ok_and(|row| row.blank == hollow.symbol);
        if hollow.total > 0 && self.rows.iter().take(9).any(has_blank) {
            hollow
        } else {
            Hollow::default()
        }
    }

    fn fillings(&self) -> Vec<Filling> {
        let mut fillings = Vec::new();
        let mut inside = 0;
        for rows in 1..=self.rows.len().min(8) {
            for above in 0..=self.hollow_rows(0).lower.min(8) {
                let below = 9_usize.checked_sub(above + rows + inside);
                let below = below.filter(|&below| below <= self.hollow_rows(rows).upper);
                fillings.extend(below.map(|below| Filling { above, rows, below }));
            }
            inside += self.hollow_rows(rows).total;
        }
        fillings
    }

    /// Turns hollow lines into rows, and takes the grid.
    fn fill(&mut self, filling: Filling, batch: &mut Batch) {
        let blanks = |count| std::iter::repeat_n(Ok(Row::default()), count);
        let mut rows = Vec::new();
        for (index, stacked) in self.rows[..filling.rows].iter().enumerate() {
            rows.extend(blanks(if index == 0 {
                filling.above
            } else {
                self.hollow_rows(index).total
            }));
            rows.push(stacked.row.clone());
        }
        rows.extend(blanks(filling.below));
        let line = self.rows[0].line - filling.above as u64;
        batch.push_position(line, position(rows.into_iter(), line));

        self.rows.drain(..filling.rows);
        let next = self.rows.first_mut().map_or(&mut self.below, |stacked| &mut stacked.above);
        next.hollow.lower = next.hollow.lower.min(next.hollow.total - filling.below);
    }

    /// Takes `count` rows, which are nine or have a fault among them.
    fn take(&mut self, count: usize, batch: &mut Batch) {
        let line = self.rows[0].line;
        let rows = self.rows.drain(..count).map(|stacked| stacked.row);
        batch.push_position(line, position(rows, line));
    }

    fn refuse(&mut self, count: usize, cause: Cause, batch: &mut Batch) {
        let line = self.rows[0].line;
        let own = self.rows.drain(..count).find_map(|stacked| stacked.row.err());
        batch.push(line, Err(own.unwrap_or_else(|| Fault::of_record(cause, line))));
    }
}

fn position(rows: impl Iterator<Item = Result<Row, Fault>>, line: u64) -> Result<Position, Fault> {
    let mut nine = [Row::default(); 9];
    for (slot, row) in nine.iter_mut().zip(rows) {
        *slot = row?;
    }
    row::assemble(&nine).map_err(|cause| Fault::of_record(cause, line))
}
