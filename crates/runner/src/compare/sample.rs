//! A random sample of a stream of puzzles.

use std::sync::Arc;

use ninefold_core::{AnyGrid, Board, GridRef, Puzzles};
use ninefold_operations::{Answer, Disguised, Shortlist, Strategy, Unsupported};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// Some of the puzzles of one input, chosen at random but the same in every run.
///
/// Every puzzle draws a lot, and the lowest lots win. So memory is that of the sample alone, and a
/// small sample is part of every larger one.
#[derive(Debug)]
pub struct Sample {
    /// What the results call the input.
    pub name: String,
    /// How many puzzles have been offered.
    pub offered: u64,
    lots: Pcg64Mcg,
    /// In order of lot.
    kept: Shortlist<Entry>,
}

/// A puzzle, and where it stood.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    position: u64,
    pub(super) puzzle: AnyGrid,
    pub(super) file: Arc<str>,
    pub(super) line: u64,
}

impl Sample {
    pub(super) fn new(name: String, size: usize) -> Sample {
        let kept = Shortlist::new(None, Some(size as u64));
        Sample { name, lots: Pcg64Mcg::seed_from_u64(0), offered: 0, kept }
    }

    /// Gives the next puzzle of the input its chance. It stood on `line` of `file`.
    pub fn offer(&mut self, puzzle: GridRef<'_>, file: &Arc<str>, line: u64) {
        let position = self.offered;
        let entry = || Entry { position, puzzle: puzzle.into(), file: Arc::clone(file), line };
        self.kept.offer(position, self.lots.random(), entry);
        self.offered += 1;
    }

    /// One board among classic grids makes boards of them all.
    pub(super) fn is_classic(&self) -> bool {
        self.puzzles().all(|puzzle| puzzle.classic().is_some())
    }

    /// Why `strategy` cannot run on it, if it cannot.
    pub(super) fn obstacle(&self, strategy: Strategy) -> Option<Unsupported> {
        let mut boards = self.puzzles().filter(|puzzle| puzzle.classic().is_none());
        boards.find_map(|puzzle| strategy.takes(puzzle.into()).err())
    }

    pub(super) fn puzzles(&self) -> impl Iterator<Item = GridRef<'_>> {
        self.kept.held().map(|entry| entry.puzzle.as_ref())
    }

    /// The puzzles in input order, disguised if there is a `shuffle`. `how_many` sees them in
    /// random order, and may cut the sample short.
    pub(super) fn choose(
        &self,
        shuffle: Option<u64>,
        how_many: impl FnOnce(Puzzles<'_>) -> usize,
    ) -> Vec<Entry> {
        let mut entries = Vec::from_iter(self.kept.held().cloned());
        if let Some(seed) = shuffle {
            for Entry { puzzle, position, .. } in &mut entries {
                let copy =
                    Disguised::copies(puzzle.as_ref(), &Answer::NotAsked, seed, *position).next();
                *puzzle = copy.expect("the copies are endless").puzzle;
            }
        }
        entries.truncate(self.lend(&entries, how_many));
        entries.sort_unstable_by_key(|entry| entry.position);
        entries
    }

    /// Lends `work` the puzzles of some of its `entries` side by side, as solvers take them.
    pub(super) fn lend<T>(&self, entries: &[Entry], work: impl FnOnce(Puzzles<'_>) -> T) -> T {
        let puzzles = entries.iter().map(|entry| entry.puzzle.as_ref());
        if self.is_classic() {
            return work((&Vec::from_iter(puzzles.filter_map(GridRef::classic))).into());
        }
        work((&puzzles.map(|it| it.to_board().into_owned()).collect::<Vec<Board>>()).into())
    }
}

#[cfg(test)]
mod tests {
    use ninefold_core::Grid;

    use super::*;

    /// The lines that are chosen from 1,000. Each holds its own number.
    fn chosen(size: usize, cut: usize) -> Vec<u64> {
        let grid = |line: u64| format!("{line:081}").parse::<Grid>().unwrap();
        let mut sample = Sample::new(String::new(), size);
        (0..1000).for_each(|line| sample.offer((&grid(line)).into(), &"".into(), line));
        let chosen = sample.choose(None, |_| cut);
        let lines: Vec<u64> = chosen.iter().map(|entry| entry.line).collect();
        let grids = Vec::from_iter(lines.iter().copied().map(grid));
        sample.lend(&chosen, |puzzles| assert_eq!(puzzles, (&grids).into()));
        lines
    }

    #[test]
    fn a_sample_is_in_order_and_from_the_whole_input() {
        let lines = chosen(200, usize::MAX);
        assert!(lines.len() == 200 && lines.is_sorted());
        for quarter in 0..4 {
            let found = lines.iter().filter(|&line| line / 250 == quarter).count();
            assert!((30..70).contains(&found), "{found} are from quarter {quarter}");
        }
    }

    #[test]
    fn a_sample_cut_short_is_the_sample_of_that_size() {
        assert_eq!(chosen(5000, 30), chosen(30, 30));
    }
}
