//! A random sample of a stream of puzzles.

use std::collections::BinaryHeap;

use ninefold_core::Grid;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// Every puzzle draws a lot, and the lowest lots win. So memory is that of the sample alone, and a
/// small sample is part of every larger one.
pub(super) struct Sample {
    size: usize,
    shuffle: Option<u64>,
    lots: Pcg64Mcg,
    offered: u64,
    /// The highest lot is on top, as the next to go.
    kept: BinaryHeap<Entry>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    lot: u64,
    position: u64,
    puzzle: Grid,
}

impl Sample {
    /// A sample of at most `size` puzzles. `shuffle` disguises them, but does not choose them.
    pub(super) fn new(size: usize, shuffle: Option<u64>) -> Sample {
        let lots = Pcg64Mcg::seed_from_u64(0);
        Sample { size, shuffle, lots, offered: 0, kept: BinaryHeap::new() }
    }

    pub(super) fn offer(&mut self, puzzle: Grid) {
        let entry = Entry { lot: self.lots.random(), position: self.offered, puzzle };
        self.offered += 1;
        if self.kept.len() < self.size {
            self.kept.push(entry);
        } else if let Some(mut highest) = self.kept.peek_mut().filter(|highest| entry < **highest) {
            *highest = entry;
        }
    }

    pub(super) fn offered(&self) -> u64 {
        self.offered
    }

    /// The sample in input order. `how_many` sees it in random order, and may cut it short.
    pub(super) fn into_puzzles(self, how_many: impl FnOnce(&[Grid]) -> usize) -> Vec<Grid> {
        let puzzles = |entries: &[Entry]| -> Vec<Grid> {
            let disguise = |Entry { puzzle, .. }: &Entry| match self.shuffle {
                Some(seed) => ninefold_symmetry::shuffle(puzzle, seed),
                None => *puzzle,
            };
            entries.iter().map(disguise).collect()
        };
        let mut entries = self.kept.into_sorted_vec();
        entries.truncate(how_many(&puzzles(&entries)));
        entries.sort_unstable_by_key(|entry| entry.position);
        puzzles(&entries)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Which of 1,000 numbered grids are chosen.
    fn chosen(size: usize, cut: usize) -> Vec<usize> {
        let mut sample = Sample::new(size, None);
        for number in 0..1000 {
            sample.offer(format!("{number:081}").parse().unwrap());
        }
        let puzzles = sample.into_puzzles(|_| cut);
        puzzles.iter().map(|puzzle| puzzle.line('0').to_string().parse().unwrap()).collect()
    }

    #[test]
    fn a_sample_is_in_order_and_from_the_whole_input() {
        let numbers = chosen(200, usize::MAX);
        assert!(numbers.len() == 200 && numbers.is_sorted());
        for quarter in 0..4 {
            let found = numbers.iter().filter(|&number| number / 250 == quarter).count();
            assert!((30..70).contains(&found), "{found} are from quarter {quarter}");
        }
    }

    #[test]
    fn a_sample_cut_short_is_the_sample_of_that_size() {
        assert_eq!(chosen(5000, 30), chosen(30, 30));
    }
}
