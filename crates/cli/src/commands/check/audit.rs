//! The totals of `check`: the spread of clue counts, and the accuracy of the answers.

use std::fmt;

use indicatif::HumanCount;
use ninefold_core::Grid;

use super::marking::{Mark, Marked};
use crate::shell::console;

/// The length of the histogram's longest bar.
const BAR: u64 = 30;

pub(super) struct Audit {
    /// How many puzzles have each number of clues.
    clues: [u64; 82],
    /// How many answers have each of [`Mark::ALL`].
    marks: [u64; Mark::ALL.len()],
    cells: Share,
    blanks: Share,
}

#[derive(Clone, Copy, Default)]
struct Share {
    right: u64,
    total: u64,
}

impl Default for Audit {
    fn default() -> Audit {
        Audit { clues: [0; 82], marks: [0; _], cells: Share::default(), blanks: Share::default() }
    }
}

impl Audit {
    pub(super) fn count(&mut self, puzzle: &Grid, marked: Option<&Marked>) {
        let clues = puzzle.clue_count();
        self.clues[clues] += 1;
        let Some(marked) = marked else { return };
        self.marks[marked.mark as usize] += 1;
        if let Some(cells) = marked.cells {
            self.cells.add(Share { right: cells.right as u64, total: 81 });
            self.blanks.add(Share { right: cells.right_blanks as u64, total: 81 - clues as u64 });
        }
    }

    pub(super) fn add(&mut self, other: &Audit) {
        let ours = self.clues.iter_mut().chain(&mut self.marks);
        ours.zip(other.clues.iter().chain(&other.marks)).for_each(|(ours, theirs)| *ours += theirs);
        self.cells.add(other.cells);
        self.blanks.add(other.blanks);
    }

    fn write_answers(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.marks.iter().sum();
        if total == 0 {
            return write!(f, "\nno answers were marked; --solution-column names a column of them");
        }
        let marks = Mark::ALL.iter().zip(self.marks).filter(|&(_, count)| count > 0);
        let marks: Vec<_> =
            marks.map(|(mark, count)| format!("{} {}", HumanCount(count), mark.name())).collect();
        write!(f, "\n{}: {}", console::counted(total, "answer"), marks.join(", "))?;
        let puzzles = Share { right: self.marks[Mark::Correct as usize], total };
        for (unit, share) in
            [("puzzle", puzzles), ("cell", self.cells), ("blank cell", self.blanks)]
        {
            if share.total > 0 {
                write!(f, "\n  {:<15}{share}", format!("by {unit}"))?;
            }
        }
        Ok(())
    }

    fn write_clues(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seen = || (0..).zip(self.clues).filter(|&(_, count)| count > 0);
        let (Some((fewest, _)), Some((most, _))) = (seen().next(), seen().last()) else {
            return Ok(());
        };
        if fewest == most {
            return write!(f, "\nclues: {fewest}");
        }
        let sum: u64 = seen().map(|(clues, count)| clues * count).sum();
        let mean = sum as f64 / self.clues.iter().sum::<u64>() as f64;
        write!(f, "\nclues: {fewest} to {most}, mean {mean:.1}")?;

        let tallest = self.clues.into_iter().max().unwrap_or(1);
        let width = HumanCount(tallest).to_string().len();
        seen().try_for_each(|(clues, count)| {
            let bar = "#".repeat((count * BAR).div_ceil(tallest) as usize);
            write!(f, "\n  {clues:>2}  {:>width$}  {bar}", HumanCount(count).to_string())
        })
    }
}

/// Each line starts with a line end, so that it can follow the totals by status.
impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_answers(f)?;
        self.write_clues(f)
    }
}

impl Share {
    fn add(&mut self, other: Share) {
        self.right += other.right;
        self.total += other.total;
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Rounded down, so that only a perfect score shows as 100%.
        let percent = (self.right * 10_000 / self.total) as f64 / 100.0;
        write!(
            f,
            "{percent:>6.2}% right ({} of {})",
            HumanCount(self.right),
            HumanCount(self.total)
        )
    }
}
