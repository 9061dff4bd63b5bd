//! The neighbours of puzzles, round after round.
//!
//! A round goes a block of seeds at a time. Threads [expand](Vary::expand) its parts, a [`Tour`]
//! sifts out the classes that it has met, and threads [test](Vary::test) the rest.

use std::collections::{HashMap, HashSet};
use std::iter;

use ninefold_core::{AnyGrid, GridRef};
use ninefold_generate::{Best, Difficulty, Move, Stem, ease, neighbours};
use ninefold_simd::Simd;

use crate::sameness::{class_hash, line_hash, packed};
use crate::select::has_symmetry;
use crate::{Crop, Generated, Key, Operation, Pile, Select, Selected, Unsupported, Workspace};

/// The stems of classic grids that are expanded together, and how many of them a board counts as.
const PART: usize = 1024;
const BOARD: usize = 256;

/// The parts of a block.
const BLOCK: usize = 16;

/// What a tour may hold, and what a class takes of that while its table grows.
const MOST_BYTES: usize = 1 << 30;
const CLASS_BYTES: usize = 32;

/// Finds the puzzles with exactly one solution that are one move from some seeds: one of each
/// class, and none of a seed's own. They are the same on any number of threads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vary {
    /// The move.
    pub step: Move,
    /// In each round after the first, the seeds are those that passed in the one before.
    pub rounds: u64,
    /// The tests that a puzzle must pass.
    pub select: Select,
    /// Stops at so many puzzles.
    pub count: Option<u64>,
    /// Gives each puzzle its [rating](Generated::rating).
    pub is_rated: bool,
}

/// A neighbour that has yet to be tested.
#[derive(Clone, Debug)]
pub struct Neighbour {
    new: Generated,
    /// Its [`ease`], if only very hard puzzles are wanted.
    ease: Option<u32>,
}

impl Vary {
    /// One round of one clue out and one in, with no test.
    pub fn new() -> Vary {
        Vary { step: Move::ONE, rounds: 1, select: Select::new(), count: None, is_rated: false }
    }

    /// The tour, which has no seeds yet.
    pub fn tour(&self) -> Tour {
        Tour { vary: self.clone(), ..Tour::default() }
    }

    /// The neighbours in one part of a [block](Tour::next_block).
    pub fn expand(&self, stems: &[Stem], workspace: &Workspace) -> Vec<Neighbour> {
        let Select { symmetry, is_inverted, limits, ref ratings, .. } = self.select;
        let wanted = Difficulty::new(None, ratings.clone(), None);
        let is_hard = !is_inverted && wanted.is_ok_and(|it| it.is_very_hard());
        let (mut found, mut lanes) =
            (neighbours(stems, limits.max_nodes(), workspace.cancel().flag()), Simd::new());
        // A class may also come in a disguise that hides its symmetry, and must not be spent on that.
        found.retain(|(_, it)| {
            is_inverted || symmetry.is_none_or(|wanted| has_symmetry(it.givens(), wanted))
        });
        let describe = |(family, puzzle): (u64, ninefold_generate::Puzzle)| Neighbour {
            ease: puzzle.givens().classic().filter(|_| is_hard).map(|grid| ease(&grid, &mut lanes)),
            new: Generated {
                identity: Some(class_hash(puzzle.givens())),
                puzzle,
                rating: None,
                is_minimal: None,
                family,
            },
        };
        found.into_iter().map(describe).collect()
    }

    /// How many neighbours are best tested together.
    pub fn best_batch(&self) -> usize {
        if self.select.is_quick() && !self.is_rated { PART } else { 8 }
    }

    /// Each neighbour with its verdict.
    ///
    /// # Errors
    ///
    /// A test does not take puzzles of this kind.
    pub fn test(
        &self,
        all: &[Neighbour],
        workspace: &mut Workspace,
    ) -> Result<Vec<(Generated, Selected)>, Unsupported> {
        let is_packed = |it: &Neighbour| matches!(it.new.puzzle(), GridRef::Classic(_));
        let mut verdicts = Vec::new();
        for run in all.chunk_by(|a, b| is_packed(a) == is_packed(b)) {
            let pile = Pile::from_iter(run.iter().map(|it| it.new.puzzle()));
            self.select.takes(pile.puzzles())?;
            verdicts.extend(self.select.each(pile.puzzles().into(), workspace));
        }
        let finish = |(Neighbour { new, .. }, verdict): (&Neighbour, Selected)| {
            let rate = Some(self.select.rate).filter(|_| self.is_rated && verdict.is_kept);
            (new.clone().rated(rate, &workspace.cancel()), verdict)
        };
        Ok(all.iter().zip(verdicts).map(finish).collect())
    }
}

ninefold_core::impl_default!(Vary, Vary::new());

/// The state of a [`Vary`] that is under way.
#[derive(Default)]
pub struct Tour {
    /// Its options.
    pub vary: Vary,
    /// How many neighbours were left out because a test was in [doubt](crate::Doubt).
    pub in_doubt: u64,
    /// The hash of each class that has been met.
    seen: HashSet<u64>,
    /// Those of the next round, each with its family.
    seeds: Vec<(AnyGrid, u64)>,
    /// What is left of this round.
    stems: Option<Box<dyn Iterator<Item = Stem> + Send>>,
    /// What the seeds of both take.
    bytes: usize,
    round: u64,
    found: u64,
    best: Option<Best>,
}

ninefold_core::impl_debug!(Tour, |tour, f| f.debug_tuple("Tour").field(&tour.vary).finish());

impl Tour {
    /// Adds a seed. Its descendants have this `family`.
    ///
    /// # Errors
    ///
    /// It has pencil marks.
    pub fn add_seed(&mut self, seed: GridRef<'_>, family: u64) -> Result<(), Unsupported> {
        if seed.marks().is_some() {
            return Err(Unsupported::Marks);
        }
        if !self.is_full() {
            self.seen.insert(class_hash(seed));
            self.hold(seed, family);
        }
        Ok(())
    }

    /// Leaves out the class of a puzzle that is known already, given its key [by puzzle](crate::Sameness::Puzzle).
    pub fn exclude(&mut self, key: &Key) {
        if !self.is_full() {
            self.seen.insert(line_hash(key.form.as_ref(), 0));
        }
    }

    /// Whether it holds too much to go on. Once it does, it takes no more seeds or known classes.
    pub fn is_full(&self) -> bool {
        self.bytes + CLASS_BYTES * self.seen.len() > MOST_BYTES
    }

    fn hold(&mut self, seed: GridRef<'_>, family: u64) {
        self.seeds.push((packed(seed), family));
        self.bytes += bytes_of(seed);
    }

    /// The parts of the next block, unless the tour is over.
    pub fn next_block(&mut self) -> Option<Vec<Vec<Stem>>> {
        let part = || {
            let (mut part, mut weight) = (Vec::new(), 0);
            while weight < PART
                && let Some(stem) = self.stems.as_mut()?.next()
            {
                weight += if stem.is_classic() { 1 } else { BOARD };
                part.push(stem);
            }
            Some(part).filter(|part| !part.is_empty())
        };
        let block = Vec::from_iter(iter::from_fn(part).take(BLOCK));
        let is_last_round = self.round == self.vary.rounds || self.seeds.is_empty();
        if self.is_done() || (block.is_empty() && is_last_round) {
            return None;
        }
        if block.is_empty() {
            let (seeds, step) = (std::mem::take(&mut self.seeds), self.vary.step);
            self.bytes = seeds.iter().map(|(seed, _)| bytes_of(seed.as_ref())).sum();
            let stems = move |(seed, family): (AnyGrid, _)| step.stems(seed.as_ref(), family);
            self.stems = Some(Box::new(seeds.into_iter().flat_map(stems)));
            self.round += 1;
        }
        Some(block)
    }

    /// The first of each new class among the neighbours of a block, in the order to test them in:
    /// the most promising first, or else one of each family in turn.
    pub fn sift(&mut self, mut all: Vec<Neighbour>) -> Vec<Neighbour> {
        all.retain(|it| it.new.identity.is_some_and(|class| self.seen.insert(class)));
        let mut counts = HashMap::<u64, u32>::new();
        all.sort_by_cached_key(|it| {
            it.ease.unwrap_or_else(|| {
                *counts.entry(it.new.family).and_modify(|count| *count += 1).or_default()
            })
        });
        all
    }

    /// Those that have passed, as far as they are still wanted.
    pub fn take(&mut self, tested: Vec<(Generated, Selected)>) -> Crop {
        let mut crop = Crop::default();
        for (new, verdict) in tested {
            if self.is_done() {
                break;
            }
            crop.attempts += 1;
            self.in_doubt += u64::from(verdict.doubt.is_some());
            let rating = new.rating.or(verdict.rating).filter(|it| it.is_classic());
            let rated = rating.map(|it| Best::from(it.er()));
            let fewest = Some(Best::Clues(new.puzzle().clue_count()));
            self.best = [self.best, rated, fewest].into_iter().flatten().min();
            if verdict.is_kept {
                if self.round < self.vary.rounds {
                    self.hold(new.puzzle(), new.family);
                }
                self.found += 1;
                crop.puzzles.push(new);
            }
        }
        Crop { best: self.best, ..crop }
    }

    /// Whether it has as many puzzles as were wanted.
    pub fn is_done(&self) -> bool {
        Some(self.found) == self.vary.count
    }
}

/// What a seed takes, in a list that doubles as it grows.
fn bytes_of(seed: GridRef<'_>) -> usize {
    2 * size_of::<(AnyGrid, u64)>() + if seed.classic().is_some() { 0 } else { seed.values().len() }
}
