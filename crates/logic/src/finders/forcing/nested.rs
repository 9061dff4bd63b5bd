//! Nested chains: dynamic forcing chains whose branches go on through other chains.
//!
//! When a branch has run out of links and of simple patterns, an *inner* search runs on the grid as
//! the branch has left it. All that it removes is false in the branch, and each inner chain that a
//! proof uses adds its own size to the proof's. Only ratings use this, so no pattern is built.

use std::ops::ControlFlow;

use hashbrown::HashMap;

use super::inner;
use super::lemmas::{self, Lemma};
use super::proofs::Prover;
use super::propagation::Reach;
use crate::finders::chains::graph::Graph;
use crate::rating::length_bonus;
use crate::{CandidateSet, Classic, Effect, Nesting, Progress, Rating, Score, State};

/// The scale's levels, each named for the hardest chains that it has inside.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Depth {
    /// Cycles and forcing chains.
    Chains,
    /// Cell and region forcing chains.
    Static,
    /// Dynamic forcing chains.
    Dynamic,
    /// Nested chains of the first level.
    Nested,
}

impl Depth {
    /// What its shortest chains are worth.
    pub(crate) const fn least(self) -> Score {
        Score::from_tenths(95 + 5 * self as u8)
    }

    /// Its inner searches, of which the first to find anything is taken.
    const fn searches(self) -> &'static [Depth] {
        match self {
            Depth::Chains => &[Depth::Chains],
            Depth::Static => &[Depth::Chains, Depth::Static],
            Depth::Dynamic => &[Depth::Dynamic],
            Depth::Nested => &[Depth::Dynamic, Depth::Nested],
        }
    }
}

/// The most that a [`Nest`] remembers, in bytes.
const MOST_REMEMBERED: usize = 48 << 20;

/// The work between two calls of a watcher: a few milliseconds.
const WATCH_EVERY: u64 = 250_000;

/// Sees how far a solve has got, and may stop it.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// The nested chains of one solve.
pub(crate) struct Nest<'a> {
    nesting: Nesting,
    watch: Watch<'a>,
    progress: Progress,
    next_watch: u64,
    /// Once this is set, branches stop short, and whatever they seem to prove is thrown away.
    is_broken_off: bool,
    /// What inner searches have found. Many branches arrive at the same grid.
    results: HashMap<(Depth, CandidateSet<Classic>), Vec<Lemma<Classic>>>,
    bytes: usize,
}

impl<'a> Nest<'a> {
    pub(crate) fn new(nesting: Nesting, watch: Watch<'a>) -> Nest<'a> {
        let (progress, results) = (Progress { work: 0, rating: Rating::default() }, HashMap::new());
        Nest { nesting, watch, progress, next_watch: 0, is_broken_off: false, results, bytes: 0 }
    }

    /// The effect and the value of the scale's next chain, or else the least that it is worth.
    pub(crate) fn next_step(
        &mut self,
        position: &State<Classic>,
        rating: &Rating,
    ) -> Result<(Effect<Classic>, Score), Score> {
        for level in [Depth::Chains, Depth::Static, Depth::Dynamic, Depth::Nested] {
            let least = level.least();
            if least > self.nesting.limit || self.nesting.max_work == 0 {
                return Err(least);
            }
            self.progress.rating = rating.cut_short(least);
            let smallest = self.with_prover(position, Reach::Dynamic, Some(level), |prover| {
                let proof = prover.proofs(1, true, &|_| true).pop()?;
                let score = Score::from_tenths(least.tenths() + length_bonus(proof.size));
                Some((prover.effect(&proof), score))
            });
            if self.is_broken_off || smallest.is_some() {
                return smallest.filter(|_| !self.is_broken_off).ok_or(least);
            }
        }
        Err(Depth::Nested.least())
    }

    /// Does `work` with a prover whose branches go on through the chains of any `level`.
    fn with_prover<T>(
        &mut self,
        position: &State<Classic>,
        reach: Reach,
        level: Option<Depth>,
        work: impl FnOnce(&Prover<Classic>) -> T,
    ) -> T {
        let mut deepen = level.map(|level| move |a: &_, b: &_| self.lemmas(level, a, b));
        work(&Prover::new(&Graph::whole(position), reach, deepen.as_mut().map(|it| it as _)))
    }

    /// What a branch of `level` can remove, which has made `working` of `original`.
    fn lemmas(
        &mut self,
        level: Depth,
        original: &State<Classic>,
        working: &State<Classic>,
    ) -> Vec<Lemma<Classic>> {
        let mut lemmas = lemmas::first_pattern(original, working);
        for &search in level.searches() {
            if !lemmas.is_empty() || self.is_broken_off {
                break;
            }
            let (key, deleted) = ((search, working.marks()), original.marks() - working.marks());
            if !self.results.contains_key(&key) {
                let found = self.search(working, search);
                self.remember(key, found);
            }
            lemmas.extend(self.results[&key].iter().filter_map(|it| it.clone().after(deleted)));
        }
        lemmas
    }

    fn search(&mut self, position: &State<Classic>, search: Depth) -> Vec<Lemma<Classic>> {
        let all = |prover: &Prover<Classic>| (inner::proofs(prover), prover.nodes_derived());
        let (found, nodes) = match search {
            Depth::Chains => (inner::chains(position), 0),
            Depth::Static => self.with_prover(position, Reach::Static, None, all),
            Depth::Dynamic => self.with_prover(position, Reach::Dynamic, None, all),
            Depth::Nested => self.with_prover(position, Reach::Dynamic, Some(Depth::Chains), all),
        };
        self.progress.work += (position.marks().len() + nodes) as u64;
        self.is_broken_off |= self.progress.work > self.nesting.max_work;
        if !self.is_broken_off && self.progress.work >= self.next_watch {
            self.next_watch = self.progress.work + WATCH_EVERY;
            self.is_broken_off = (self.watch)(self.progress).is_break();
        }
        found
    }

    fn remember(&mut self, key: (Depth, CandidateSet<Classic>), mut found: Vec<Lemma<Classic>>) {
        found.shrink_to_fit();
        let bytes = 2 * size_of_val(&key) + size_of_val(&found[..]);
        if self.bytes + bytes > MOST_REMEMBERED {
            self.results.clear();
            self.bytes = 0;
        }
        self.bytes += bytes;
        self.results.insert(key, found);
    }
}
