//! Putting branches together into the proofs of forcing chains.

use std::cell::{OnceCell, RefCell};

use super::branch::{Branch, Derivations, Node, Place};
use super::flood::Distances;
use super::graph::{Graph, Vertex};
use super::propagation::{Deepen, Propagator, Reach};
use crate::candidate::{CandidateSet, Effect};
use crate::findings::{Flow, GO_ON};
use crate::geometry::{Geometry, Table};
use crate::state::State;
use crate::{Candidate, Cases, Inference};

/// A deduction. Its branches are those of the [`Prover`] that made it.
#[derive(Clone, Copy)]
pub(super) struct Proof {
    pub(super) cases: Cases,
    pub(super) conclusion: Node,
    /// The nodes that it needs, in each branch.
    pub(super) size: usize,
}

/// Whoever chooses among proofs.
pub(super) trait Judge<G: Geometry> {
    /// Whether a proof of at least this size, of this conclusion or of any, could be chosen.
    fn wants(&self, cases: Cases, conclusion: Option<Node>, size: usize) -> bool;

    fn offer<D: Deepen<G>>(&mut self, prover: &Prover<G, D>, proof: Proof) -> Flow;
}

/// The branches of one position, each made when it is first needed.
pub(super) struct Prover<'a, G: Geometry, D> {
    pub(super) derivations: Derivations<'a, G>,
    reach: Reach,
    propagator: RefCell<Propagator<'a, G, D>>,
    branches: Vec<OnceCell<Branch<G>>>,
}

impl<'a, G: Geometry, D: Deepen<G>> Prover<'a, G, D> {
    pub(super) fn new(position: &'a State<G>, graph: &'a Graph, reach: Reach, deepen: D) -> Self {
        Prover {
            derivations: Derivations { position, graph },
            reach,
            propagator: RefCell::new(Propagator::new(position, graph, reach, deepen)),
            branches: (0..2 * graph.len()).map(|_| OnceCell::new()).collect(),
        }
    }

    #[inline]
    fn branch(&self, assumption: Node) -> &Branch<G> {
        self.branches[assumption.index()]
            .get_or_init(|| self.propagator.borrow_mut().follow(assumption))
    }

    /// The nodes of all the branches made so far.
    pub(super) fn nodes_derived(&self) -> usize {
        self.branches.iter().filter_map(OnceCell::get).map(Branch::len).sum()
    }

    /// Whether `assumption` implies nothing at all, which is so for most false ones.
    #[inline]
    fn is_idle(&self, assumption: Node) -> bool {
        !D::GOES_ON
            && !assumption.holds()
            && self.derivations.graph.strong(assumption.vertex()).is_empty()
    }

    /// Offers every assumption that contradicts itself.
    pub(super) fn contradictions(&self, judge: &mut impl Judge<G>) -> Flow {
        for vertex in self.derivations.graph.vertices() {
            self.contradiction(Node::new(vertex, true), judge)?;
            self.contradiction(Node::new(vertex, false), judge)?;
        }
        GO_ON
    }

    /// Offers every deduction, in the order in which the scale discovers them.
    pub(super) fn all_cases(&self, on_scale: bool, judge: &mut impl Judge<G>) -> Flow {
        // Two static branches make an ordinary chain, so the scale starts none from a cell with two.
        let least_candidates = if self.reach == Reach::Static && on_scale { 3 } else { 2 };
        let Derivations { position, graph } = self.derivations;
        let distances = (self.reach == Reach::Static).then(|| Distances::new(position, graph));
        let mut vertices = Vec::with_capacity(position.size());
        let mut try_each = |cases, judge: &mut _| {
            self.list(cases, &mut vertices);
            self.each_true(cases, &vertices, distances.as_ref(), judge)
        };
        for cell in position.marks().cells() {
            let digits = position.candidates(cell);
            if digits.len() < least_candidates {
                continue;
            }
            for digit in digits {
                if self.reach != Reach::Static {
                    self.both_ways(Candidate::new(cell, digit), judge)?;
                }
                for unit in position.units_of(cell) {
                    let places = position.places(digit) & position.cells(unit);
                    if places.before(cell).is_empty() && places.has_several() {
                        try_each(Cases::Unit(digit, unit), judge)?;
                    }
                }
            }
            try_each(Cases::Cell(cell), judge)?;
        }
        GO_ON
    }

    /// Lists the candidates of a cell's or a unit's cases.
    #[inline]
    fn list(&self, cases: Cases, vertices: &mut Vec<Vertex>) {
        vertices.clear();
        self.derivations.for_each_case(cases, |vertex| vertices.push(vertex));
    }

    fn each_true(
        &self,
        cases: Cases,
        vertices: &[Vertex],
        distances: Option<&Distances>,
        judge: &mut impl Judge<G>,
    ) -> Flow {
        // A path to a true candidate is one node short of a path to a false one.
        let could_agree = |distances: &Distances| {
            let nodes = distances.to_agreement(vertices);
            nodes.is_some_and(|nodes| judge.wants(cases, None, nodes - vertices.len()))
        };
        if !distances.is_none_or(could_agree) {
            return GO_ON;
        }
        let mut branches: G::PerDigit<_> =
            Table::filled(self.branch(Node::new(vertices[0], true)), 0);
        for (branch, &vertex) in branches.as_mut().iter_mut().zip(vertices) {
            *branch = self.branch(Node::new(vertex, true));
        }
        self.agreement(cases, &branches.as_ref()[..vertices.len()], judge)
    }

    fn both_ways(&self, candidate: Candidate, judge: &mut impl Judge<G>) -> Flow {
        let vertex = self.derivations.graph.vertex(candidate);
        let both = [true, false].map(|holds| Node::new(vertex, holds));
        both.iter().try_for_each(|&assumption| self.contradiction(assumption, judge))?;
        // With two candidates, this is the same as trying the whole cell.
        if self.derivations.position.candidates(candidate.cell).len() > 2 && !self.is_idle(both[1])
        {
            self.agreement(Cases::Both(candidate), &both.map(|node| self.branch(node)), judge)?;
        }
        GO_ON
    }

    fn contradiction(&self, assumption: Node, judge: &mut impl Judge<G>) -> Flow {
        if self.is_idle(assumption) {
            return GO_ON;
        }
        let branch = self.branch(assumption);
        let Some(ends) = branch.clash() else { return GO_ON };
        let cases = Cases::Clash(self.derivations.graph.candidate(branch.node(ends[0]).vertex()));
        self.weigh(cases, assumption.opposite(), ends.iter().map(|&end| (branch, end)), judge)
    }

    /// Offers each node that all of `branches` have, in the order of the first.
    #[inline]
    fn agreement(&self, cases: Cases, branches: &[&Branch<G>], judge: &mut impl Judge<G>) -> Flow {
        Branch::for_each_common(branches, |node| {
            let ends = branches.iter().map(|&branch| (branch, branch.place(node)));
            self.weigh(cases, node, ends, judge)
        })
    }

    /// Offers the proof that derives all of `ends`, unless it is too large to be chosen.
    #[inline]
    fn weigh<'b>(
        &self,
        cases: Cases,
        conclusion: Node,
        ends: impl Iterator<Item = (&'b Branch<G>, Place)> + Clone,
        judge: &mut impl Judge<G>,
    ) -> Flow {
        let mut size = ends.clone().map(|(branch, end)| branch.depth(end)).sum();
        for (branch, end) in ends {
            if !judge.wants(cases, Some(conclusion), size) {
                return GO_ON;
            }
            size += self.derivations.size(branch, end) - branch.depth(end);
        }
        if !judge.wants(cases, Some(conclusion), size) {
            return GO_ON;
        }
        judge.offer(self, Proof { cases, conclusion, size })
    }

    /// Calls `each` with every branch of `proof`, and the places of the nodes that it has to reach.
    pub(super) fn for_each_branch(
        &self,
        proof: &Proof,
        mut each: impl FnMut(&Branch<G>, &[Place]),
    ) {
        let mut reach_from = |assumption| {
            let branch = self.branch(assumption);
            each(branch, &[branch.place(proof.conclusion)]);
        };
        match proof.cases {
            Cases::Both(candidate) => {
                let vertex = self.derivations.graph.vertex(candidate);
                [true, false].into_iter().for_each(|holds| reach_from(Node::new(vertex, holds)));
            }
            Cases::Clash(_) => {
                let branch = self.branch(proof.conclusion.opposite());
                branch.clash().into_iter().for_each(|ends| each(branch, &ends));
            }
            cases => {
                self.derivations.for_each_case(cases, |case| reach_from(Node::new(case, true)));
            }
        }
    }

    pub(super) fn inferences(&self, proof: &Proof) -> Vec<Vec<Inference>> {
        let mut branches = Vec::new();
        self.for_each_branch(proof, |branch, ends| {
            branches.push(self.derivations.inferences(branch, ends));
        });
        branches
    }

    /// The scale's order among equals: by the kind of cases, then as they are discovered, and then
    /// true conclusions before false ones.
    pub(super) fn tie(&self, proof: &Proof) -> usize {
        let (kind, discovery) = match proof.cases {
            Cases::Both(candidate) => (0, candidate.index()),
            Cases::Cell(cell) => (1, cell.index()),
            Cases::Unit(digit, unit) => {
                let places =
                    self.derivations.position.places(digit) & self.derivations.position.cells(unit);
                let first = places.first().map_or(0, |cell| Candidate::new(cell, digit).index());
                let box_row_column = (unit.kind() as usize + 1) % 3;
                (2, first * 3 + box_row_column)
            }
            Cases::Clash(_) => return 3 * 3 * Candidate::MOST * 2,
        };
        (kind * 3 * Candidate::MOST + discovery) * 2 + usize::from(!proof.conclusion.holds())
    }

    pub(super) fn effect(&self, proof: &Proof) -> Effect<G> {
        let candidate = self.derivations.graph.candidate(proof.conclusion.vertex());
        if proof.conclusion.holds() {
            candidate.into()
        } else {
            CandidateSet::from(candidate).into()
        }
    }
}
