//! The totals of a check: the spread of clue counts, and the accuracy of the answers.

use std::collections::BTreeMap;

use super::{Checked, Mark};

/// Adds up what [`Check`](super::Check) says of many puzzles.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    /// How many puzzles have each number of clues that occurs.
    pub clues: BTreeMap<usize, u64>,
    /// How many answers have each mark that occurs.
    pub marks: BTreeMap<Mark, u64>,
    /// The cells of the answers to puzzles that have a solution.
    pub cells: Share,
    /// Those of them that the puzzles left blank.
    pub blanks: Share,
    /// Their scores, in billionths, so that the order of adding makes no difference.
    pub score: Share,
}

/// How many of some things are right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    /// How many are.
    pub right: u64,
    /// How many there are.
    pub total: u64,
}

impl Audit {
    /// Counts one puzzle, and its answer.
    #[inline]
    pub fn count(&mut self, checked: &Checked) {
        *self.clues.entry(checked.clues).or_default() += 1;
        let Some(marked) = checked.marked() else { return };
        *self.marks.entry(marked.mark()).or_default() += 1;
        if let Some((cells, blanks)) = marked.cells_right.zip(marked.blanks_right()) {
            self.cells.add(cells as u64, checked.cells as u64);
            self.blanks.add(blanks as u64, (checked.cells - checked.clues) as u64);
            self.score.add((marked.score.unwrap_or_default() * 1e9).round() as u64, 1_000_000_000);
        }
    }

    /// Adds the counts of other puzzles.
    pub fn add(&mut self, Audit { clues, marks, cells, blanks, score }: Audit) {
        clues.into_iter().for_each(|(it, count)| *self.clues.entry(it).or_default() += count);
        marks.into_iter().for_each(|(it, count)| *self.marks.entry(it).or_default() += count);
        self.cells.add(cells.right, cells.total);
        self.blanks.add(blanks.right, blanks.total);
        self.score.add(score.right, score.total);
    }

    /// How many of the answers are correct.
    pub fn puzzles(&self) -> Share {
        let right = self.marks.get(&Mark::Correct).copied().unwrap_or(0);
        Share { right, total: self.marks.values().sum() }
    }
}

impl Share {
    /// The share from 0 to 1, unless it is of nothing.
    pub fn ratio(self) -> Option<f64> {
        (self.total > 0).then(|| self.right as f64 / self.total as f64)
    }

    fn add(&mut self, right: u64, total: u64) {
        (self.right, self.total) = (self.right + right, self.total + total);
    }
}
