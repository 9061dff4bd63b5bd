//! Nested chains: dynamic forcing chains whose branches go on through other chains.
//!
//! When a branch has run out of links and of simple patterns, an *inner* search runs on the grid as
//! the branch has left it. All that it removes is false in the branch, and each inner chain that a
//! proof uses adds its own size to the proof's. Only ratings use this, so no pattern is built.

mod chains;
mod choice;

use std::ops::ControlFlow;

use hashbrown::HashMap;

use self::choice::{Choice, Proved};
use super::branch::Rule;
use super::graph::{Graph, Mode};
use super::proofs::Prover;
use super::propagation::{Deepen, Lemma, Reach, SimplePatterns, Singles};
use crate::Score;
use crate::candidate::{CandidateSet, Effect};
use crate::findings::Flow;
use crate::geometry::Classic;
use crate::state::State;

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
    pub(crate) const ALL: [Depth; 4] =
        [Depth::Chains, Depth::Static, Depth::Dynamic, Depth::Nested];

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

/// The results of inner searches during one solve. Many branches arrive at the same grid.
#[derive(Default)]
pub(crate) struct Nest {
    results: HashMap<(Depth, CandidateSet<Classic>), Vec<Proved>>,
    bytes: usize,
}

impl Nest {
    /// The effect and the size of the scale's choice among the chains of `level`, if there is one.
    ///
    /// `spend` is told of the work as it is done, and may break the search off.
    pub(crate) fn smallest(
        &mut self,
        position: &State<Classic>,
        level: Depth,
        spend: &mut dyn FnMut(u64) -> Flow,
    ) -> ControlFlow<(), Option<(Effect<Classic>, usize)>> {
        let mut effort = Effort { nest: self, spend, is_broken_off: false };
        let graph = Graph::new(position, Mode::Mixed, &position.marks());
        let inside = Inside { effort: &mut effort, level };
        let prover = Prover::new(position, &graph, Reach::Dynamic, inside);
        let smallest = Choice::smallest(&prover).map(|proof| (prover.effect(&proof), proof.size));
        drop(prover);
        if effort.is_broken_off { ControlFlow::Break(()) } else { ControlFlow::Continue(smallest) }
    }

    fn remember(&mut self, key: (Depth, CandidateSet<Classic>), mut proved: Vec<Proved>) {
        proved.shrink_to_fit();
        let bytes = 2 * size_of_val(&key) + size_of_val(&proved[..]);
        if self.bytes + bytes > MOST_REMEMBERED {
            self.results.clear();
            self.bytes = 0;
        }
        self.bytes += bytes;
        self.results.insert(key, proved);
    }
}

struct Effort<'a> {
    nest: &'a mut Nest,
    spend: &'a mut dyn FnMut(u64) -> Flow,
    /// Once this is set, branches stop short, and whatever they seem to prove is thrown away.
    is_broken_off: bool,
}

impl Effort<'_> {
    /// For each candidate that it can remove, the first chain of `search` to do so, in that order.
    fn search(&mut self, position: &State<Classic>, search: Depth) -> Vec<Proved> {
        let graph = || Graph::new(position, Mode::Mixed, &position.marks());
        let (proved, nodes) = match search {
            Depth::Chains => (chains::all(position), 0),
            Depth::Static => Choice::all(&Prover::new(position, &graph(), Reach::Static, Singles)),
            Depth::Dynamic => {
                Choice::all(&Prover::new(position, &graph(), Reach::Dynamic, Singles))
            }
            Depth::Nested => {
                let inside = Inside { effort: self, level: Depth::Chains };
                Choice::all(&Prover::new(position, &graph(), Reach::Dynamic, inside))
            }
        };
        let work = position.marks().len() + nodes;
        self.is_broken_off = self.is_broken_off || (self.spend)(work as u64).is_break();
        proved
    }
}

/// Deepens the branches of one level.
struct Inside<'a, 'b> {
    effort: &'a mut Effort<'b>,
    level: Depth,
}

impl Deepen<Classic> for Inside<'_, '_> {
    fn lemmas(
        &mut self,
        original: &State<Classic>,
        working: &State<Classic>,
    ) -> Vec<Lemma<Classic>> {
        let mut lemmas = SimplePatterns.lemmas(original, working);
        let deleted = original.marks() - working.marks();
        for &search in self.level.searches() {
            if !lemmas.is_empty() || self.effort.is_broken_off {
                break;
            }
            let key = (search, working.marks());
            if !self.effort.nest.results.contains_key(&key) {
                let proved = self.effort.search(working, search);
                self.effort.nest.remember(key, proved);
            }
            for &Proved { chain, premises, victims } in &self.effort.nest.results[&key] {
                let needs = premises & deleted;
                if !needs.is_empty() {
                    lemmas.push(Lemma { rule: Rule::Chain(chain), needs, victims });
                }
            }
        }
        lemmas
    }
}
