//! Putting branches together into the proofs of forcing chains, and choosing among them.

use std::cell::{OnceCell, RefCell};

use ninefold_core::search::Need;

use super::branch::{Branch, Node, Place};
use super::inner::InnerChain;
use super::lemmas::Deepen;
use super::propagation::{Propagator, Reach};
use crate::finders::chains::flood::Distances;
use crate::finders::chains::graph::Graph;
use crate::{Candidate, CandidateSet, Cases, Effect, Geometry, Table};

/// A deduction. Its branches are those of the [`Prover`] that made it.
#[derive(Clone, Copy)]
pub(super) struct Proof {
    pub(super) cases: Cases,
    pub(super) conclusion: Node,
    /// The nodes that it needs in each branch, and those of any inner chains.
    pub(super) size: usize,
    /// Its place among proofs of its size, and then when it was found.
    order: (usize, usize),
}

/// The best proof so far of each conclusion.
struct Choice {
    on_scale: bool,
    /// How many conclusions are wanted.
    room: usize,
    best: Vec<Option<Proof>>,
    /// No larger proof could be among those that there is room for.
    bound: usize,
    found: usize,
}

impl Choice {
    fn wants(&self, conclusion: Node, size: usize) -> bool {
        size <= self.bound && self.best[conclusion.index()].is_none_or(|best| size <= best.size)
    }

    fn offer(&mut self, proof: Proof) {
        let best = &mut self.best[proof.conclusion.index()];
        if best.is_none_or(|best| (proof.size, proof.order) < (best.size, best.order)) {
            *best = Some(proof);
        }
        if proof.size < self.bound && self.room < self.best.len() {
            let mut sizes = Vec::from_iter(self.best.iter().flatten().map(|proof| proof.size));
            sizes.sort_unstable();
            self.bound = sizes.get(self.room - 1).copied().unwrap_or(self.bound);
        }
    }
}

/// The branches of one position, each made when it is first needed.
pub(super) struct Prover<'a, G: Geometry> {
    pub(super) graph: &'a Graph<'a, G>,
    reach: Reach,
    pub(super) is_deep: bool,
    propagator: RefCell<Propagator<'a, G>>,
    branches: Vec<OnceCell<Branch<'a, G>>>,
}

impl<'a, G: Geometry> Prover<'a, G> {
    pub(super) fn new(graph: &'a Graph<G>, reach: Reach, deepen: Option<Deepen<'a, G>>) -> Self {
        let (is_deep, propagator) =
            (deepen.is_some(), Propagator::new(graph, reach, deepen).into());
        let branches = (0..2 * graph.len()).map(|_| OnceCell::new()).collect();
        Prover { graph, reach, is_deep, propagator, branches }
    }

    fn branch(&self, assumption: Node) -> &Branch<'a, G> {
        self.branches[assumption.index()]
            .get_or_init(|| self.propagator.borrow_mut().follow(assumption))
    }

    /// The nodes of all the branches made so far.
    pub(super) fn nodes_derived(&self) -> usize {
        self.branches.iter().filter_map(OnceCell::get).map(|it| it.derived.len()).sum()
    }

    /// The best proof of each conclusion, as far as there is `room`, and the best of those first.
    /// The ways to meet a need are tried only if it `admits` that.
    pub(super) fn proofs(
        &self,
        room: usize,
        on_scale: bool,
        admits: &dyn Fn(Need) -> bool,
    ) -> Vec<Proof> {
        let best = vec![None; 2 * self.graph.len()];
        let mut choice = Choice { on_scale, room, best, bound: usize::MAX, found: 0 };
        if self.reach == Reach::OneDigit {
            self.graph.candidates.iter().for_each(|&it| self.contradictions(it, &mut choice));
        } else {
            self.all_cases(admits, &mut choice);
        }
        let mut proofs = Vec::from_iter(choice.best.into_iter().flatten());
        proofs.sort_unstable_by_key(|proof| (proof.size, proof.order));
        proofs.truncate(room);
        proofs
    }

    /// Offers every deduction, in the order in which the scale discovers them.
    fn all_cases(&self, admits: &dyn Fn(Need) -> bool, choice: &mut Choice) {
        let (position, is_static) = (self.graph.position, self.reach == Reach::Static);
        // Two static branches make an ordinary chain, so the scale starts none from a cell with two.
        let least_candidates = if is_static && choice.on_scale { 3 } else { 2 };
        let distances = is_static.then(|| Distances::new(self.graph));
        let mut ways = Vec::with_capacity(position.size());
        let mut try_each = |need, choice: &mut Choice| {
            ways.clear();
            self.graph.for_each_way(need, |vertex| ways.push(vertex));
            // A path to a true candidate is one node short of a path to a false one.
            let could_agree = |it: &Distances| {
                it.to_agreement(&ways).is_some_and(|nodes| nodes - ways.len() <= choice.bound)
            };
            if admits(need) && distances.as_ref().is_none_or(could_agree) {
                let branch = |vertex| self.branch(Node::new(vertex, true));
                let mut branches: G::PerDigit<_> = Table::filled(branch(ways[0]), 0);
                branches.as_mut().iter_mut().zip(&ways).for_each(|(it, &way)| *it = branch(way));
                self.agreement(Cases::Each(need), &branches.as_ref()[..ways.len()], choice);
            }
        };
        for cell in position.open {
            let digits = position.candidates(cell);
            if digits.len() < least_candidates {
                continue;
            }
            for digit in digits {
                if !is_static {
                    self.both_ways(Candidate::new(cell, digit), choice);
                }
                for unit in position.units_of(cell) {
                    let places = position.places_in(unit, digit);
                    if places.before(cell).is_empty() && places.has_several() {
                        try_each(Need::Unit(unit, digit), choice);
                    }
                }
            }
            try_each(Need::Cell(cell), choice);
        }
    }

    /// That `candidate` is true, and that it is false unless this implies nothing, as is usual.
    fn assumptions(&self, candidate: Candidate) -> (Node, Option<Node>) {
        let vertex = self.graph.vertex(candidate);
        let is_idle = !self.is_deep && self.graph.links().strong.get(vertex).is_empty();
        (Node::new(vertex, true), (!is_idle).then_some(Node::new(vertex, false)))
    }

    fn both_ways(&self, candidate: Candidate, choice: &mut Choice) {
        self.contradictions(candidate, choice);
        // With two candidates, this is the same as trying the whole cell.
        if let (truth, Some(falsity)) = self.assumptions(candidate)
            && self.graph.position.candidates(candidate.cell).len() > 2
        {
            let branches = [self.branch(truth), self.branch(falsity)];
            self.agreement(Cases::Both(candidate), &branches, choice);
        }
    }

    /// Offers the opposite of each assumption about `candidate` that contradicts itself.
    fn contradictions(&self, candidate: Candidate, choice: &mut Choice) {
        let (truth, falsity) = self.assumptions(candidate);
        for assumption in [truth].into_iter().chain(falsity) {
            let branch = self.branch(assumption);
            let Some(ends) = branch.clash else { continue };
            let cases = Cases::Clash(self.graph.candidate(branch.at(ends[0]).node.vertex()));
            self.weigh(cases, assumption.opposite(), ends.iter().map(|&end| (branch, end)), choice);
        }
    }

    /// Offers each node that all of `branches` have, in the order of the first.
    fn agreement(&self, cases: Cases, branches: &[&Branch<'a, G>], choice: &mut Choice) {
        for node in Branch::common(branches) {
            self.weigh(cases, node, branches.iter().map(|&it| (it, it.place(node))), choice);
        }
    }

    /// Offers the proof that derives all of `ends`, unless it is too large to be chosen.
    fn weigh<'b>(
        &'b self,
        cases: Cases,
        conclusion: Node,
        ends: impl Iterator<Item = (&'b Branch<'a, G>, Place)> + Clone,
        choice: &mut Choice,
    ) {
        let depth = |(branch, end): (&Branch<G>, Place)| usize::from(branch.at(end).depth);
        let mut size = ends.clone().map(depth).sum();
        for (branch, end) in ends.clone() {
            if !choice.wants(conclusion, size) {
                return;
            }
            size += branch.size(end) - depth((branch, end));
        }
        if ends.clone().any(|(branch, _)| !branch.rules.is_empty()) {
            // The branches may share inner chains, so only the one with most is sure to count.
            let most = ends.clone().map(|(branch, end)| branch.inner_size(end)).fold(0, usize::max);
            if !choice.wants(conclusion, size + most) {
                return;
            }
            size += InnerChain::total_size(ends.flat_map(|(it, end)| it.inner_chains([end; 2])));
        }
        if choice.wants(conclusion, size) {
            let tie = if choice.on_scale { self.tie(cases) } else { Some(0) };
            let tie = tie.map_or(usize::MAX, |tie| 2 * tie + usize::from(!conclusion.holds()));
            choice.found += 1;
            choice.offer(Proof { cases, conclusion, size, order: (tie, choice.found) });
        }
    }

    /// The scale's order among equals: by the kind of cases, and then as they are discovered. True
    /// conclusions come before false ones, but for those of a clash, which come last of all.
    fn tie(&self, cases: Cases) -> Option<usize> {
        let (kind, discovery) = match cases {
            Cases::Both(candidate) => (0, candidate.index()),
            Cases::Each(Need::Cell(cell)) => (1, cell.index()),
            Cases::Each(Need::Unit(unit, digit)) => {
                let places = self.graph.position.places_in(unit, digit);
                let box_row_column = (unit.kind() as usize + 1) % 3;
                (2, Candidate::new(places.first()?, digit).index() * 3 + box_row_column)
            }
            Cases::Clash(_) => return None,
        };
        Some(kind * 3 * Candidate::MOST + discovery)
    }

    /// Each branch of `proof`, with the places of the one or two nodes that it has to reach.
    pub(super) fn branches(&self, proof: &Proof) -> Vec<(&Branch<'a, G>, [Place; 2])> {
        let mut branches = Vec::new();
        let mut add = |vertex, holds| {
            let branch = self.branch(Node::new(vertex, holds));
            let clash = branch.clash.filter(|_| matches!(proof.cases, Cases::Clash(_)));
            branches.push((branch, clash.unwrap_or([branch.place(proof.conclusion); 2])));
        };
        match proof.cases {
            Cases::Both(it) => [true, false].iter().for_each(|&to| add(self.graph.vertex(it), to)),
            Cases::Each(need) => self.graph.for_each_way(need, |vertex| add(vertex, true)),
            Cases::Clash(_) => add(proof.conclusion.vertex(), !proof.conclusion.holds()),
        }
        branches
    }

    pub(super) fn effect(&self, proof: &Proof) -> Effect<G> {
        let candidate = self.graph.candidate(proof.conclusion.vertex());
        match proof.conclusion.holds() {
            true => candidate.into(),
            false => CandidateSet::from(candidate).into(),
        }
    }
}
