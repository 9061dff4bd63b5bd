//! A random sample of a stream of puzzles.

use std::collections::BTreeMap;
use std::sync::Arc;

use ninefold_core::{AnyGrid, Board, Grid, GridRef, Puzzles};
use ninefold_operations::{Answer, Shuffle, Strategy, Unsupported};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// Some of the puzzles of one input, chosen at random but the same in every run.
///
/// Every puzzle draws a lot, and the lowest lots win. So memory is that of the sample alone, and a
/// small sample is part of every larger one.
#[derive(Debug)]
pub struct Sample {
    name: String,
    size: usize,
    lots: Pcg64Mcg,
    offered: u64,
    /// By lot, and then by position, in case two lots are equal.
    kept: BTreeMap<(u64, u64), Entry>,
}

#[derive(Debug)]
struct Entry {
    position: u64,
    puzzle: AnyGrid,
    place: Place,
}

/// Where a puzzle stood.
#[derive(Clone, Debug)]
pub(super) struct Place {
    pub(super) file: Arc<str>,
    pub(super) line: u64,
}

/// The puzzles that the contenders get, in input order.
#[derive(Debug)]
pub(super) struct Chosen {
    pub(super) name: String,
    pub(super) offered: u64,
    pub(super) places: Vec<Place>,
    puzzles: Collection,
}

#[derive(Debug)]
enum Collection {
    Classic(Vec<Grid>),
    Boards(Vec<Board>),
}

impl Sample {
    pub(super) fn new(name: String, size: usize) -> Sample {
        Sample { name, size, lots: Pcg64Mcg::seed_from_u64(0), offered: 0, kept: BTreeMap::new() }
    }

    /// Gives the next puzzle of the input its chance. It stood on `line` of `file`.
    pub fn offer(&mut self, puzzle: GridRef<'_>, file: &Arc<str>, line: u64) {
        let (lot, position) = (self.lots.random(), self.offered);
        self.offered += 1;
        if self.kept.len() == self.size {
            match self.kept.last_entry() {
                Some(highest) if lot < highest.key().0 => _ = highest.remove(),
                _ => return,
            }
        }
        let place = Place { file: Arc::clone(file), line };
        self.kept.insert((lot, position), Entry { position, puzzle: puzzle.into(), place });
    }

    /// What the results call the input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many puzzles have been offered.
    pub fn offered(&self) -> u64 {
        self.offered
    }

    /// One board among classic grids makes boards of them all.
    pub(super) fn is_classic(&self) -> bool {
        self.puzzles().all(|puzzle| puzzle.classic().is_some())
    }

    /// Why `strategy` cannot run on it, if it cannot.
    pub(super) fn obstacle(&self, strategy: Strategy) -> Option<Unsupported> {
        let mut boards = self.puzzles().filter(|puzzle| puzzle.classic().is_none());
        boards.find_map(|puzzle| strategy.takes(&puzzle.to_board()).err())
    }

    pub(super) fn puzzles(&self) -> impl Iterator<Item = GridRef<'_>> {
        self.kept.values().map(|entry| entry.puzzle.as_ref())
    }

    /// Disguises the puzzles if there is a `shuffle`. `how_many` sees them in random order, and may
    /// cut the sample short.
    pub(super) fn choose(
        self,
        shuffle: Option<u64>,
        how_many: impl FnOnce(Puzzles<'_>) -> usize,
    ) -> Chosen {
        let is_classic = self.is_classic();
        let mut entries: Vec<Entry> = self.kept.into_values().collect();
        if let Some(shuffle) = shuffle.map(Shuffle::new) {
            for Entry { puzzle, position, .. } in &mut entries {
                let copy = shuffle.copies(*position, puzzle.as_ref(), &Answer::NotAsked).next();
                *puzzle = copy.expect("the copies are endless").puzzle;
            }
        }
        entries.truncate(how_many(Collection::new(&entries, is_classic).puzzles()));
        entries.sort_unstable_by_key(|entry| entry.position);
        let puzzles = Collection::new(&entries, is_classic);
        let places = entries.into_iter().map(|entry| entry.place).collect();
        Chosen { name: self.name, offered: self.offered, places, puzzles }
    }
}

impl Chosen {
    pub(super) fn puzzles(&self) -> Puzzles<'_> {
        self.puzzles.puzzles()
    }

    /// The size of the puzzles, if they have only one.
    pub(super) fn size(&self) -> Option<usize> {
        let mut sizes = self.puzzles().iter().map(|puzzle| puzzle.shape().size());
        sizes.next().filter(|&first| sizes.all(|size| size == first))
    }
}

impl Collection {
    fn new(entries: &[Entry], is_classic: bool) -> Collection {
        let puzzles = entries.iter().map(|entry| entry.puzzle.as_ref());
        if is_classic {
            Collection::Classic(puzzles.filter_map(GridRef::classic).collect())
        } else {
            Collection::Boards(puzzles.map(|puzzle| puzzle.to_board().into_owned()).collect())
        }
    }

    fn puzzles(&self) -> Puzzles<'_> {
        match self {
            Collection::Classic(grids) => grids.into(),
            Collection::Boards(boards) => boards.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lines that are chosen from 1,000. Each holds its own number.
    fn chosen(size: usize, cut: usize) -> Vec<u64> {
        let grid = |line: u64| format!("{line:081}").parse::<Grid>().unwrap();
        let mut sample = Sample::new(String::new(), size);
        (0..1000).for_each(|line| sample.offer((&grid(line)).into(), &"".into(), line));
        let chosen = sample.choose(None, |_| cut);
        let lines: Vec<u64> = chosen.places.iter().map(|place| place.line).collect();
        assert_eq!(chosen.puzzles(), (&Vec::from_iter(lines.iter().copied().map(grid))).into());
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
