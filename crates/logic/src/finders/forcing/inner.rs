//! The chains inside a nested one. Of all that a search finds, the scale takes each that is the
//! first to remove some candidate.

use ninefold_core::search::Need;

use super::branch::{Cause, Derived, Rule};
use super::lemmas::Lemma;
use super::proofs::{Proof, Prover};
use crate::finders::chains::cycles;
use crate::finders::chains::graph::{Graph, Mode};
use crate::finders::chains::search::Search;
use crate::{
    Candidate, CandidateSet, Cases, Cells, Classic, Effect, Finding, Findings, Keep, Pattern,
    State, Technique,
};

type Marks = CandidateSet<Classic>;

/// What a nested chain has to know of one inside it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct InnerChain {
    /// A hash of its nodes, by which it is known again in another branch.
    identity: u64,
    size: usize,
}

impl InnerChain {
    /// Makes a node part of the identity. The order within one `part` does not matter.
    fn add_node(&mut self, part: usize, candidate: Candidate, holds: bool) {
        let node = ((part * Candidate::MOST + candidate.index()) * 2 + usize::from(holds)) as u64;
        let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.identity ^= mix(mix(mix(node + 1)));
    }

    /// The sum of their sizes, in which each chain counts once.
    pub(super) fn total_size(chains: impl Iterator<Item = InnerChain>) -> usize {
        let mut chains = Vec::from_iter(chains);
        chains.sort_unstable();
        chains.dedup();
        chains.iter().map(|chain| chain.size).sum()
    }
}

/// What `effect` removes, if some of that is still `left`. Then none is.
fn first_to_remove(
    position: &State<Classic>,
    effect: Effect<Classic>,
    left: &mut Marks,
) -> Option<Marks> {
    let victims = match effect {
        Effect::Place(it) => position.marks_in(it.cell, position.digits() - it.digit.into()),
        Effect::Remove(victims) => victims,
    };
    let before = std::mem::replace(left, *left - victims);
    (before != *left).then_some(victims)
}

/// The forcing chains of `prover`.
pub(super) fn proofs(prover: &Prover<Classic>) -> Vec<Lemma<Classic>> {
    let (position, mut left) = (prover.graph.position, prover.graph.position.marks());
    let lemma = |proof: Proof| {
        let victims = first_to_remove(position, prover.effect(&proof), &mut left)?;
        let mut chain = InnerChain { identity: 0, size: proof.size };
        let mut needs =
            if let Cases::Each(it) = proof.cases { position.ways(it) } else { Marks::none() };
        for (part, (branch, ends)) in prover.branches(&proof).into_iter().enumerate() {
            for Derived { node, cause, .. } in branch.needed(ends).map(|place| branch.at(place)) {
                chain.add_node(part, prover.graph.candidate(node.vertex()), node.holds());
                if let Cause::Only(need) = cause {
                    needs |= position.ways(need);
                }
            }
        }
        Some(Lemma { rule: Rule::Chain(chain), needs, victims })
    };
    prover.proofs(usize::MAX, true, &|_| true).into_iter().filter_map(lemma).collect()
}

/// The cycles and the alternating chains of `position`.
pub(super) fn chains(position: &State<Classic>) -> Vec<Lemma<Classic>> {
    let graph = |mode, others| Graph::new(position, mode, position.digits(), others);
    // What any chain or loop removes, a mixed chain removes too.
    let all = refuted(&graph(Mode::Mixed, Marks::none()), position.marks());
    let mut found = Vec::new();
    for mode in [Mode::OneDigit, Mode::TwoCandidateCells, Mode::Mixed] {
        if all.is_empty() {
            break;
        }
        let (graph, (open, closed)) = (graph(mode, all), mode.techniques(true));
        let victims = if mode == Mode::Mixed { all } else { refuted(&graph, all) };
        if !victims.is_empty() {
            let mut loops = Findings::of_scale(position, Keep::All);
            cycles::find(&graph, closed, &mut loops);
            found.extend(loops.all);
            open.into_iter().for_each(|open| add_open(&graph, open, victims, &mut found));
        }
    }
    found.sort_by_cached_key(|it| (it.cost.score(it.technique), it.cost.size, it.cost.tie));
    let mut left = position.marks();
    let lemma = |found: Finding<Classic>| {
        describe(position, &found, first_to_remove(position, found.effect, &mut left)?)
    };
    found.into_iter().filter_map(lemma).collect()
}

/// Those of `supposed` that a chain of any length removes.
fn refuted(graph: &Graph<Classic>, supposed: Marks) -> Marks {
    let mut flood = graph.flood(&supposed);
    while flood.advance() {}
    flood.refuted()
}

/// Adds the shortest chain that removes each of `victims`, and each that places what they leave.
fn add_open(
    graph: &Graph<Classic>,
    technique: Technique,
    victims: Marks,
    found: &mut Vec<Finding<Classic>>,
) {
    let (links, left, mut search) =
        (graph.links(), graph.position.marks() - victims, Search::new(graph));
    for vertex in graph.vertices() {
        let start @ Candidate { cell, digit } = graph.candidate(vertex);
        let mut add = |nodes: Vec<Candidate>, more, effect| {
            let cost = graph.mode.cost(nodes.len() + more, start, true);
            let pattern = Pattern::Chain { nodes, closed: false };
            found.push(Finding { technique, cost, effect, pattern });
        };
        if victims[digit].contains(cell) {
            search.start(vertex, true);
            if let Some(end) = search.first(|reached| links.weak.get(vertex).contains(&reached)) {
                add(search.nodes(end).split_off(2), 2, Marks::from(start).into());
            }
        }
        // If a chain places a candidate, others remove all its rivals.
        if !links.strong.get(vertex).is_empty() && !left[digit].meets(graph.position.peers(cell)) {
            search.start(vertex, false);
            if let Some(end) = search.first(|reached| reached == vertex) {
                add(search.nodes(end), 0, start.into());
            }
        }
    }
}

fn describe(
    position: &State<Classic>,
    found: &Finding<Classic>,
    victims: Marks,
) -> Option<Lemma<Classic>> {
    let Pattern::Chain { nodes, closed } = &found.pattern else { return None };
    let (mut chain, mut needs) = (InnerChain { identity: 0, size: found.cost.size }, Marks::none());
    victims.iter().filter(|_| !closed).for_each(|victim| chain.add_node(0, victim, false));
    for (index, &from) in nodes.iter().enumerate() {
        chain.add_node(1 + index, from, index % 2 == 1);
        let (to, is_strong) = (nodes[(index + 1) % nodes.len()], index % 2 == 0);
        // The scale also reads a loop backwards, and then takes its weak links for strong ones.
        if is_strong || *closed {
            let mut units = position.units_holding(Cells::from(from.cell) | to.cell);
            let unit = units.find(|&unit| !is_strong || position.slots(unit, to.digit).len() == 2);
            needs |= position.ways(match unit {
                Some(unit) if from.cell != to.cell => Need::Unit(unit, to.digit),
                _ => Need::Cell(to.cell),
            });
        }
    }
    Some(Lemma { rule: Rule::Chain(chain), needs, victims })
}
