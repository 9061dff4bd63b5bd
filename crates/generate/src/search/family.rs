//! One climb, from random puzzles of its own. It depends only on its generator and its number.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ninefold_core::{AnyGrid, GridRef, Limits, Report, Status};
use ninefold_simd::Simd;
use ninefold_symmetry::Transform;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::stem::complete;
use super::{Best, Guide, Move, Stem};
use crate::dig::{Plan, dig_all, solve};
use crate::quota::Quota;
use crate::{Attempt, Generator, Puzzle, Symmetry};

/// The most puzzles that wait in the pool, and that a family remembers.
const POOL: usize = 4096;
const MEMORY: usize = 1_000_000;

/// This family may give some 12,000 puzzles, and no later one gives more.
const LAST_TO_GROW: u64 = 100;

/// Solutions are counted no further.
const COUNTED: u64 = 32;

/// A board that takes more nodes to judge is left out.
const NODES: u64 = 20_000;

/// The most puzzles that one family may add to so many that were `found` before it.
///
/// So no set is mostly cousins, and a large one spends little of its time on starting anew.
pub const fn family_limit(found: u64) -> u64 {
    4 + found / 12
}

/// The first thing that keeps a puzzle from being as wanted, and by how much. Less is nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    /// Nothing but perhaps its difficulty, which is this far off by the [`Guide`].
    Difficulty(u32),
    Clues(usize),
    Solutions(u64),
    /// There are too many to count. The more guesses the first ones took, the more there are.
    Guesses(u64),
}

/// A puzzle in the pool. Its stems are worked out when it first is the nearest.
type Member = (AnyGrid, Option<Vec<Stem>>);

/// Some givens, and what the solver says of them.
type Child = (AnyGrid, Report<AnyGrid>);

/// Each item is what one step comes to.
pub(crate) struct Family<'a> {
    generator: &'a Generator,
    guide: Option<Guide>,
    /// Whether a move must leave the clues in their cells.
    keeps_pattern: bool,
    cancel: &'a AtomicBool,
    /// Its own at first, and then that of its first random puzzle.
    number: u64,
    rng: Pcg64Mcg,
    /// By gap, and at random among equals.
    pool: BTreeMap<(Gap, u64), Member>,
    seen: HashSet<u64>,
    nearest: Option<Gap>,
    /// The steps since it last came nearer, or found a puzzle.
    idle: usize,
    /// How many more puzzles it may give.
    room: u64,
}

impl<'a> Family<'a> {
    pub(crate) fn new(generator: &'a Generator, number: u64, cancel: &'a AtomicBool) -> Family<'a> {
        let guide = Guide::of(generator);
        // Families do not hear of each other, so it supposes what those before it gave. Where there
        // is a guide, most give nothing.
        let before = if guide.is_some() { number / 3 } else { number }.min(LAST_TO_GROW);
        let room = family_limit((0..before).fold(0, |found, _| found + family_limit(found)));
        Family {
            generator,
            guide,
            keeps_pattern: generator.pattern.is_some() || generator.symmetry != Symmetry::None,
            cancel,
            number,
            rng: Pcg64Mcg::seed_from_u64(generator.key() ^ !number),
            pool: BTreeMap::new(),
            seen: HashSet::new(),
            nearest: None,
            idle: 0,
            room,
        }
    }

    /// Makes random puzzles. If some are as wanted, each is a family, and there is no need to climb.
    fn start(&mut self) -> Vec<Attempt> {
        let count = match (self.generator.is_classic(), self.guide) {
            (false, _) => 1,
            (true, Some(Guide::Technique(_))) => 1024,
            (true, _) => 32,
        };
        let first = self.number * count;
        let starts = self.generator.dig(first..first + count, self.cancel);
        let starts = Vec::from_iter(starts.into_iter().flatten().map(|puzzle| puzzle.givens));
        let reports = solve(starts.iter().map(AnyGrid::as_ref), limits(COUNTED), self.cancel);
        let mut attempts = self.take_in(starts.into_iter().zip(reports).collect(), count, count);
        attempts.iter_mut().zip(first..).for_each(|(attempt, family)| attempt.family = family);
        if attempts.iter().any(|attempt| attempt.puzzle.is_some()) {
            self.room = 0;
        }
        self.number = first;
        attempts
    }

    /// Makes moves on the nearest puzzles of the pool, unless that is empty.
    fn climb(&mut self) -> Option<Vec<Attempt>> {
        let nearest = self.pool.first_key_value()?.0.0;
        // How many stems. Narrow steps climb sooner, and wide ones fill the lanes.
        let width = match nearest {
            _ if !self.generator.is_classic() => 8,
            Gap::Guesses(_) => 32,
            Gap::Solutions(_) => 96,
            _ if self.guide.is_some() && self.keeps_pattern => 8192,
            _ if self.guide == Some(Guide::Probing) => 384,
            _ => 192,
        };
        let (mut stems, mut farthest, mut parents) = (Vec::new(), nearest, 0);
        while stems.len() < width
            && let Some((key, (puzzle, left))) = self.pool.pop_first()
        {
            let mut own = left.unwrap_or_else(|| self.stems_of(puzzle.as_ref(), key.0));
            stems.extend(own.drain(own.len().saturating_sub(width - stems.len())..));
            if !own.is_empty() {
                self.pool.insert(key, (puzzle, Some(own)));
            }
            (farthest, parents) = (key.0, parents + 1);
        }
        // The way to more puzzles in a pattern leads through those with a few solutions.
        let most = match farthest {
            Gap::Guesses(_) => COUNTED,
            Gap::Solutions(count) => COUNTED.min(count + 2),
            _ if self.keeps_pattern && self.guide.is_none() => 3,
            _ => 2,
        };
        let (mut children, keeps_all) = (Vec::new(), most == COUNTED);
        complete(&stems, limits(most), self.cancel, |_, child, report| {
            children.extend((report.is_exact() || keeps_all).then_some((child, report)));
        });
        Some(self.take_in(children, parents, self.room))
    }

    fn stems_of(&mut self, puzzle: GridRef<'_>, gap: Gap) -> Vec<Stem> {
        let chosen = match gap {
            _ if !self.keeps_pattern => Move::ONE,
            Gap::Difficulty(_) | Gap::Clues(_) if self.guide.is_some() => Move::in_place(2),
            _ => Move::in_place(1),
        };
        let mut stems = Vec::from_iter(chosen.stems(puzzle, 0));
        stems.shuffle(&mut self.rng);
        stems
    }

    /// Puts the new ones of `born` into the pool, and gives at `most` so many that are as wanted.
    /// They count as no fewer than so many `attempts`.
    fn take_in(&mut self, born: Vec<Child>, attempts: u64, most: u64) -> Vec<Attempt> {
        let mut new = self.measure(born);
        new.sort_by_key(|&(gap, _)| gap);
        let nearest = new.first().map(|&(gap, _)| gap);
        let mut best = match nearest {
            Some(Gap::Clues(clues)) => Some(Best::Clues(clues)),
            Some(Gap::Solutions(count)) => Some(Best::Solutions(count)),
            _ => None,
        };
        self.idle += 1;
        if nearest.is_some_and(|gap| self.nearest.is_none_or(|old| gap < old)) {
            (self.nearest, self.idle) = (nearest, 0);
        }

        // Rating is dear. Where there is a guide, a few misses in a row speak for the rest.
        let patience = if self.guide.is_some() { 2 } else { usize::MAX };
        let (mut found, mut misses) = (Vec::new(), 0);
        for (gap, puzzle) in new {
            if matches!(gap, Gap::Difficulty(_)) && misses < patience && (found.len() as u64) < most
            {
                let (is_wanted, rating) = self.generator.difficulty.judge(&puzzle);
                let mark = match self.guide {
                    Some(_) => rating.map(Best::from),
                    None if self.generator.pattern.is_some() => Some(Best::Solutions(1)),
                    None => Some(Best::Clues(puzzle.givens().clue_count())),
                };
                best = best.into_iter().chain(mark).min();
                misses = if is_wanted { 0 } else { misses + 1 };
                found.extend(is_wanted.then(|| puzzle.clone()));
            }
            self.pool.insert((gap, self.rng.next_u64()), (puzzle.givens, None));
            if self.pool.len() > POOL {
                self.pool.pop_last();
            }
        }
        if !found.is_empty() {
            (self.room, self.idle) = (self.room.saturating_sub(found.len() as u64), 0);
        }
        let misses = (found.len() as u64..attempts).map(|_| None);
        let attempt = |puzzle| Attempt { puzzle, family: self.number, best };
        found.into_iter().map(Some).chain(misses).map(attempt).collect()
    }

    /// Those that have not been seen, after any digging, each with its gap.
    fn measure(&mut self, mut born: Vec<Child>) -> Vec<(Gap, Puzzle)> {
        born.retain(|(_, report)| report.status() != Status::GaveUp);
        if self.guide == Some(Guide::Probing) && born.iter().all(|it| it.1.count() == 1) {
            // Guesses are a poor sign, but they are free, and a hard puzzle never takes few.
            born.sort_by_key(|(_, report)| std::cmp::Reverse(report.nodes()));
            born.truncate(born.len().div_ceil(5));
        }
        let (mut unique, mut measured) = (Vec::new(), Vec::new());
        for (givens, report) in born {
            let Some(solution) = report.solution() else { continue };
            let puzzle = Puzzle::new(givens, solution.clone());
            match report.count() {
                _ if !report.is_exact() => measured.push((Gap::Guesses(report.nodes()), puzzle)),
                1 => unique.push(puzzle),
                count => measured.push((Gap::Solutions(count), puzzle)),
            }
        }
        measured.retain(|(_, puzzle)| self.is_new(puzzle.givens()));
        let mut lanes = Simd::new();
        for puzzle in self.dig_further(unique) {
            let givens = puzzle.givens();
            if self.is_new(Transform::to_canonical(givens).apply_to(givens).as_ref()) {
                let gap = match self.guide {
                    _ if self.generator.has_too_many_clues(givens) => {
                        Gap::Clues(givens.clue_count())
                    }
                    guide => Gap::Difficulty(guide.map_or(0, |it| it.distance(givens, &mut lanes))),
                };
                measured.push((gap, puzzle));
            }
        }
        measured
    }

    /// Takes out the clues that a move has made spare, as far as the wishes allow.
    fn dig_further(&mut self, puzzles: Vec<Puzzle>) -> Vec<Puzzle> {
        let Generator { symmetry, clues, pattern: None, .. } = self.generator else {
            return puzzles;
        };
        let mut plans = Vec::from_iter(puzzles.into_iter().map(|puzzle| {
            let spare = clues.as_ref().map(|clues| puzzle.givens().clue_count() - clues.start());
            Plan { quota: spare.map(Quota::at_most), ..Plan::new(puzzle, *symmetry, &mut self.rng) }
        }));
        // Its random puzzles have just been dug to the end, unless that was to stop at some clues.
        if self.nearest.is_some() || clues.is_some() {
            dig_all(plans.iter_mut(), Limits::UNIQUE, self.cancel);
        }
        plans.into_iter().map(|plan| plan.puzzle).collect()
    }

    fn is_new(&mut self, puzzle: GridRef<'_>) -> bool {
        self.seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(puzzle.values()))
    }
}

impl Iterator for Family<'_> {
    type Item = Vec<Attempt>;

    fn next(&mut self) -> Option<Vec<Attempt>> {
        // In idle steps. A new start is the better bet unless only clues or solutions are too many.
        let patience = match self.nearest {
            Some(Gap::Difficulty(Guide::LOST..)) => 2,
            Some(Gap::Difficulty(_)) if self.guide.is_some() => 6,
            Some(Gap::Difficulty(_)) => 20,
            _ => 100,
        };
        let is_spent = self.room == 0 || self.idle > patience || self.seen.len() > MEMORY;
        match self.nearest {
            _ if is_spent || self.cancel.load(Relaxed) => None,
            None if self.idle == 0 => Some(self.start()),
            _ => self.climb(),
        }
    }
}

fn limits(solutions: u64) -> Limits {
    NonZeroU64::new(solutions).map_or(Limits::UNIQUE, Limits::up_to).with_max_nodes(NODES)
}
