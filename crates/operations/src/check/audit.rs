//! The totals of a check: the spread of clue counts, and the accuracy of the answers.

use super::{Checked, Mark};

/// Adds up what [`Check`](super::Check) says of many puzzles.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    /// How many puzzles have each number of clues.
    clues: Vec<u64>,
    /// How many answers have each of [`Mark::ALL`].
    marks: [u64; Mark::ALL.len()],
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
        self.add_clues(checked.clues, 1);
        let Some(marked) = checked.marked() else { return };
        self.marks[marked.mark() as usize] += 1;
        if let Some((cells, blanks)) = marked.cells_right().zip(marked.blanks_right()) {
            self.cells.add(Share { right: cells as u64, total: checked.cells as u64 });
            self.blanks.add(Share { right: blanks as u64, total: checked.blanks() as u64 });
            let score = marked.score().unwrap_or_default();
            self.score.add(Share { right: (score * 1e9).round() as u64, total: 1_000_000_000 });
        }
    }

    /// Adds the counts of other puzzles.
    pub fn add(&mut self, other: &Audit) {
        other.clues().for_each(|(clues, count)| self.add_clues(clues, count));
        self.marks.iter_mut().zip(other.marks).for_each(|(ours, theirs)| *ours += theirs);
        self.cells.add(other.cells);
        self.blanks.add(other.blanks);
        self.score.add(other.score);
    }

    #[inline]
    fn add_clues(&mut self, clues: usize, count: u64) {
        self.clues.resize(self.clues.len().max(clues + 1), 0);
        self.clues[clues] += count;
    }

    /// Each number of clues that occurs, in order, with how many puzzles have it.
    pub fn clues(&self) -> impl DoubleEndedIterator<Item = (usize, u64)> {
        self.clues.iter().copied().enumerate().filter(|&(_, count)| count > 0)
    }

    /// Each mark that occurs, with how many answers have it.
    pub fn marks(&self) -> impl Iterator<Item = (Mark, u64)> {
        Mark::ALL.iter().copied().zip(self.marks).filter(|&(_, count)| count > 0)
    }

    /// How many of the answers are correct.
    pub fn puzzles(&self) -> Share {
        Share { right: self.marks[Mark::Correct as usize], total: self.marks.iter().sum() }
    }
}

impl Share {
    /// The share from 0 to 1. Of nothing, it is 0.
    pub fn ratio(self) -> f64 {
        self.right as f64 / self.total.max(1) as f64
    }

    fn add(&mut self, other: Share) {
        self.right += other.right;
        self.total += other.total;
    }
}
